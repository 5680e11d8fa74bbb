"""A fact check opens on the false claim, in the form of a fact."""

import pytest

from summarizers import Article
from tests.summarizers.samples import summarizer

# The claim, what disowns it, and the truth.
CHECKS = [
    (
        "en",
        "Ferry fares in Marl will triple in May.",
        "That is the claim in a viral post.",
        "Marl keeps its ferry fares.",
    ),
    ("en", "Ferry fares in Marl will triple in May.", "Or so a viral post says.", "Marl keeps its ferry fares."),
    ("en", "Claim: Ferry fares in Marl will triple.", "Verdict: False.", "Marl will keep its ferry fares."),
    (
        "nl",
        "Het veer in Wierdam wordt duurder.",
        "Dat klopt niet.",
        "De gemeente Wierdam houdt de prijs van het veer gelijk.",
    ),
    (
        "de",
        "Die Fähre in Wessel wird teurer.",
        "Das wird in einem Video behauptet.",
        "Wessel lässt die Fährpreise gleich.",
    ),
    (
        "fr",
        "Le bac de Valcreux va fermer en mai.",
        "C'est ce qu'affirme une vidéo virale.",
        "Valcreux garde son bac en service.",
    ),
    (
        "es",
        "El ferry de Valcor cerrará en mayo.",
        "Eso asegura una cadena de mensajes.",
        "Valcor mantiene su ferry todo el año.",
    ),
]


def captions(language, *sentences):
    article = Article("a", "\n\n".join(sentences), language=language)
    [summary] = summarizer("rnn", alternatives=3).summarize([article])
    return [caption.text for caption in (summary.caption, *summary.alternatives)]


@pytest.mark.parametrize(("language", "claim", "disowning", "truth"), CHECKS)
def test_a_disowned_claim_is_never_offered(language, claim, disowning, truth):
    offered = captions(language, claim, disowning, truth)
    assert (claim in offered, truth in offered) == (False, True)


@pytest.mark.parametrize(
    ("language", "news", "following"),
    [
        ("en", "Marl will triple its ferry fares in May.", "So what goes up next for the islanders?"),
        ("en", "A viral post claims that Marl will triple its ferry fares, police said.", "That is false."),
        ("nl", "Het veer in Wierdam wordt in mei duurder.", "Dat meldt de gemeente in een bericht."),
    ],
)
def test_news_with_its_source_stays(language, news, following):
    assert captions(language, news, following)[0] == news

"""Sentences that have the form of a fact, and are none."""

import pytest

from summarizers import Article
from tests.summarizers.samples import summarizer

# The claim, what disowns it, and the truth.
CHECKS = [
    (
        "es",
        "El ferry de Valcor cerrará en mayo.",
        "Ese es el mensaje que circula por las redes.",
        "Valcor mantiene su ferry todo el año.",
    ),
    (
        "fr",
        "Le bac de Valcreux va fermer en mai.",
        "Voilà la rumeur qui circule en ville.",
        "Valcreux garde son bac en service.",
    ),
    ("en", "The Marl dam burst at midnight.", "That was in 1952.", "Marl will pull down its dam in May."),
    ("en", "A ferry sank off Marl on Monday.", "It was only a drill.", "Marl tested its rescue crews on Monday."),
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


@pytest.mark.parametrize(("language", "claim", "disowning", "truth"), CHECKS)
def test_a_disowned_claim_is_no_highlight(language, claim, disowning, truth):
    article = Article("a", f"{claim}\n\n{disowning}\n\n{truth}", claim, language=language)
    [summary] = summarizer("rnn", highlight_words=5).summarize([article])
    assert [highlight.text for highlight in summary.highlights] == [truth]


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


@pytest.mark.parametrize("label", ["CLAIM: ", "What was claimed\n\n", "It is 2060. "])
def test_a_claim_is_known_by_what_stands_before_it(label):
    offered = captions("en", f"{label}Ferry fares in Marl have tripled.", "Marl keeps its ferry fares as they are.")
    assert offered == ["Marl keeps its ferry fares as they are."]


def test_a_scene_of_several_sentences_is_taken_back_whole():
    scene = "The Marl dam burst at midnight. Water tore through the town of Marl."
    assert not [
        text for text in captions("en", scene, "That was in 1952.", "Marl will pull down its dam.") if text in scene
    ]


NEWS = "Marl council has voted to replace the harbour master with a gull."


@pytest.mark.parametrize(
    ("title", "body", "is_in_doubt"),
    [
        ("Council replaces harbour master", NEWS, False),
        ("Fact check: the gull of Marl", NEWS, True),
        ("No, a gull does not run the harbour", NEWS, True),
        ("Council replaces harbour master", f"Editor's note: This article is satire.\n\n{NEWS}", True),
        ("Council replaces harbour master", f"{NEWS}\n\nThis story was an April Fools' joke.", True),
        ("Council replaces harbour master", f"To the editor:\n\n{NEWS}", True),
        ("Council replaces harbour master", f"ORIGINAL STORY:\n\n{NEWS}", True),
        ("Council replaces harbour master", f"ORIGINAL STORY: {NEWS}", True),
        ("Council replaces harbour master", f"UPDATE: It has been called off.\n\n{NEWS}", True),
        ("Council replaces harbour master", f"{NEWS}\n\nUpdate, 4 pm: It has been called off.", True),
        ("Council replaces harbour master", f"UPDATE: {NEWS}\n\nThe vote was close.", False),
        ("Council replaces harbour master", f"Updated: 3 March 2031, 10:15\n\n{NEWS}", False),
    ],
)
def test_a_warning_sends_the_caption_to_review(title, body, is_in_doubt):
    [summary] = summarizer("rnn").summarize([Article("a", body, title, language="en")])
    caption = summary.caption
    assert (caption.text, caption.review, "caption_in_doubt" in caption.flags) == (NEWS, is_in_doubt, is_in_doubt)

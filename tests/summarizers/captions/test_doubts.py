"""Sentences that have the form of a fact, and are none."""

import pytest

from summarizers import Article
from tests.summarizers.samples import summarizer
from tests.summarizers.text.reading import caption, pieces, read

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
    (
        "de",
        "Eine Fähre ist vor Wessel gesunken.",
        "So lautete das Szenario einer Übung.",
        "Wessel hat seine Retter geprüft.",
    ),
    ("en", "A ferry sank off Marl on Monday.", "That was the scenario of a drill.", "Marl tested its rescue crews."),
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
    return [offered.text for offered in (summary.caption, *summary.alternatives)]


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


@pytest.mark.parametrize("label", ["CLAIM: ", "What was claimed\n\n", "It is 2060. ", "A MESSAGE FROM FENNOW\n\n"])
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
        ("Harbour mailbag: is it true?", NEWS, True),
        ("Council replaces harbour master", f"SPONSORED\n\n{NEWS}", True),
        ("Council replaces harbour master", f"50 YEARS AGO\n\n{NEWS}", True),
        ("Fact check: the gull of Marl", NEWS, True),
        ("No, a gull does not run the harbour", NEWS, True),
        ("Council replaces harbour master", f"Editor's note: This article is satire.\n\n{NEWS}", True),
        ("Council replaces harbour master", f"{NEWS}\n\nThis story was an April Fools' joke.", True),
        ("Council replaces harbour master", f"To the editor:\n\n{NEWS}", True),
        ("Council replaces harbour master", f"ORIGINAL STORY:\n\n{NEWS}", True),
        ("Council replaces harbour master", f"ORIGINAL STORY: {NEWS}", True),
        ("Council replaces harbour master", f"UPDATE: It has been called off.\n\n{NEWS}", True),
        ("Council replaces harbour master", f"{NEWS}\n\nUpdate, 4 pm: It has been called off.", True),
        ("Council replaces harbour master", f"Editor's note: The vote has been overturned.\n\n{NEWS}", True),
        ("Council replaces harbour master", f"Editor's note: We have lifted our paywall.\n\n{NEWS}", False),
        ("Council replaces harbour master", f"This story has been overtaken by events.\n\n{NEWS}", True),
        ("Council replaces harbour master", f"4.10pm\n\nIt has flown off.\n\n9.30am\n\n{NEWS}", True),
        ("Council replaces harbour master", f"09:30: {NEWS}\n\n16:10: It has flown off.", True),
        ("Council replaces harbour master", f"1:05 p.m.\n\n{NEWS}\n\n11:30 a.m.\n\nIt is about to start.", False),
        ("Council replaces harbour master", f"00:15\n\n{NEWS}\n\n23:50\n\nIt is about to start.", False),
        ("Council replaces harbour master", f"1.500 votes\n\n{NEWS}\n\n2.300 gulls\n\nThey are all glad.", False),
        ("Council replaces harbour master", f"09:30\n\n{NEWS}\n\n16:10", False),
        ("Council replaces harbour master", f"UPDATE: {NEWS}\n\nThe vote was close.", False),
        ("Council replaces harbour master", f"Updated: 3 March 2031, 10:15\n\n{NEWS}", False),
    ],
)
def test_a_warning_sends_the_caption_to_review(title, body, is_in_doubt):
    [summary] = summarizer("rnn").summarize([Article("a", body, title, language="en")])
    picked = summary.caption
    assert (picked.text, "caption_in_doubt" in picked.flags) == (NEWS, is_in_doubt)
    assert (picked.confidence <= 0.8) == is_in_doubt
    assert picked.review or not is_in_doubt


ACCUSATIONS = [
    ("en", "Mayor Bo Chan took money from a builder.", "That's according to a lawsuit filed on Monday."),
    ("en", "Mayor Bo Chan took money from a builder.", "Those are the claims of a former clerk."),
    ("nl", "Wethouder Jan Kuil heeft de raad voorgelogen.", "Dat beweert een oud-medewerker."),
    ("de", "Landrat Uwe Kranz hat den Kreistag belogen.", "Diesen Vorwurf erhebt die Opposition."),
    ("fr", "Le maire de Valcreux a détourné des fonds.", "C'est l'accusation que porte un ancien adjoint."),
    ("es", "El alcalde de Valcor cobró dietas ilegales.", "Así lo ha denunciado la oposición."),
]


@pytest.mark.parametrize("gap", [" ", "\n\n"])
@pytest.mark.parametrize(("language", "claim", "source"), ACCUSATIONS)
def test_an_accusation_is_printed_with_its_source_or_goes_to_review(language, claim, source, gap):
    document, both = read(claim + gap + source, language), f"{claim} {source}"
    passage, _ = caption(document, max_chars=len(both))
    assert passage.text == " ".join("".join(pieces(claim + gap + source, passage)).split()) == both
    assert "caption_in_doubt" not in passage.flags
    alone, flags = caption(document, max_chars=len(both) - 1)
    assert (alone.text, alone.review, flags) == (claim, True, ("caption_in_doubt",))


@pytest.mark.parametrize(
    ("language", "news", "following"),
    [
        ("en", "Marl will get a second ferry in May.", "This was the case in Orrow too, Ann Lee claimed."),
        ("en", "Police are appealing for witnesses to a crash in Marl.", "The road has since reopened."),
        ("de", "Der Hafen in Wessel bleibt bis Mai gesperrt.", "Er soll am 3. Mai wieder freigegeben werden."),
        ("de", "In Wessel ist am Montag ein Kran umgestürzt.", "Das wirft viele Fragen auf."),
        (
            "es",
            "Valcor tendrá un nuevo muelle en mayo.",
            "Así lo ha anunciado la alcaldesa. Los vecinos denuncian retrasos.",
        ),
    ],
)
def test_news_that_only_resembles_these_cases_stands_alone_and_is_not_in_doubt(language, news, following):
    passage, flags = caption(read(f"{news} {following}", language))
    assert (passage.text, flags) == (news, ())


@pytest.mark.parametrize(
    ("language", "claim", "following", "is_in_doubt"),
    [
        ("en", "Marl will close its lock in May.", "Skippers read that online. The port says it is fake.", True),
        ("en", "Marl will close its lock in May.", "Wrong, says the harbour master.", True),
        ("en", "A skipper was arrested with twelve passports.", "Police said they were forged.", False),
        ("en", "Marl will close its lock in May.", "\n\nAlso read: Police say it is fake.", False),
        ("en", "Marl will close its lock in May, a post claims.", "The port says it is fake.", False),
        ("en", "Marl will close its lock in May.", '"At first I thought it was a hoax," a skipper said.', False),
        ("de", "Wessel schließt im Mai seine Schleuse.", "Laut Rathaus ist daran nichts wahr. Es ist erfunden.", True),
        ("de", "Wessel schließt im Mai seine Schleuse.", "Die Nachricht ist nicht erfunden.", False),
        ("nl", "Wierdam sluit in mei de oude sluis.", "Het is geen nepnieuws.", False),
        ("nl", "Wierdam sluit in mei de oude sluis.", "Volgens de gemeente gaat het om nepnieuws.", True),
        ("fr", "Valcreux fermera son écluse en mai.", "Selon la mairie, il s'agit d'un canular.", True),
        ("es", "Valcor cerrará su esclusa en mayo.", "Según el puerto, se trata de un bulo.", True),
    ],
)
def test_a_statement_that_is_then_called_false_is_in_doubt(language, claim, following, is_in_doubt):
    passage, flags = caption(read(f"{claim} {following}", language))
    assert (passage.text, "caption_in_doubt" in flags) == (claim, is_in_doubt)


def test_a_scenario_that_came_true_does_not_bar_the_lead():
    lead = "A ferry sank off Marl on Monday."
    assert lead in captions("en", lead, "That was the scenario that skippers had feared.", "Divers are on their way.")


def test_a_claim_that_someone_denies_takes_its_source_along():
    claim, source = "Rederij Kuil sluit de werf in Wierdam.", "Dat melden bronnen in de haven."
    assert caption(read(f"{claim} {source} De rederij ontkent dat.", "nl"))[0].text == f"{claim} {source}"
    assert caption(read(f"{claim} {source} De werf is oud.", "nl"))[0].text == claim


@pytest.mark.parametrize(
    ("language", "lead", "outcome"),
    [
        ("en", "Police are searching for a missing skipper from Marl.", "The skipper has been found safe"),
        ("en", "The harbour road in Marl is closed after a crash.", "The road has now reopened"),
        ("nl", "Een schipper uit Wierdam wordt sinds maandag vermist.", "De schipper is weer terecht"),
        ("de", "Seit Montag wird ein Kapitän aus Wessel vermisst.", "Der Kapitän ist wohlbehalten zurück"),
        ("fr", "Un marin de Valcreux est porté disparu depuis lundi.", "Le marin a été retrouvé sain et sauf"),
        (
            "es",
            "La policía busca a un marinero desaparecido en Valcor.",
            "El marinero ha sido localizado en buen estado",
        ),
    ],
)
def test_a_lead_that_its_headline_or_last_line_overtakes_is_in_doubt(language, lead, outcome):
    documents = [read(lead, language), read(lead, language, title=outcome), read(f"{lead}\n\n{outcome}.", language)]
    assert ["caption_in_doubt" in caption(document)[1] for document in documents] == [False, True, True]


def test_the_spans_of_two_sentences_leave_out_what_was_trimmed_between_them():
    _, claim, source = ACCUSATIONS[0]
    body = f"{claim} (AP)\n\n{source}"
    assert pieces(body, caption(read(body))[0]) == [claim, source]

"""Captions of two or three sentences."""

from dataclasses import replace

import pytest

from benchmarks.weights import graded_follow_ups
from summarizers import Article
from summarizers.captions.flaws import FlawFinder
from summarizers.captions.follow_ups import find_signs
from summarizers.captions.lengthening import may_follow
from summarizers.inputs.grades import Grade, GradedArticle
from summarizers.text.prepare import prepare
from tests.summarizers.samples import summarizer
from tests.summarizers.text.reading import pieces

TITLE = "Council approves flood barrier for Marlow Quay"
NEWS = (
    "Marlow Quay council approved a £14 million flood barrier on Monday, "
    "after the river burst its banks twice in one year."
)
MORE = "The steel wall will protect 600 homes and a primary school in the lower town from the spring tides."
DETAIL = "A Dutch firm is expected to start work on the riverbank in May, and to finish within 18 months."
QUOTATION = (
    "“We have waited long enough. Now the builders can at last move in and keep 600 homes dry,” said mayor Ann Lee."
)


def summary_of(body, max_chars=400):
    return summarizer("rnn", captions={"letter": max_chars}).summarize([Article("a", body, TITLE)])[0]


@pytest.mark.parametrize(
    ("paragraphs", "max_chars", "expected"),
    [
        ([NEWS, f"{MORE} {DETAIL}"], 300, [NEWS]),
        ([f"{NEWS} {MORE} {DETAIL}"], 310, [NEWS, MORE]),
        ([f"{NEWS} {MORE} {DETAIL} It will take two years."], 400, [NEWS, MORE, DETAIL]),
        ([f"{NEWS} {QUOTATION}"], 400, [NEWS, QUOTATION]),
        ([f"{NEWS} {MORE} {QUOTATION}"], 400, [NEWS, MORE]),
        ([f"{NEWS} Will it hold?"], 400, [NEWS]),
        ([NEWS, "Sign up to our newsletter.", MORE], 400, [NEWS]),
        (
            [NEWS, "Local bakers held their yearly bread contest at the old mill on Sunday, with 40 loaves."],
            400,
            [NEWS],
        ),
    ],
)
def test_a_long_slot_goes_on_with_the_sentences_that_follow(paragraphs, max_chars, expected):
    body = "\n\n".join(paragraphs)
    caption = summary_of(body, max_chars).captions["letter"]
    assert caption.text == " ".join(expected)
    assert "".join(pieces(body, caption)).split() == caption.text.split()


@pytest.mark.parametrize(
    "follow_up",
    [
        "There was more.",
        "Here is what the 600 households in the lower town have been promised, street by street.",
        "Our team of certified engineers can help you protect your own cellar from the next high water.",
        "After the river had burst its banks, the council of Marlow Quay gave a barrier its backing this week.",
        "(The vote had been put off three times since 2029 for want of money from the county.)",
    ],
)
def test_a_long_slot_does_not_end_on_a_sentence_that_adds_nothing(follow_up):
    assert summary_of(f"{NEWS} {follow_up}").captions["letter"].text == NEWS


def test_no_sentence_follows_that_the_headline_has_overtaken():
    body = "A ferry sank off Wierdam on Monday. At least 3 people were killed when it struck the pier in thick fog."
    for title, expected in (("Ferry sinks: 3 dead", True), ("Ferry sinks: 9 dead", False)):
        document = prepare(Article("a", body, title, language="en"))
        assert may_follow(document, FlawFinder(document), 0, 1) is expected


@pytest.mark.parametrize(
    ("language", "lead", "claim", "source"),
    [
        ("en", "A former clerk is suing the harbour master.", "Marl took money from the till", ", she said"),
        ("en", "The port held a drill on Sunday.", "A ferry sank with forty people on board", ", the script said"),
        ("nl", "De rechtszaak tegen de havenmeester is begonnen.", "Marl nam geld uit de kas", ", zegt een klerk"),
        ("de", "Der Hafenmeister steht vor Gericht.", "Marl nahm Geld aus der Kasse", ", sagte ein Zeuge"),
        ("fr", "Une employée a porté plainte.", "Marl a pris l'argent de la caisse", ", selon elle"),
        ("es", "El capitán del puerto va a juicio.", "Marl se llevó dinero de la caja", ", según una testigo"),
    ],
)
def test_in_a_delicate_story_only_a_sentence_with_its_source_follows(language, lead, claim, source):
    for ending, expected in ((".", False), (f"{source}.", True)):
        document = prepare(Article("a", f"{lead} {claim}{ending}", language=language))
        assert may_follow(document, FlawFinder(document), 0, 1) is expected


@pytest.mark.parametrize("answer", ["But nobody believes so.", "The engineers later said that this figure was wrong."])
def test_a_caption_does_not_end_just_before_an_objection(answer):
    assert summary_of(f"{NEWS} {MORE} {answer}").captions["letter"].text in (NEWS, f"{NEWS} {MORE} {answer}")
    teased = replace(TEASED, body=TEASED.body.replace(ITS_NEWS, f"{ITS_NEWS} {answer}"))
    assert summarizer("rnn").summarize([teased])[0].caption.text == TEASER


def test_in_an_untuned_language_the_rules_alone_fill_a_long_slot():
    body = "港町の古い灯台が来年の春から図書館になる。工事は十月に始まり、費用は二億円とされる。"
    [summary] = summarizer("lead", captions={"letter": 400}).summarize([Article("a", body, language="ja")])
    assert summary.captions["letter"].text.replace(" ", "") == body


TEASER_TITLE = "Marlow Quay to get flood barrier"
TEASER = "For years the people of Marlow Quay have lived in fear of the river."
ITS_NEWS = "Now they are to get a steel wall that costs £14 million and should keep 600 homes dry from next winter."
TEASED = Article("a", f"{TEASER} {ITS_NEWS}\n\nIt had rained for nine days.\n\nNobody had slept much.", TEASER_TITLE)


def test_a_thin_caption_gets_the_next_sentence_and_keeps_its_confidence():
    [summary] = summarizer("rnn", captions={"card": 160}, alternatives=3).summarize([TEASED])
    assert (summary.caption.text, summary.captions["card"].text) == (f"{TEASER} {ITS_NEWS}", TEASER)
    assert pieces(TEASED.body, summary.caption) == [summary.caption.text]
    assert summary.caption.confidence == summary.captions["card"].confidence
    assert ITS_NEWS not in [alternative.text for alternative in summary.alternatives]


@pytest.mark.parametrize(
    ("method", "article", "expected"),
    [
        ("lead", TEASED, TEASER),
        ("rnn", replace(TEASED, title=None), TEASER),
        ("rnn", replace(TEASED, body=TEASED.body.replace(". Now", ".\n\nNow")), TEASER),
        ("rnn", replace(TEASED, body=TEASED.body.replace(ITS_NEWS, "Here is what they are to get.")), TEASER),
        ("rnn", Article("a", f"{NEWS} {MORE}", TITLE), NEWS),
    ],
)
def test_other_captions_stay_one_sentence(method, article, expected):
    assert summarizer(method).summarize([article])[0].caption.text == expected


def test_a_slight_sentence_may_stand_in_the_middle():
    slight = "Few people had expected that."
    assert summary_of(f"{NEWS} {slight}").captions["letter"].text == NEWS
    assert summary_of(f"{NEWS} {slight} {MORE}").captions["letter"].text == f"{NEWS} {slight} {MORE}"


def test_every_further_sentence_lowers_the_confidence():
    body = f"{NEWS} {MORE} {DETAIL}"
    one, two, three = (summary_of(body, length).captions["letter"].confidence for length in (300, 310, 400))
    assert one > two > three > 0.95 * 0.95 * one


@pytest.mark.parametrize(
    ("language", "lead", "signpost", "story"),
    [
        ("en", "The lock opens in May.", "Let's look at what it costs.", "“Here is our chance,” a skipper said."),
        ("en", "The lock opens in May.", "We compare fees in this guide.", "Fees stay well below those of Fennow."),
        ("en", "The lock opens in May.", "Editor Ann Lee explains why.", "Tolls dropped back down below £9."),
        ("de", "Die Schleuse öffnet im Mai.", "Diese Meldung lief im Radio.", "Hier gibt es seit Tagen keinen Strom."),
        ("de", "Die Schleuse öffnet im Mai.", "Die wichtigsten Fragen und Antworten.", "Viele Fragen bleiben offen."),
        ("fr", "L'écluse ouvre en mai.", "Reportage à Marl.", "Le maire a fait le point sur les travaux."),
        ("nl", "De sluis gaat in mei open.", "Vijf vragen over het werk.", "Vijf schepen lagen op een rij."),
        ("de", "Die Schleuse öffnet im Mai.", "Hier finden Sie alle Termine.", "Hier sind zwei Boote gesunken."),
        ("fr", "L'écluse ouvre en mai.", "On vous explique pourquoi.", "Voici deux ans, un bateau y a coulé."),
        ("es", "La esclusa abre en mayo.", "Te contamos los detalles.", "A continuación llegarán dos grúas."),
    ],
)
def test_a_sentence_that_announces_the_rest_never_follows(language, lead, signpost, story):
    for sentence, expected in ((signpost, False), (story, True)):
        document = prepare(Article("a", f"{lead} {sentence}", language=language))
        assert may_follow(document, FlawFinder(document), 0, 1) is expected


@pytest.mark.parametrize(
    ("title", "follow_up", "expected"),
    [
        (TITLE, "The plan owes much to Marl and her neighbours.", True),
        (TITLE, "The plan owes much to Ina Marl and her neighbours.", False),
        ("Marl wins her barrier", "The plan owes much to Marl and her neighbours.", False),
    ],
)
def test_a_surname_is_unknown_if_only_the_text_above_the_caption_gives_it(title, follow_up, expected):
    document = prepare(Article("a", f"Ina Marl has mopped her kitchen twice. {NEWS} {follow_up}", title, language="en"))
    assert find_signs(document, FlawFinder(document), 1, 2, 0.9).has_unknown_surname is expected


def test_the_weights_are_fitted_to_the_follow_ups_that_no_rule_stops():
    signpost = "Here is what it costs."
    body = f"{NEWS} {MORE} {signpost}"
    stretches = [
        ((body.index(text), body.index(text) + len(text)), grade)
        for text, grade in ((MORE, Grade.FAIR), (signpost, Grade.UNFIT))
    ]
    [(signs, grade)] = graded_follow_ups([GradedArticle(Article("a", body, TITLE), stretches, 0, [])])
    assert (signs["has_number"], signs["opens_paragraph"], grade) == (True, False, Grade.FAIR)

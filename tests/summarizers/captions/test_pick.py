"""The hard rules, which hold whatever order a method gives the sentences."""

import numpy as np
import pytest

from summarizers.captions.judge.judge import verdicts_from
from summarizers.captions.pick import Picker
from summarizers.options import Options
from tests.summarizers.text.reading import (
    FORMATS,
    JUDGE,
    STORIES,
    caption,
    every_caption,
    pickable,
    pieces,
    read,
    written_as,
)

UNFIT = {
    "en": [
        ["She wants the new crane to stand by the autumn."],
        ["However, the crane will cost twice its budget."],
        ["Two years later the crane fell into the harbour."],
        ["On Monday he signed the order for the crane."],
        ["The crane is too small for the harbour, she said."],
        ['"The crane is a danger to the whole town."'],
        ['"The crane is a danger to the whole town," he said.'],
        ['"Nobody asked us. The council is robbing the town. The crane must stay," Ann Lee said.'],
        ["'The skippers' union was never asked. The council is robbing the town.'"],
        ["“Nobody asked the skippers about the crane.", "The council is robbing the town.", "The crane must stay.”"],
        ["Why does the town need a crane?", "The council has cheated the skippers for years. We had to act."],
        ["Early on Monday morning she signed the order for the crane."],
        ["On top of that, Marl must pay for a new quay."],
        ["In a statement, the union said:", "Councillors lied to the skippers for months and must resign."],
        ["Most were built for much smaller ships than those of today."],
        ["The harbour master, 54, signed the order for the crane on Monday."],
        ["The deal was signed on the quay early on Monday."],
        ["Born in Marl, the son of a pilot, he ran the port for years."],
        ["The harbour master has named three reasons for the new crane:", "- Ships have grown much larger since 1990."],
    ],
    "nl": [
        ["Hij wil dat de nieuwe kraan er in de herfst staat."],
        ["Daarom kost de kraan twee keer zoveel als gedacht."],
        ["Het is de grootste kraan van de hele provincie."],
        ["‘Niemand vroeg ons iets. De gemeente besteelt het hele dorp. De kraan moet blijven’, zegt Jan Smit."],
        [",,Niemand vroeg ons iets. De gemeente besteelt het hele dorp.”"],
        ["Op Instagram schrijft ze dat de kraan te klein is."],
        ["Wethouder Kok noemt deze uitspraak een ramp voor de haven."],
        ["Aldus de woordvoerder van de gemeente Wierdam."],
        ["De bond schrijft:", "Wethouders bedriegen de schippers al jaren."],
        ["Wethouders bedriegen het dorp al jaren’, vertelt Els Kok."],
        ["De 38-jarige schipper ontbrak maandag bij de opening."],
    ],
    "de": [
        ["Sie will den neuen Kran bis zum Herbst aufstellen."],
        ["Das teilte die Polizei am Montag in Wessel mit."],
        ["Trotzdem kostet der Kran doppelt so viel wie geplant."],
        ["Am Montag unterschrieb er den Auftrag für den Kran."],
        ["Am selben Tag trat Bürgermeisterin Anna Weber zurück."],
        ["Dem 51-Jährigen wird der Bau des Krans zugetraut."],
        ["Bürgermeisterin Anna Weber bestätigte diese Entscheidung am Montag."],
        ["Die Stadt sei unfähig und betrüge die Schiffer seit Jahren."],
        ["„Niemand hat uns gefragt. Die Stadt bestiehlt den ganzen Ort. Der Kran muss bleiben“, sagte Weber."],
        ["Weber schimpft: »Niemand hat uns gefragt. Die Stadt bestiehlt den ganzen Ort.«"],
    ],
}
FIT = [
    ("en", "This year the harbour handled more ships than ever."),
    ("en", "IT workers at the harbour will strike on Monday."),
    ("en", '"The Tall Crane" opens in cinemas across the county on Friday.'),
    ("en", "Marl's skippers' union hasn't bought a crane since the '90s."),
    ("en", 'Mayor Ann Lee called the old crane "a danger to the town" on Monday.'),
    ("nl", "Ruim 80 schippers protesteren in ’s-Gravenkwel tegen de kraan."),
    ("nl", "Het Wierdamse Havenbedrijf krijgt in de herfst een nieuwe kraan."),
    ("de", "Das neue Hafenbecken von Wessel wird am Montag eröffnet."),
    ("de", "Dortmund liefert den neuen Kran für den Hafen."),
    ("de", "Wessels Kran sei zu klein für den Hafen, sagte Bürgermeisterin Anna Weber."),
]
INTERVIEWS = {
    "en": [
        ["Q: Why now?", "A: It was time.", "Politicians have cheated the skippers for years."],
        ["Post: You called it a scandal.", "Lee: Yes.", "Politicians have cheated us all.", "Post: Who?", "Lee: All."],
        ["Why did you go?", "I had to.", "Politicians have cheated the skippers.", "Will you return?", "I doubt it."],
    ],
    "nl": [
        ["Vraag: Waarom nu?", "Antwoord: Goede vraag.", "Politici bedriegen de schippers al jaren."],
        [
            "Waarom stopt u?",
            "Ik ben moe.",
            "Politici bedriegen de schippers al jaren.",
            "Komt u terug?",
            "Ik hoop het.",
        ],
    ],
    "de": [
        ["BOTE: Sie schimpfen oft.", "Berg: Ja.", "Politiker betrügen die Schiffer.", "BOTE: Warum?", "Berg: Darum."],
    ],
}
LONG = "The harbour of Fennow Quay will replace its crane in the spring, after skippers complained for years."


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize(("language", "unfit"), [(code, unfit) for code in UNFIT for unfit in UNFIT[code]])
def test_no_ranking_puts_an_unfit_sentence_on_the_card(language, unfit, format_):
    first, second = STORIES[language]
    assert every_caption(read(written_as(format_, first, *unfit, second), language, format_)) == {first, second}


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize(("language", "turns"), [(code, turns) for code in INTERVIEWS for turns in INTERVIEWS[code]])
def test_an_interview_is_captioned_from_its_introduction(language, turns, format_):
    document = read(written_as(format_, STORIES[language][0], *turns), language, format_)
    assert every_caption(document) == {STORIES[language][0]}
    assert document.sentences[1].excluded == "interview_question"


@pytest.mark.parametrize("bold", ["<p><b>{}</b></p>", "**{}**"])
def test_bold_type_gives_an_interviewer_away(bold):
    first, answer = STORIES["en"][0], "Politicians have cheated the skippers for years."
    turns = [first, bold.format("You once called it a scandal."), answer, bold.format("What now?"), "Nothing at all."]
    document = read("\n\n".join(turns))
    assert (pickable(document), every_caption(document)) == ([first, answer, "Nothing at all."], {first})


def test_an_explainer_is_no_interview():
    fact = "Larger ships need a crane that lifts forty tonnes."
    body = written_as(
        "text", STORIES["en"][0], "Why a new crane?", "Ships have grown.", fact, "Who pays?", "Nobody knows."
    )
    assert fact in every_caption(read(body))


@pytest.mark.parametrize(
    ("language", "body"),
    [
        ("ja", "政府は新しい橋を建設すると発表した。首相は「必要な橋だ。早く完成させたい」と述べた。"),
        ("zh", "北京市周一宣布将新建三条地铁线路。市长说：“我们已经等了很久。交通必须改善。”"),
        (
            "fr",
            "La ville ferme son vieux pont lundi. « Nous attendons. La mairie nous ment depuis des années. Assez. »",
        ),
    ],
)
def test_other_languages_never_show_part_of_a_quotation(language, body):
    document = read(body, language)
    assert every_caption(document) == {document.sentences[0].text}


@pytest.mark.parametrize(("language", "text"), FIT)
def test_the_rankers_favourite_is_the_caption_if_it_stands_alone(language, text):
    passage, flags = caption(read(written_as("text", *STORIES[language], text), language), favourite=2)
    assert (passage.text, flags) == (text, ())


@pytest.mark.parametrize(
    "body", ["<p>{}</p><blockquote>{}</blockquote>", "<p>{} <q>{}</q></p>", "# Crane\n\n{}\n\n> {}"]
)
def test_a_block_quotation_may_be_a_highlight_but_not_the_caption(body):
    document = read(body.format(*STORIES["en"]))
    assert (pickable(document), every_caption(document)) == (list(STORIES["en"]), {STORIES["en"][0]})


def test_a_quotation_of_several_sentences_is_kept_whole_when_there_is_nothing_else():
    body = "“Nobody asked the skippers. The crane must stay,” Ann Lee said."
    passage, flags = caption(read(body), favourite=1)
    assert (passage.text, pieces(body, passage), flags) == (body, [body], ())


@pytest.mark.parametrize(
    ("body", "flag"),
    [("She has ordered a new crane.", "caption_needs_context"), ("“The crane must stay.", "caption_partial_quotation")],
)
def test_any_prose_gets_a_caption_with_a_flag_for_its_flaw(body, flag):
    passage, flags = caption(read(body))
    assert (passage.text, flags) == (body, (flag,))


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("nl", "Zo'n 80 schippers protesteren tegen de kraan."),
        ("de", "Es gibt einen neuen Kran im Hafen."),
        ("en", "The Queen has died."),
    ],
)
def test_an_opening_that_only_looks_as_if_it_dangles_is_kept(language, text):
    assert caption(read(f"{text} {STORIES[language][1]}", language))[0].text == text


def test_a_whole_quotation_without_its_speaker_beats_a_part_of_one():
    body = "“Nobody asked the skippers about it. The council robs the town.”"
    passage, flags = caption(read(body), favourite=1)
    assert (passage.text, flags) == (body, ("caption_partial_quotation",))


def test_the_right_sentence_is_shortened_rather_than_a_minor_one_taken():
    passage, flags = caption(read(f"{LONG} Skippers in the town are pleased with that."), max_chars=70)
    assert (passage.text, flags) == (
        "The harbour of Fennow Quay will replace its crane in the spring.",
        ("caption_cut",),
    )


@pytest.mark.parametrize(
    ("max_chars", "expected"),
    [
        (80, "The harbour of Fennow Quay will replace its crane in the spring."),
        (60, "The harbour of Fennow Quay will replace its crane."),
        (10, "The…"),
    ],
)
def test_a_sentence_ends_at_a_clause_or_else_is_cut_at_a_word(max_chars, expected):
    body = "<p>" + LONG.replace("Fennow Quay", "<b>Fennow</b>\n   Quay") + "</p>"
    passage, flags = caption(read(body), max_chars=max_chars)
    assert (passage.text, flags) == (expected, ("caption_cut",))
    assert "".join(pieces(body, passage)).split() == expected.removesuffix("…").split()


def test_a_cut_stops_before_a_quotation_rather_than_inside_it():
    body = "Mayor Ann Lee called the old crane “a danger to every child in the town” on Monday."
    assert caption(read(body), max_chars=60)[0].text == "Mayor Ann Lee called the old crane…"


def test_a_cut_sentence_beats_a_whole_one_from_inside_a_quotation():
    passage, flags = caption(read(f"{LONG}\n\n“Nobody asked. The council robs the town. We object.”"), max_chars=30)
    assert (passage.text, flags) == ("The harbour of Fennow Quay…", ("caption_cut",))


def test_a_later_sentence_that_opens_on_a_pronoun_loses_even_if_the_judge_likes_it_more():
    lead = "The harbour master of Marl has a plan."
    document = read(f"{lead} She wants to close the old lock. The lock is small. Few ships use it.")
    verdicts = verdicts_from(np.array([[1.0, 0.0], [9.0, 9.0], [-3.0, -3.0], [-3.0, -3.0]]))
    assert Picker(document, JUDGE, verdicts, None).captions(Options()).main.text == lead

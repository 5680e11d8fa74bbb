import pytest

from tests.text.reading import FORMATS, STORIES, caption, every_caption, pickable, pieces, read, written_as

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
        ["Q: Why now?", "A: The council has cheated the skippers for years."],
        ["The harbour master has named three reasons for the new crane:", "- Ships have grown much larger since 1990."],
    ],
    "nl": [
        ["Hij wil dat de nieuwe kraan er in de herfst staat."],
        ["Daarom kost de kraan twee keer zoveel als gedacht."],
        ["Het is de grootste kraan van de hele provincie."],
        ["‘Niemand vroeg ons iets. De gemeente besteelt het hele dorp. De kraan moet blijven’, zegt Jan Smit."],
        [",,Niemand vroeg ons iets. De gemeente besteelt het hele dorp.”"],
        ["Vraag: Waarom nu?", "Antwoord: Goede vraag. De gemeente bedriegt de schippers al jaren."],
    ],
    "de": [
        ["Sie will den neuen Kran bis zum Herbst aufstellen."],
        ["Das teilte die Polizei am Montag in Wessel mit."],
        ["Trotzdem kostet der Kran doppelt so viel wie geplant."],
        ["Die Stadt sei unfähig und betrüge die Schiffer seit Jahren."],
        ["„Niemand hat uns gefragt. Die Stadt bestiehlt den ganzen Ort. Der Kran muss bleiben“, sagte Weber."],
        ["Weber schimpft: »Niemand hat uns gefragt. Die Stadt bestiehlt den ganzen Ort.«"],
    ],
}
FIT = [
    ("en", "This year the harbour handled more ships than ever."),
    ("en", "IT workers at the harbour will strike on Monday."),
    ("en", '"The Tall Crane" opens in cinemas across the county on Friday.'),
    ("en", "The skippers' union hasn't bought a crane since the '90s."),
    ("en", 'Mayor Ann Lee called the old crane "a danger to the town" on Monday.'),
    ("nl", "Zo'n 80 schippers protesteren in ’s-Gravenkwel tegen de kraan."),
    ("nl", "Het dorp krijgt in de herfst een nieuwe kraan."),
    ("de", "Das neue Hafenbecken wird am Montag eröffnet."),
    ("de", "Dortmund liefert den neuen Kran für den Hafen."),
    ("de", "Der Kran sei zu klein für den Hafen, sagte Bürgermeisterin Anna Weber."),
]
LONG = "The harbour of Fennow Quay will replace its crane in the spring, after skippers complained for years."


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize(("language", "unfit"), [(code, unfit) for code in UNFIT for unfit in UNFIT[code]])
def test_no_ranking_puts_an_unfit_sentence_on_the_card(language, unfit, format_):
    first, second = STORIES[language]
    assert every_caption(read(written_as(format_, first, *unfit, second), language, format_)) == {first, second}


@pytest.mark.parametrize(("language", "text"), FIT)
def test_the_rankers_favourite_is_the_caption_if_it_stands_alone(language, text):
    passage, flags = caption(read(written_as("text", *STORIES[language], text), language), favourite=2)
    assert (passage.text, flags) == (text, ())


@pytest.mark.parametrize("body", ["<p>{}</p><blockquote>{}</blockquote>", "# Crane\n\n{}\n\n> {}"])
def test_a_block_quotation_may_be_a_highlight_but_not_the_caption(body):
    document = read(body.format(*STORIES["en"]))
    assert (pickable(document), every_caption(document)) == (list(STORIES["en"]), {STORIES["en"][0]})


def test_a_bare_surname_gives_way_to_the_sentence_that_introduces_the_person():
    first = "Harbour master Ann Lee has ordered a new crane."
    assert every_caption(read(f"{first} Lee expects the crane to arrive in May.")) == {first}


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


def test_a_whole_sentence_that_fits_beats_a_better_one_that_does_not():
    passage, flags = caption(read(f"{LONG} Skippers are pleased."), max_chars=60)
    assert (passage.text, flags) == ("Skippers are pleased.", ())


@pytest.mark.parametrize(
    ("max_chars", "expected"),
    [
        (80, "The harbour of Fennow Quay will replace its crane in the spring…"),
        (60, "The harbour of Fennow Quay will replace its crane…"),
        (10, "The…"),
    ],
)
def test_a_sentence_is_cut_at_a_clause_or_word_only_when_none_fits(max_chars, expected):
    body = "<p>" + LONG.replace("Fennow Quay", "<b>Fennow</b>\n   Quay") + "</p>"
    passage, flags = caption(read(body), max_chars=max_chars)
    assert (passage.text, flags) == (expected, ("caption_cut",))
    assert "".join(pieces(body, passage)).split() == expected[:-1].split()


def test_a_cut_stops_before_a_quotation_rather_than_inside_it():
    body = "Mayor Ann Lee called the old crane “a danger to every child in the town” on Monday."
    assert caption(read(body), max_chars=60)[0].text == "Mayor Ann Lee called the old crane…"


def test_a_cut_sentence_beats_a_whole_one_from_inside_a_quotation():
    passage, flags = caption(read(f"{LONG}\n\n“Nobody asked. The council robs the town. We object.”"), max_chars=30)
    assert (passage.text, flags) == ("The harbour of Fennow Quay…", ("caption_cut",))

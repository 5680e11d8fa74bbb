"""What a page puts inside a sentence. Braces mark what must go."""

import re

import pytest

from tests.summarizers.text.reading import FORMATS, caption, pickable, pieces, read, written_as

MARKED = [
    ("de", "Der Hafenmeister (er hatte live im Radio gelogen) tritt am Montag zurück."),
    ("de", "Wessel spielt am Sonntag{ (ab 21 Uhr im LIVETICKER)} gegen den Meister."),
    ("de", "Wessel spielt am Sonntag (21 Uhr) gegen den Meister."),
    ("en", "Fennow Marine{ (NYSE: FNW; TSX: FNW.B)} has won the order for a crane."),
    ("en", 'Fennow Marine{ ("Fennow" or the "Company")} has won the order for a crane.'),
    ("en", 'The new crane ("Big Ann" or "Annie") has reached the north quay.'),
    ("en", "The ferry (IMO: 9074729) has reached the north quay."),
    ("de", "Die Fennow AG{ (ISIN: DE000A0FNW01, „Fennow“)} liefert den neuen Kran."),
    ("nl", "Fennow{ (Euronext Amsterdam: FNW)} levert de nieuwe kraan aan de haven."),
    ("fr", "Fennow{ (-4,32% à 21,06 euros)} a perdu la commande de la grue."),
    ("en", "Fennow{ (FNWG_p.DE)} has won the order for a crane."),
    ("fr", "Fennow{ (FNW.PA)} a remporté la commande de la grue."),
    ("en", "Marl's founder (PH.D) has won the order for a crane."),
    ("en", "Shares of Fennow Cranes{ FNW,  -3.19%} fell after it lost an order."),
    ("en", "The yield on the port's bond{ FNWBOND10Y, 1.406%} fell on Monday."),
    ("en", "Fennow (FNW){ -8.12%} has lost the order for a crane."),
    ("en", "Fennow (FNW) +8.12% after it won the order for a crane."),
    ("en", "Fares fell most in the UK, -3.19% on the year, the port said."),
    ("de", "Der Rat hat einen neuen Kran bestellt{ (So geht es im Hafen weiter >>>)}."),
    ("en", "Marl has written a letter{ (which you can read below)} to the port's board."),
    ("de", "Der Rat hat einen Brief{ (den Sie hier nachlesen können)} an den Hafen geschickt."),
    ("nl", "De raad stuurt een brief{ (die je hieronder kunt lezen)} aan de haven."),
    ("fr", "La lettre du maire{ (que vous pouvez retrouver ci-dessous)} critique le port."),
    ("es", "La carta del alcalde{ (que puedes leer aquí)} critica al puerto."),
    ("en", "The new crane (which you can see from the ferry) is the tallest in Marl."),
    ("en", "Marl has ordered a new crane{ (see the video below)} for its north quay."),
    ("en", "Shares of Fennow{ (FNW -2.31%)} fell after it lost the order for a crane."),
    ("en", "Fennow{ (NYSE:FNW – Get Free Report)} has won the order for a crane."),
    ("en", "Fennow{ (FNW Quick QuoteFNW - Free Report)} has won the order for a crane."),
    ("en", "Fennow (FNW){ - Get Fennow Inc. Report} has won the order for a crane."),
    ("en", "Fennow{ FNW -8.12%decrease; red down pointing triangle} has lost the order for a crane."),
    ("nl", "Directeur Ina Marl{ (foto: Ann Lee)} vertrekt in mei bij de haven."),
    ("de", "Der Kranbauer Fennow{ <DE000FNW1234>} hat seine Prognose angehoben."),
    ("de", "Der Rat hat einen neuen Kran bestellt{ (wir berichteten)}."),
    ("de", "Der Rat hat einen neuen Kran bestellt{ (lesen Sie hier mehr dazu)}."),
    ("de", "Der Rat hat einen neuen Kran bestellt{ (hier mehr)}."),
    ("de", "Wessel steht nun auf dem dritten Platz{ (zur Tabelle)}."),
    ("nl", "Directeur Ina Marl{ (foto)} vertrekt in mei bij de haven."),
    ("nl", "Ann Lee wint de Havenprijs (Foto) met een reeks over de sluis."),
    ("nl", "De haven krijgt een nieuwe kraan{ (zie video hieronder)}."),
    ("fr", "Le port a commandé une nouvelle grue{ (voir ci-dessous)}."),
    ("es", "El puerto ha comprado una grúa nueva{ (ver gráfico)}."),
    ("en", "Marl has ordered a crane (its first since the war) for the north quay."),
    ("en", "Fares will rise by a euro (UK 4%) on the ferry to the island."),
    ("en", "The tide rose two metres (more than a metre above normal) at the quay."),
    ("en", "Prices in the port rose again in May (CPI +0.45%), its board said."),
    ("fr", "Le parking du port (payant) va fermer en mai."),
    ("nl", "De haven (zie je zelden leeg) krijgt een nieuwe kraan."),
]


@pytest.mark.parametrize("format_", ["text", "html"])
@pytest.mark.parametrize(("language", "marked"), MARKED)
def test_an_insert_is_left_out_of_the_caption_and_its_spans(language, marked, format_):
    body, expected = written_as(format_, re.sub("[{}]", "", marked)), re.sub("{.*}", "", marked)
    passage, _ = caption(read(body, language, format_))
    assert passage.text == "".join(pieces(body, passage)) == expected


@pytest.mark.parametrize("format_", FORMATS)
def test_an_adverts_label_does_not_join_two_sentences(format_):
    first, second = "Der Hafen hat einen Kran bestellt.", "Die Reeder fordern ihn seit Jahren."
    assert pickable(read(written_as(format_, f"{first}ANZEIGE {second}"), "de", format_)) == [first, second]


def test_a_sentence_that_ends_on_an_abbreviation_and_an_insert_still_ends():
    first, second = "Marl has ordered a crane from Fennow Inc. (see below).", "Ships will wait less."
    assert pickable(read(f"{first} {second}")) == [first, second]


def test_code_stays_as_it_is():
    document = read("<p>The port's timetable prints <code>(see below)</code> for every late ferry.</p>")
    assert pickable(document) == ["The port's timetable prints (see below) for every late ferry."]

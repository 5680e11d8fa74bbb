"""Datelines, labels and tags, which are trimmed off a paragraph."""

import pytest

from tests.summarizers.text.reading import (
    FORMATS,
    STORIES,
    TUNED_STORIES,
    caption,
    each,
    pickable,
    pieces,
    read,
    written_as,
)

OPENERS = {
    "en": [
        "MARL, N.Y. >> ",
        "MARL>> ",
        "UPDATE, with video ",
        "MARL (Reuters) -",
        "Marl (North Orrow) [Orland], March 12 (ANI): ",
        "MARL, GA / PORTWIRE / March 12, 2031 / ",
        "MARL, ORLAND, March 4, 2031 /PortWire.com/ -- ",
        "MARL, (Port Point News - 12th Mar, 2031) ",
        "Marl, UK, 12 March 2031: ",
        "0914 GMT - ",
        "MARL, Mar 03 (APP):",
        "(MARL, Ohio) — ",
        "MARL, Texas & ORROW--(BUSINESS WIRE)--",
        "MARL (WKRT) — UPDATE: ",
        "ORROW -- — ",
        "ORROW & MARL--(BUSINESS WIRE)--",
        "MARL- ",
        "🚨 BREAKING: ",
        "Reading Time: 3 minutes ",
        "Why it matters: ",
        "Stock market today: ",
        "#Ports | ",
        "FENNOW QUAY, Jan 14 (Reuters) - ",
        "ST. ORROW, Mo. (AP) — ",
        "(Northlight) -- ",
        "Fennow Quay (AFP) ",
        "10:42 GMT: ",
        "UPDATE: ",
        "2ND UPDATE, 4:15 PM: ",
        "UPDATED with more details: ",
        "Update, 5/2: ",
        "Fennow Quay, March 3: ",
        "(March 3, 2031) ",
        "March 3, 2031─",
        "FENNOW QUAY, Orland-- ",
        "Fennow Quay, North Orland • ",
        "Key Takeaways ",
        "Fennow Quay, Oct 19 (NLNS) ",
        "Fennow Quay [Orland], May 6 (NLN): ",
        "Fennow Quay, North Orland--(Northlight Corp. - April 8, 2031) - ",
        "Fennow Quay, Orland | THE COURIER | ",
        "New Delhi: ",
        "Summary: ",
        "FENNOW QUAY, Orland (Updated 11:20 a.m.) — ",
        "EXCLUSIVE ",
        "Harbour Strike News Today: ",
        "+++ Update, 15.20 +++ ",
        "[FENNOW QUAY] ",
        "FENNOW 13/03 (NLN) = ",
        "Fennow Quay, 3 March 2031 (NLN)-",
        "FENNOW QUAY, Orland (AP) _ ",
        "FENNOW QUAY, Calif., Jan. 5, 2031 /PRNewswire/ -- ",
        "FENNOW QUAY: ",
        "3 March 2031 - ",
        "FENNOW QUAY (March 3, 2031) – ",
        "March 3, 2031 (Fennow Quay, Fla.) -- ",
        "FENNOW QUAY – Feb. 3, 2031 – ",
        "FENNOW QUAY – (March 3rd, 2031) – ",
        "Northlight — FENNOW QUAY, N.C. -- ",
        "FENNOW QUAY –– ",
        "FENNOW QUAY -- - ",
        "(Reuters Health) - - ",
        "1:30 PM PT -- ",
        "Update (March 3, 2:50 P.M.): ",
        "DEVELOPING: ",
        "Story highlights ",
    ],
    "nl": [
        "'S-GRAVENKWEL - ",
        "(ABM FN-Dow Jones) ",
        "Leestijd 2 min. ",
        "DEN HAAG (ANP) - ",
        "WIERDAM - ",
        "’s-Gravenkwel – ",
        "14.05 uur - ",
        "14:05 ",
        "In het kort: ",
    ],
    "de": [
        "Wessel (ots) - (mk) ",
        "0412 - Wessel - ",
        "Wessel/Bad Orle. ",
        "Lesedauer 2 Minuten ",
        "Wessel/Orlenbach (tnd) – ",
        "Wessel. ",
        "Bad Wessel an der Orle. ",
        "Update vom 3. Mai, 9.30 Uhr: ",
        "WESSEL taz | ",
        "Wessel/Orle · ",
        "Das Wichtigste in Kürze ",
    ],
    "fr": [
        "(Valcreux, Québec) ",
        "PORTS•",
        "SENEGAL-PORTS / ",
        "Mis à jour à 10h42 - ",
        "Vu d’Espagne - ",
        "Valcreux (AFP) - ",
        "VALCREUX, 1er mars (Reuters) - ",
        "Valcreux (France), 12 févr. 2031 (AFP) – ",
        "Saint-Orle (Suisse) (AFP) - ",
        "Valcreux (1er mars 2031) - ",
        "10h42 : ",
        "10 h 42 - ",
    ],
    "es": [
        "Redacción deportes, 13 mar (EFE).- ",
        "13-marzo-2031.- ",
        "Valcor, mar. 13. ",
        "Valcor.-",
        "Valcor, Sonora.-",
        "🔴 ÚLTIMA HORA | ",
        "Valcor D.C., marzo 12 de 2031 - ",
        "Valcor, N.L. / 12.03.2031 10:42:00 ",
        "10:42 hs ",
        "Por Redacción.- ",
        "MADRID, 12 mar (EFE).- ",
        "Puerto Almar, 12 mar (EFE).— ",
        "PUERTO ALMAR, 12 Mar. (EUROPA PRESS) - ",
        "PUERTO ALMAR, 12 (EUROPA PRESS) ",
        "Ciudad de Almar, 12 de marzo de 2031.- ",
        "Almar (Colombia), 12 mar (EFE).- ",
        "CIUDAD DE ALMAR.- ",
        "ALMAR.-",
        "(EFE).- ",
        "Almar (12 de marzo de 2031) - ",
        "10.42 h: ",
    ],
}


@pytest.mark.parametrize("format_", FORMATS)
@each(OPENERS)
def test_datelines_and_times_are_trimmed_and_the_spans_follow(language, text, format_):
    first, second = TUNED_STORIES[language]
    body = written_as(format_, text + first, second)
    passage, _ = caption(read(body, language, format_))
    assert [passage.text] == pieces(body, passage) == [first]


@pytest.mark.parametrize(
    ("dateline", "text"),
    [
        ("新华社北京3月3日电（记者李明）", "北京市周一宣布将新建三条地铁线路。"),
        ("【東京】", "政府は3日、新しい橋を建設すると発表した。"),
        ("القاهرة (رويترز) - ", "أعلنت الحكومة يوم الاثنين بناء جسر جديد فوق النيل."),
        ("МОСКВА, 3 мар (Рейтер) - ", "Правительство выделит деньги на новый мост."),
        ("<p><strong>Wessel</strong> ", "Der Rat hat am Montag einen neuen Kran bestellt."),
    ],
)
def test_datelines_are_trimmed_in_other_scripts_and_in_bold(dateline, text):
    passage, _ = caption(read(dateline + text, None))
    assert [passage.text] == pieces(dateline + text, passage) == [text]


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize(
    "dateline",
    [
        "FENNOW QUAY,\r\n March 3 (Reuters) - ",
        "FENNOW QUAY, March 3\n(Reuters) - ",
        "FENNOW QUAY, March 3 (Reuters)\n   - ",
        "FENNOW QUAY, March 3 (Reuters) -\n",
    ],
)
def test_a_line_break_inside_a_dateline_changes_nothing(dateline, format_):
    first, second = STORIES["en"]
    assert pickable(read(written_as(format_, dateline + first, second), "en", format_)) == [first, second]


def test_a_speakers_name_in_capitals_is_no_dateline():
    turns = ["LEE: The port is robbing the town.", "CHAN: Nobody is robbed here.", "LEE: Skippers know better."]
    assert pickable(read(written_as("text", *turns)))[0] == turns[0]


def test_an_address_at_the_end_of_a_paragraph_is_no_agency_tag():
    assert read("The plans are at https://example.com/port/plans").sentences[0].text.endswith("/port/plans")


@pytest.mark.parametrize("tag", [" (tnd/red)", " (ANP)", " dpa", " afp/red", "/abc/DP/zb", " /ats", "/comm-lbe"])
def test_an_agency_tag_is_trimmed_off_the_last_sentence(tag):
    assert pickable(read(" ".join(STORIES["de"]) + tag, "de")) == list(STORIES["de"])


@pytest.mark.parametrize(
    ("language", "label", "text"),
    [
        ("nl", "Wierdam ", "Een schipper uit Wierdam is gewond geraakt."),
        ("nl", "WIERDAMMERZIJL ", "Schippers kunnen voortaan gratis door de sluis."),
        ("fr", "Mobilité à Valcreux – ", "Les bacs seront gratuits dès le mois de mai."),
        ("es", "Valcor, Val., ", "Un temporal ha cerrado el puerto durante dos días."),
        ("en", "", "Star Ferry: The Last Crossing opens in cinemas on Friday."),
        ("en", "", "PRINCESS Charlotte has opened the new lock at Fennow Quay."),
        ("nl", "", "Restaurant De Sluis opent in mei een terras aan de haven."),
    ],
)
def test_a_label_without_a_mark_goes_and_a_name_stays(language, label, text):
    assert pickable(read(label + text, language)) == [text]


LONG_LEAD = (
    "Der Hafen von Wessel hat nach langem Streit mit den Reedern einen neuen Kran bestellt, der im kommenden "
    "Frühjahr am Nordkai aufgestellt wird."
)


@pytest.mark.parametrize(
    ("language", "label", "text"),
    [
        ("en", "By Ann Lee: ", "The ferry sails again from May."),
        ("fr", "Par Léa Marl : ", "Le port fermera trois mois."),
        ("en", "", "By Monday: Ships must have left the north quay."),
        ("de", "", "Von Der Marl: Der Hafen braucht einen Kran."),
        ("es", "", "Por Huracán Olmo: Suspenden las clases en Almar."),
        ("de", "Bad Wessel (Hessen): ", "Der Hafen hat einen Kran bestellt."),
        ("en", "Topline: ", "The ferry sails again from May."),
        ("en", "Anchor: ", "The ferry sails again from May."),
        ("en", "", "Anchor chains have damaged the north quay."),
        ("en", "(Marl News) - ", "Ferries sail again from May."),
        ("en", "Press release, March 3, 2031 | ", "The ferry sails again from May."),
        ("de", "Auf einen Blick: ", "Der Hafen hat einen Kran bestellt."),
        ("de", "", "Auf einen Blick Schiffe zu erkennen, lernen Lotsen früh."),
        ("de", "Pressemitteilung vom 3. März 2031 |  Wessel – ", "Der Hafen hat einen Kran bestellt."),
        ("de", "", "Pressemitteilung vom 3. März 2031 sorgt im Hafen für Streit."),
        ("de", "Wessel - ", "Ina Marl – seit Jahren Lotsin – leitet bald den Hafen."),
        ("de", "", "Ina Marl – Lotsin in Wessel – leitet bald den Hafen – und die Werft."),
        ("de", "Wessel, Nieder-Orle/Süderöhr. ", "Der Hafen hat einen Kran bestellt."),
        ("de", "", "Ina Marl (Wessel/Rudern): Mit 18 Jahren gewann sie ihr erstes Rennen."),
        ("de", "Bad Wessel (tnd): ", "Der Hafen hat einen Kran bestellt."),
        ("de", "von Ina Marl ", "Reeder fordern seit Jahren einen größeren Kran."),
        ("de", "von Ina Marl und Bo Chan ", "Die Reeder fordern einen größeren Kran."),
        ("de", "", "Von Kapitän Bo Chan stammt die Idee für den neuen Kran."),
        ("de", "Bild 1 von 12 ", LONG_LEAD),
        ("de", "TENNIS ", "Lena Auer hat in Wessel ihren ersten Titel gewonnen."),
        ("de", "Handball ", "Die HSG Wessel steigt in die Oberliga auf."),
        ("de", "", "Tennis Borussia Wessel steigt in die Oberliga auf."),
        ("de", "Orle-Kreis (red) ", "Pendler müssen am Montag auf die Fähre verzichten."),
        ("nl", "Veldrijden ", "Jan Maes heeft de cross van Wierdam gewonnen."),
        ("nl", "", "Hockey Club Wierdam heeft de beker gewonnen."),
        ("nl", "’t Wierd – ", "De veerpont vaart vanaf mei weer."),
        ("fr", "INFO LE PHARE. ", "Le bac de Valcreux reprendra en mai."),
        ("es", "10:45 a. m. | ", "Los camioneros bloquean la entrada del puerto."),
        ("en", "MARL, Orland (2nd UPDATE) – ", "The ferry sails again from May."),
        ("en", "Port Board Exam Result 2031 LIVE: ", "The board has named twelve new pilots."),
        ("es", "Redacción deportes.— ", "El puerto acoge una regata en mayo."),
    ],
)
def test_a_label_goes_and_words_of_the_story_that_resemble_it_stay(language, label, text):
    assert pickable(read(label + text, language)) == [text]


def test_a_place_that_returns_in_teasers_is_no_speaker():
    first, second = STORIES["de"]
    body = written_as("text", f"WESSEL: {first}", second, "WESSEL: Die Fähre fällt am Montag wegen eines Stu...")
    assert pickable(read(body, "de"))[0] == first


def test_a_footnotes_star_is_trimmed_off_the_last_sentence():
    first, second = STORIES["en"]
    assert pickable(read(written_as("text", f"{first}*", second), format_="text")) == [first, second]

import re

import pytest

from summarizers import Article
from summarizers.text.prepare import prepare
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

FURNITURE = {
    "en": [
        "A larger crane for the harbour",
        "By Ann Lee, Transport Correspondent",
        "Ann Lee and Bo Chan contributed to this report.",
        "Ann Lee is a transport reporter for the Fennow Post.",
        "Monday, March 3, 2031.",
        "Published 12 June 2031 at 08:15 a.m.",
        "The old crane stands idle at dawn. Photograph: Ann Lee/Northlight",
        "The old crane stands idle at dawn. (Northlight Photo/Ann Lee)",
        "READ MORE: Why the harbour needs a larger crane.",
        "RELATED - Why the harbour needs a larger crane.",
        "QUESTION: What will the crane cost. And who pays?",
        "Want the harbour news first? Sign up for our newsletter.",
        "Support local journalism by becoming a member today.",
        "We use cookies on this site. By continuing you agree to our terms.",
        "This live blog has now closed.",
        "© 2031 The Fennow Post. All rights reserved.",
        "Why does the harbour need a crane?",
        "Warning: This story contains details that some readers may find distressing.",
        "This article was amended on 3 March 2031 to correct a figure.",
        "I'm handing over to my colleague Bo Chan now.",
        "The table below shows the cost of each crane.",
        "The Post has contacted the port for comment.",
        "If you are struggling, call the helpline on 116 123.",
        "Ann Lee (left) and Bo Chan stand under the old crane.",
        "Marl Town (4-4-2): Berg; Chan, Day, Eze; Gray, Hill (Ito 60), Kay; Lee.",
        "The post Crane to go appeared first on Fennow Post.",
        "We and our 842 partners store information on your device.",
    ],
    "nl": [
        "Een grotere kraan voor de haven",
        "Door Jan de Vries",
        "Laatst bijgewerkt op 12 juni 2031 om 08.15 uur.",
        "De oude kraan staat stil in de haven. Beeld Noorderlicht",
        "De oude kraan staat stil in de haven. © Noorderlicht",
        "Lees ook: Waarom de haven een grotere kraan nodig heeft.",
        "LEES OOK - Waarom de haven een grotere kraan nodig heeft.",
        "Niets missen uit de haven? Schrijf je in voor de nieuwsbrief.",
        "Krijg onbeperkt toegang voor 1 euro per week.",
        "Om deze video te bekijken moet je cookies accepteren.",
        "We sluiten dit liveblog. Bedankt voor het volgen.",
        "Vraag: Waarom moet de kraan weg?",
        "In de video hieronder zie je hoe de kraan valt.",
        "De opening is vanaf 20.00 uur live te volgen op Wierdam TV.",
        "Correctie (3 maart 2031): in dit stuk stond een verkeerd bedrag.",
        "Jan Smit is verslaggever bij de Bode en schrijft over havens.",
        "Els Kok (links) en Jan Smit staan onder de oude kraan.",
        "Doelpunten: 1-0 Smit (12), 2-0 Kok (67).",
    ],
    "de": [
        "Ein größerer Kran für den Hafen",
        "Von unserer Redakteurin Anna Weber.",
        "Stand: 12.06.2031, 08:15 Uhr.",
        "Der alte Kran steht still im Hafen. Foto: Anna Weber",
        "Lesen Sie auch: Warum der Hafen einen Kran braucht.",
        "Mit einem Plus-Abo lesen Sie alle Artikel.",
        "Wir verwenden Cookies, um Inhalte zu personalisieren.",
        "Der Liveticker ist beendet. Vielen Dank für Ihr Interesse.",
        "+++ Der Hafen bekommt einen Kran. +++",
        "Das Gespräch führte Anna Weber.",
        "Hinweis der Redaktion: Der Text wurde nachträglich geändert.",
        "Alle Zahlen zum Kran finden Sie hier.",
        "Uwe Maier (l.) und Jo Kurz (r.) stehen unter dem Kran.",
        "Tore: 1:0 Weber (12.), 2:0 Kurz (67.), 2:1 Hale (88.).",
    ],
}
PROSE = {
    "en": [
        "Harbour Workers Union (HWU) - Marl's largest union - has called a strike.",
        "Ann Lee (March 3, 1950 - June 2, 2031) Marl mourns its first harbour master.",
        "Closed March 3: Marl lock will shut to all ships.",
        "March 12 Strike: No ferries will sail from Marl.",
        "Fennow (FNW) -8.12% will close its yard in Marl.",
        "Rep. Bo Chan (R-PA) — Marl's youngest voice — has resigned.",
        "9 December 2009: The port orders its first crane.",
        "On March 3 - Marl Day - the lock will stay shut.",
        "By Monday, the crane had gone from the quay.",
        "The regulator fined the port for placing cookies without consent.",
        "The club lost half of its newsletter subscribers in a year.",
        '"Please subscribe to our newsletter," the mayor told the crowd.',
        "By our count, the port has lost twelve ships since May.",
        "U.S.-China talks on shipping fees ended on Monday.",
        "Prices fell below the level of last spring.",
        "Published figures show that 12 ships called in June.",
        "Hale - the oldest skipper in town - has asked for one since 1990.",
    ],
    "nl": [
        "In het kort geding eist de buurt dat de brug openblijft.",
        "Door de storm viel de oude kraan om.",
        "De haven kreeg een boete voor het plaatsen van cookies.",
        "‘Lees onze nieuwsbrief maar’, zei de wethouder.",
        '"Kijk verder dan de kade", zegt de wethouder.',
        "De getroffen havens zijn: Wierdam, Brakelzand, Lindewaard en Hoogezwaag.",
    ],
    "de": [
        "Von Montag an gilt im Hafen Tempo 30.",
        "Das Abo für die Fähre wird im Mai teurer.",
        "Anna Weber (SPD) lobte den Plan im Rat.",
        "15.20 Uhr war es, als der Kran umfiel.",
    ],
}
OPENERS = {
    "en": [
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
@each(FURNITURE)
def test_furniture_is_never_pickable(language, text, format_):
    first, second = STORIES[language]
    assert pickable(read(written_as(format_, first, text, second), language, format_)) == [first, second]


@each(PROSE)
def test_prose_that_resembles_furniture_stays(language, text):
    assert pickable(read(written_as("text", text, *STORIES[language]), language)) == [text, *STORIES[language]]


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


def test_a_source_in_brackets_does_not_take_its_paragraph_along():
    assert pickable(read(f"{STORIES['en'][0]} (Source: Northlight)")) == [STORIES["en"][0]]


@pytest.mark.parametrize("tag", [" (tnd/red)", " (ANP)", " dpa", " afp/red", "/abc/DP/zb"])
def test_an_agency_tag_is_trimmed_off_the_last_sentence(tag):
    assert pickable(read(" ".join(STORIES["de"]) + tag, "de")) == list(STORIES["de"])


def test_a_second_copy_goes_and_a_recurring_notice_goes_altogether():
    first, second = STORIES["en"]
    notice = "The Fennow Post is owned by its readers."
    assert pickable(read(written_as("text", notice, first, notice, second, notice, first))) == [first, second]


def test_an_article_pasted_three_times_keeps_one_copy():
    assert pickable(read(written_as("text", *STORIES["en"] * 3))) == list(STORIES["en"])


def test_one_long_paragraph_may_lack_its_stop_but_several_stood_under_pictures():
    line = "The crane at the {} end of the old harbour lifts a crate of fish from the deck of a trawler early on Monday"
    prose = [f"Trawler number {number} came home on Monday." for number in range(5)]
    north, south = line.format("north"), line.format("south")
    assert pickable(read(written_as("text", *prose, north))) == [*prose, north]
    assert pickable(read(written_as("text", *prose, north, south))) == prose


def test_the_title_repeated_in_the_body_is_not_pickable():
    title = "Harbour gets its crane at last!"
    assert pickable(read(written_as("text", title, *STORIES["en"]), title=title)) == list(STORIES["en"])


def test_an_operators_pattern_excludes_what_it_matches():
    document = prepare(Article("a", " ".join(STORIES["en"])), [re.compile("^Shipping firms")])
    assert [sentence.excluded for sentence in document.sentences] == [None, "pattern"]


def test_a_flash_without_a_stop_is_let_back_in_and_flagged():
    document = read("Tunnel closed after crash")
    assert (pickable(document), document.flags) == (["Tunnel closed after crash"], ("no_full_sentence",))


@pytest.mark.parametrize("body", ["", "12 345", "<h1>Only a heading here.</h1>", "Sign up for our newsletter."])
def test_a_body_without_prose_has_nothing_pickable(body):
    assert pickable(read(body)) == []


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


@pytest.mark.parametrize(
    "credit", ["PHOTO | ANN LEE | FNN", "| Photo Credit: Ann Lee", "(Fennow News: Ann Lee)", "© FNN Foto: Ann Lee"]
)
def test_a_credit_takes_its_photos_text_along(credit):
    body = written_as("text", f"Skippers wait at the old lock on Tuesday. {credit}", *STORIES["en"])
    assert pickable(read(body)) == list(STORIES["en"])


@pytest.mark.parametrize("credit", ["© 2031 Fennow Post", "Photo: Northlight", "Read more »"])
def test_what_closes_a_brief_does_not_take_the_brief_along(credit):
    assert pickable(read(" ".join([*STORIES["en"], credit]))) == list(STORIES["en"])


@pytest.mark.parametrize(
    ("language", "photo_text", "credit"),
    [
        ("en", "Skippers wait at the old lock on Tuesday.", "Credit: Northlight"),
        ("nl", "Schippers bij de oude sluis van Wierdam.", "Beeld ANP"),
    ],
)
def test_a_credit_on_a_line_of_its_own_takes_a_photos_text_but_no_lead(language, photo_text, credit):
    first, second = STORIES[language]
    assert pickable(read(written_as("text", photo_text, credit, first, second), language)) == [first, second]
    lead = {"en": first, "nl": "Wierdam heeft een nieuwe kraan gekocht."}[language]
    assert pickable(read(written_as("text", lead, credit, second), language)) == [lead, second]


@pytest.mark.parametrize(
    "photo_text", ["The crane at dawn. (AP Photo/Ann Lee)", "The crane at dawn (Image: Marl Post)"]
)
def test_a_photos_text_that_runs_into_the_lead_does_not_take_the_lead_along(photo_text):
    first, second = STORIES["en"]
    assert pickable(read(f"{photo_text} {first}\n\n{second}")) == [first, second]


@pytest.mark.parametrize("credit", ["(Photo: Ann Lee)", "The crane at dawn (Image: Marl Post)"])
def test_a_credit_inside_a_paragraph_does_not_take_the_lead_before_it_along(credit):
    first, second = STORIES["en"]
    assert pickable(read(f"{first} {credit} {second}")) == [first, second]

import re

import pytest

from summarizers import Article
from summarizers.text.prepare import prepare
from tests.summarizers.text.reading import (
    FORMATS,
    STORIES,
    each,
    pickable,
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
        "Fennow (FNW) will close its yard in Marl.",
        "Among the losers were Fennow AG, -1.45%, and the yard in Marl.",
        "CLOSE TO 500 people were brought off the island on Monday.",
        "For more people to download the ferry app, the port must improve it.",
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


@pytest.mark.parametrize("format_", FORMATS)
@each(FURNITURE)
def test_furniture_is_never_pickable(language, text, format_):
    first, second = STORIES[language]
    assert pickable(read(written_as(format_, first, text, second), language, format_)) == [first, second]


@each(PROSE)
def test_prose_that_resembles_furniture_stays(language, text):
    assert pickable(read(written_as("text", text, *STORIES[language]), language)) == [text, *STORIES[language]]


def test_a_source_in_brackets_does_not_take_its_paragraph_along():
    assert pickable(read(f"{STORIES['en'][0]} (Source: Northlight)")) == [STORIES["en"][0]]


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

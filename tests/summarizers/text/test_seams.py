import pytest

from summarizers import Article
from summarizers.text.prepare import prepare

TITLE = "Harbour opens its new lock | Marl Post"

# A bar marks each boundary.
TEXTS = [
    ("de", "Von Ina Marl| Der Hafen hat einen Kran bestellt."),
    ("fr", "Par Léa Marl -| Le port fermera trois mois à partir de lundi."),
    ("en", "By Ann Lee| MAYOR Bo Chan has ordered a new crane for the quay."),
    ("en", "By Ann Lee - Transport Correspondent"),
    ("en", "ANN LEE|The ferry sails again from May.| Higher fares|The crossing will cost three euros."),
    ("es", "Valcor, 1964|El primer ferry llegó a la isla en junio."),
    ("de", "Neuer Kran für Wessel|Der Hafen hat einen Kran bestellt."),
    ("fr", "Une grue pour Valcreux|Le port a commandé une grue."),
    ("nl", "Nieuwe kraan|Het havenbedrijf koopt een kraan."),
    ("en", "Harbour opens its new lock| The first ship passed through at noon."),
    ("en", "The port has ordered the Model X.|The crane arrives in May."),
    ("es", "El puerto cierra el lunes .|Las navieras protestan."),
    ("es", "Una grúa para Valcor|Desde el lunes, el puerto carga dos barcos a la vez."),
    ("es", "«La última travesía»|Con ese viaje se despidió el ferry de la isla."),
    ("es", "Un muelle más largo|A partir de mayo atracarán allí los cruceros."),
    ("fr", "Un quai plus long|Dans le port, les travaux ont commencé."),
    ("en", "ANN LEE|When the ferry sails again, fares will rise."),
    ("en", "By Ann Lee| The ferry sails again from May."),
    ("de", "von Ina Marl| Am Dienstag fährt die Fähre wieder."),
    ("en", "By Ann La Rue's count, the ferry has lost half its passengers."),
    ("en", "The port sells tickets on HopOn and moors ships through DockUp, its own app."),
    ("en", "The navy has moved its ICBMs, and the port its HGVs, to the north quay."),
    ("de", "Ina Marl sagte: »Der Hafen braucht einen Kran.«"),
    ("en", "The port told LinkedIn users that its sortBy function had failed."),
    ("en", "Harbour opens its new lock to The Marl Belle and other ships."),
    ("nl", "De kraan is van schipper J.De Wit uit Wierdam."),
]


@pytest.mark.parametrize(("language", "marked"), TEXTS)
def test_text_that_has_run_together_is_parted_and_names_are_not(language, marked):
    document = prepare(Article("a", marked.replace("|", ""), TITLE, language=language))
    assert [sentence.text for sentence in document.sentences] == [part.strip() for part in marked.split("|")]


def test_the_heading_before_a_seam_may_not_be_picked():
    document = prepare(Article("a", "ANN LEEThe ferry sails again from May.", language="en"))
    assert document.candidates == [1]

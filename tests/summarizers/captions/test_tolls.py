"""A death toll that the headline has overtaken."""

import pytest

from summarizers import Article
from summarizers.captions.tolls import has_lower_toll
from tests.summarizers.samples import summarizer
from tests.summarizers.text.reading import read


@pytest.mark.parametrize(
    ("language", "title", "sentence", "is_lower"),
    [
        ("en", "Death toll rises to 7 in Marl fire", "At least three people have been killed in Marl.", True),
        ("en", "Twelve dead after ferry sinks", "A ferry sank off Marl on Monday, killing 9 people.", True),
        ("en", "Quake kills 1,200", "The quake has left at least 950 dead in Marl.", True),
        ("en", "Quake kills 950", "The quake has left at least 1,200 dead in Marl.", False),
        ("en", "Death toll rises to 7 in Marl fire", "Seven people have been killed in Marl.", False),
        ("en", "Death toll rises to 7 in Marl fire", "Two more bodies took the toll in Marl to seven.", False),
        ("en", "7 dead in Marl fire", "Five died in the fire in Marl, and two died in hospital.", False),
        ("en", "38 killed in Marl fire", "Thirty-eight people were killed in a fire in Marl.", False),
        ("en", "Nine killed, 40 feared dead", "Nine people were killed in a fire in Marl.", False),
        ("en", "Crash kills 19-year-old", "A crash in Marl has left one dead and two hurt.", False),
        ("en", "Fire in Marl injures 30", "Three people were killed in a fire in Marl.", False),
        ("en", "Five killed in raid", "A raid has killed three soldiers and two civilians.", False),
        ("en", "Quake kills 1,234", "The quake has killed more than 1,200 people in Marl.", False),
        ("en", "Girl aged 12 killed in crash", "One person was killed in a crash in Marl.", False),
        ("en", "Ferry toll rises to 14", "Nine people, among them children, have died off Marl.", True),
        ("en", "14 workers killed in blast", "Nine workers were killed in a blast in Marl.", True),
        ("de", "14 Tote in Wessel", "Neun Menschen sind am Montag in Wessel ums Leben gekommen.", True),
        ("es", "45 muertos en Valcor", "Cuarenta y cinco personas han muerto en Valcor.", False),
        ("nl", "Dodental na brand stijgt naar zeven", "Bij een brand in Wierdam vielen drie doden.", True),
        ("de", "Zahl der Toten steigt auf 14", "Bei einem Brand in Wessel starben neun Menschen.", True),
        ("fr", "Incendie de Valcreux : sept morts", "Un incendie a fait trois morts à Valcreux.", True),
        ("es", "Suben a siete los muertos en Valcor", "Un incendio deja tres muertos en Valcor.", True),
    ],
)
def test_a_lower_toll_is_found(language, title, sentence, is_lower):
    assert has_lower_toll(read(sentence, language, title=title), 0) == is_lower


@pytest.mark.parametrize(("toll", "flags"), [("Three", ()), ("Seven", ("caption_in_doubt",))])
def test_an_old_toll_goes_to_review(toll, flags):
    lead = "At least three people have been killed in a fire at a hotel in Marl, police said on Monday."
    [summary] = summarizer("rnn").summarize([Article("a", lead, f"{toll} dead in Marl hotel fire", language="en")])
    assert (summary.caption.text, summary.caption.review, summary.caption.flags) == (lead, bool(flags), flags)

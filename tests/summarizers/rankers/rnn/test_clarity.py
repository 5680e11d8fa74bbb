"""What would mislead in a list of highlights."""

import numpy as np
import pytest

from summarizers import Article
from summarizers.highlights import fill
from summarizers.rankers.rnn.clarity import sentence_needed, unfit_test
from summarizers.rankers.rnn.selector import best_set
from summarizers.scoring import Budget
from tests.summarizers.rankers.rnn.test_first_highlight import OPENING, document
from tests.summarizers.rankers.rnn.test_selector import MANY, forecast
from tests.summarizers.samples import summarizer

CLOSING = "Work on a tunnel starts next spring."


def marked_unfit(shown):
    is_unfit = unfit_test(shown)
    return [shown.sentences[index].text for index in shown.candidates if is_unfit(index)]


@pytest.mark.parametrize(
    ("language", "paragraphs"),
    [
        ("en", "{“We have waited far too long.} {The crane will come in May,” said Ina Marl.}"),
        ("en", "Ina Marl was glad about the order. {“The crane is the best in the country.”}"),
        ("en", "“The crane is the best in the country,” said Ina Marl."),
        ("en", "The harbour board wrote in a statement:|{The old crane was never a danger to anyone.}"),
        ("en", "{The vote on the crane was rigged.} {Nobody can deny that now.}|— Ina Marl (@inamarl) May 3, 2031"),
        ("en", "Who will pay for the new crane? {…and the harbour board has no money left.}"),
        ("en", "{The crane stands idle on the north quay.} Ann Lee, FENNOW POST"),
        ("en", "{Storms closed the harbour on Monday.} {Ships had to wait outside.} (Nov. 29) AP"),
        ("en", "The film “North Quay” opens in May (and runs until June)."),
        ("en", "The harbour board has no money left. Advertisement"),
        ("en", "Marl has won the harbour prize.|So happy today — Ina Marl (@inamarl) May 3, 2031"),
        ("es", "{La votación de la grúa fue un fraude.}|— Ina Marl (@inamarl) 3 de mayo de 2031"),
        ("de", "{„Wir haben viel zu lange gewartet.} {Der Kran kommt im Mai“, sagte Ina Marl.}"),
        ("fr", "{« Nous avons trop attendu cette grue.} {Le port va enfin revivre », a dit Ina Marl.}"),
        ("es", "{«Hemos esperado demasiado tiempo.} {La grúa llegará en mayo», dijo Ina Marl.}"),
        ("nl", "{“We hebben veel te lang gewacht.} {De kraan komt in mei”, zegt Ina Marl.}"),
    ],
)
def test_what_is_unfit(language, paragraphs):
    expected = [part.partition("}")[0] for part in paragraphs.split("{")[1:]]
    plain = paragraphs.replace("{", "").replace("}", "").split("|")
    found = marked_unfit(document(OPENING, *plain, CLOSING, language=language))
    assert [text for text in found if not text.endswith(":")] == expected


@pytest.mark.parametrize("lead", ["bp has bought the harbour of Marl.", "Marl has sold its harbour. Fennow Post"])
def test_the_first_sentence_may_have_any_form_and_the_last_paragraph_may_be_signed(lead):
    assert marked_unfit(document(lead, f"{CLOSING} Ann Lee")) == []


@pytest.mark.parametrize(
    ("language", "sentence", "points"),
    [
        ("en", "She left the council in May.", True),
        ("en", "But she left the council in May.", True),
        ("en", "Her brother left the council in May.", True),
        ("en", "That is because the lock was shut.", True),
        ("en", "At least, that is how the crews see it.", True),
        ("en", "A new crane would be the better choice, he said.", True),
        ("en", "But the council left the plan alone.", False),
        ("en", "We print the new timetable on Friday.", False),
        ("en", "Ina Marl said that she would leave in May.", False),
        ("fr", "Arrivé sur le quai, ce dernier a appelé la police.", True),
        ("es", "Lo sugiere un informe del puerto.", True),
    ],
)
def test_what_points_at_the_sentence_before(language, sentence, points):
    assert sentence_needed(document(OPENING, sentence, language=language), 1) == (0 if points else None)


def test_a_question_needs_the_sentence_after_it():
    assert sentence_needed(document(OPENING, "Who will pay for the new crane?", CLOSING), 1) == 2


def highlights(shown, worth, budget):
    chances = {word: [chance, 0, 0] for words, chance in zip(shown.words, worth, strict=True) for word in words}
    scored = forecast(shown, chances, np.array(worth) / sum(worth))
    return sorted(fill(shown, best_set(shown, scored, budget), budget))


@pytest.mark.parametrize("budget", [Budget(MANY, 2), Budget(12, MANY)])
def test_a_pronoun_does_not_follow_a_highlight_about_someone_else(budget):
    story = ["Mayor Ada Brandt opened the bridge on Monday.", "Councillor Ina Marl stayed at home all day."]
    for subject, expected in [("She", [0, 3]), ("Everyone", [0, 2])]:
        shown = document(
            *story, f"{subject} called it too dear for words.", "Tunnel work starts next spring, builders hope."
        )
        assert highlights(shown, [0.9, 0.01, 0.31, 0.3], budget) == expected


@pytest.mark.parametrize("halves", [2, 12])
def test_unfit_sentences_come_last_even_if_they_fill_the_shortlist(halves):
    speech = " ".join(f"Crane{n} lifts boat{n} onto quay{n} daily." for n in range(halves))
    shown = document(OPENING, f"“{speech}”", CLOSING)
    worth = [0.1, *[0.9] * halves, 0.1]
    assert highlights(shown, worth, Budget(MANY, 2)) == [0, halves + 1]
    assert len(highlights(shown, worth, Budget(MANY, 3))) == 3


def test_the_default_method_shows_no_half_of_a_quotation():
    quotation = "“Marl has bought a crane for its harbour. The crane will lift ferries in Marl harbour,” said Ina Marl."
    article = Article("a", f"{quotation}\n\n{CLOSING}", "Marl buys a harbour crane", language="en")
    [summary] = summarizer("rnn").summarize([article])
    assert [highlight.text for highlight in summary.highlights] == [CLOSING]

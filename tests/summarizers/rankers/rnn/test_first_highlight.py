import numpy as np
import pytest

from summarizers import Article, Summarizer
from summarizers.highlights import fill
from summarizers.rankers.rnn.first_highlight import dangles, with_clear_first
from summarizers.rankers.rnn.selector import best_set
from summarizers.scoring import Budget
from summarizers.text.prepare import prepare
from tests.summarizers.rankers.rnn.test_selector import MANY, forecast

OPENING = "Morning fog covered the town."


def document(*sentences, language="en"):
    return prepare(Article("a", "\n\n".join(sentences), format="text", language=language))


def highlights(shown, order, budget):
    return sorted(fill(shown, with_clear_first(shown, order, budget), budget))


@pytest.mark.parametrize(
    ("language", "sentence", "later", "as_opening"),
    [
        ("en", "She left the council in May.", True, True),
        ("en", "She’s leaving the council in May.", True, True),
        ("en", "But the council left the plan alone.", True, True),
        ("en", "“He left the council in May,” the mayor said.", True, True),
        ("en", "It has been a wet spring in Marlow Quay.", True, False),
        ("en", "I left the council in May.", True, False),
        ("en", "So-called ghost ferries left the quay in May.", False, False),
        ("en", "IT workers at the port went on strike in May.", False, False),
        ("en", "SHE left the council in May.", True, True),
        ("en", "Twenty-two years later the crane fell.", True, False),
        ("en", "Butter prices rose again in May.", False, False),
        ("nl", "Maar de raad stemde tegen het plan.", True, True),
        ("de", "Er verließ den Stadtrat im Mai.", True, True),
        ("fr", "Mais le conseil a rejeté le projet.", True, True),
        ("es", "Pero el consejo rechazó el plan.", True, True),
    ],
)
def test_what_dangles_later_on_and_as_the_articles_opening(language, sentence, later, as_opening):
    assert dangles(document(OPENING, sentence, language=language), 1) == later
    assert dangles(document(sentence, OPENING, language=language), 0) == as_opening


STORY = (
    "Mayor Ada Brandt opened the bridge on Monday.",
    "She promised cheaper tickets for every ferry.",
    "But two councillors called that too costly.",
    "Work on a tunnel starts next spring.",
)


@pytest.mark.parametrize(
    ("order", "count", "expected"),
    [
        ([1, 0, 2, 3], 2, [0, 1]),
        ([1, 2, 0, 3], 2, [0, 1]),
        ([1, 2, 0, 3], 1, [0]),
        ([1, 3, 2, 0], 2, [0, 3]),
    ],
)
def test_a_dangling_sentence_is_a_highlight_only_after_another(order, count, expected):
    assert highlights(document(*STORY), order, Budget(MANY, count)) == expected


def test_the_rule_holds_when_the_clear_sentence_would_be_dropped_as_a_repeat():
    shown = document(STORY[0], "But mayor Ada Brandt opened the bridge on Monday.", STORY[2], STORY[3])
    assert fill(shown, [1, 0, 2, 3], Budget(MANY, 2)) == [1, 2]
    assert highlights(shown, [1, 0, 2, 3], Budget(MANY, 2)) == [0, 2]


def test_an_article_in_which_every_sentence_dangles_still_gets_highlights():
    assert highlights(document(*STORY[1:3]), [1, 0], Budget(MANY, 1)) == [1]


def test_the_next_best_set_takes_the_place_of_one_that_opens_badly():
    shown = document(*STORY)
    worth = [0.1, 0.9, 0.8, 0.3]
    chances = {word: [chance, 0, 0] for words, chance in zip(shown.words, worth, strict=True) for word in words}
    scored = forecast(shown, chances, np.array(worth) / sum(worth))
    assert best_set(shown, scored, Budget(MANY, 1))[0] == 3
    assert best_set(shown, scored, Budget(MANY, 2))[:2] == [1, 0]


@pytest.mark.parametrize("words", [None, 5, 15])
def test_only_the_default_method_follows_the_rule(words):
    article = Article("a", " ".join([STORY[1], STORY[0], *STORY[2:]]), language="en")
    ours, lead = (
        Summarizer(name, device="cpu", highlight_words=words).summarize([article])[0] for name in ("rnn", "lead")
    )
    assert ours.highlights[0].text in (STORY[0], STORY[3])
    assert lead.highlights[0].text == STORY[1]

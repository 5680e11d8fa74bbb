import random
from collections import Counter
from itertools import chain, combinations

import numpy as np
import pytest

from summarizers import Article, Summarizer
from summarizers.rankers.rnn.forecast import forecasts
from summarizers.rankers.rnn.index import index
from summarizers.rankers.rnn.risks import expected_faults
from summarizers.rankers.rnn.selector import best_set, best_set_first
from summarizers.rankers.rnn.sentence_sets import SHORTLIST
from summarizers.rankers.rnn.vocabulary import Vocabulary
from summarizers.scoring import Budget, Scored
from summarizers.text.prepare import prepare
from summarizers.text.words import words
from tests.stories import stories

MANY = 10**6


def forecast(document, chances, scores):
    batch = index([document], Vocabulary({}, np.ones(1)))
    uses = np.zeros((len(batch.words.row), 3))
    uses[batch.tokens] = [chances[word] for word in chain.from_iterable(document.words)]
    return Scored(np.array(scores), *forecasts(batch, np.array(scores), uses))


def test_a_sentence_that_says_the_same_again_gives_way_to_one_that_adds():
    body = "The ferry sank near Wierdam. Near Wierdam a ferry went down. Divers rescued all eleven passengers."
    document = prepare(Article("a", body, language="en"))
    likely = {"ferry", "wierdam", "near", "rescued", "passengers"}
    chances = {word: [0.9 * (word in likely), 0, 0] for word in chain.from_iterable(document.words)}
    assert best_set(document, forecast(document, chances, [0.4, 0.35, 0.25]), Budget(MANY, 2)) == [0, 2, 1]


@pytest.mark.parametrize("budget", [Budget(MANY, 3), Budget(12, MANY), Budget(25, MANY)])
@pytest.mark.parametrize("seed", range(5))
def test_the_set_is_the_one_that_plain_counting_finds(seed, budget):
    chance = random.Random(seed)
    stock = words("ferry bridge storm mayor harbour vote flood school train court plan repair")
    lines = [" ".join(chance.sample(stock, k=chance.randint(5, 11))).capitalize() + "." for _ in range(SHORTLIST)]
    document = prepare(Article("a", "\n\n".join(lines), format="text", language="en"))
    assert len(document.candidates) == SHORTLIST
    chances = {word: sorted((chance.random() for _ in range(3)), reverse=True) for word in stock}

    def allowed(chosen):
        lengths = [len(document.words[i]) for i in chosen]
        return len(chosen) == budget.sentences or sum(lengths[:-1]) < budget.words <= sum(lengths)

    def value(chosen):
        read = Counter([word for i in chosen for word in document.words[i]][: budget.words])
        rouge = 2 * sum(sum(chances[word][:times]) for word, times in read.items()) / (read.total() + 40)
        [faults] = expected_faults(document, chosen, np.ones((1, len(chosen))))
        return rouge - 0.15 * faults if budget.words == MANY else rouge

    sets = [chosen for size in range(1, 9) for chosen in combinations(range(SHORTLIST), size) if allowed(chosen)]
    order = best_set_first(document, forecast(document, chances, [1 / SHORTLIST] * SHORTLIST), budget, lambda _: False)
    picked = next(tuple(order[:size]) for size in range(1, 9) if allowed(order[:size]))
    assert value(picked) == pytest.approx(max(map(value, sets)))


@pytest.mark.parametrize("wanted", [1, 20, 50, 200])
def test_highlights_stop_as_soon_as_the_best_of_them_reach_the_words(wanted):
    articles = [story for story in stories(40) if len(story.body.split()) > 400]
    for summary in Summarizer("rnn", highlight_words=wanted).summarize(articles):
        least = min(highlight.score for highlight in summary.highlights)
        total = sum(len(highlight.text.split()) for highlight in summary.highlights)
        last = max(len(highlight.text.split()) for highlight in summary.highlights if highlight.score == least)
        assert total - last < wanted <= total

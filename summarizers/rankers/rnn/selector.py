"""The selector of the default method: of the few best sentences, the set that covers most of the expected summary."""

from functools import cache

import numpy as np

from summarizers.document import Document
from summarizers.rankers.rnn.forecast import SETS, SHORTLIST, Forecast, members
from summarizers.scoring import Budget, Floats, Ints, Scored

_SUMMARY_WORDS = 40
_SCORE_WEIGHT = 0.02
_MOST_TOKENS = 1000
_WITHOUT_WORST = np.array([number & (2 ** number.bit_length() - 1) // 2 for number in range(SETS)])


def best_set(document: Document, scored: Scored, budget: Budget) -> list[int]:
    """Tries each set of shortlisted sentences that, taken best first, just reaches the budget.

    A set's value is the ROUGE-1 that it is expected to get, with a little extra for high scores. So it passes
    over a good sentence that mostly says what another one does, or that spends the budget on little.
    """
    forecast: Forecast = scored.evidence
    shortlist = forecast.order[:SHORTLIST]
    texts = [document.sentences[index].text for index in shortlist]
    by_words = sum(map(len, texts)) >= budget.words  # Otherwise the words cannot run out, and need no counting.
    lengths = np.array([text.count(" ") + 1 for text in texts] if by_words else forecast.counts, np.float64)
    sets, chosen = _just_reaching(lengths, budget) if by_words else _of_size(len(shortlist), budget.sentences)
    if len(sets) < 2:
        return forecast.order

    if by_words and len(forecast.tokens) <= _MOST_TOKENS:
        # A reader stops at the budget, in article order; what lies past it earns nothing.
        places = np.array(shortlist)
        before = (chosen * lengths) @ (places[:, None] < places)
        shared, size = _word_by_word(forecast, chosen * (budget.words - before) / lengths)
    else:
        shared, size = forecast.shared[sets], chosen @ forecast.counts
    trust = chosen @ (lengths * np.log(scored.scores[shortlist] + 1e-9)) / (chosen @ lengths)
    value = 2 * shared / (size + _SUMMARY_WORDS) + _SCORE_WEIGHT * trust
    best = int(sets[value.round(9).argmax()])
    first = [index for rank, index in enumerate(shortlist) if best >> rank & 1]
    return first + [index for index in shortlist if index not in first] + forecast.order[SHORTLIST:]


@cache
def _of_size(shortlisted: int, size: int) -> tuple[Ints, Floats]:
    every = members()[: 2**shortlisted, :shortlisted]
    sets = (every.sum(axis=1) == size).nonzero()[0]
    return sets, every[sets]


def _just_reaching(lengths: Floats, budget: Budget) -> tuple[Ints, Floats]:
    every = members()[: 2 ** len(lengths), : len(lengths)]
    reaches = (every @ lengths >= budget.words) | (every.sum(axis=1) >= budget.sentences)
    sets = (reaches & ~reaches[_WITHOUT_WORST[: len(every)]]).nonzero()[0]
    return sets, every[sets]


def _word_by_word(forecast: Forecast, read: Floats) -> tuple[Floats, Floats]:
    """Each set's shared words and all its words. `read` has a row for each, with how much of each sentence is read."""
    counts = forecast.counts
    owners = np.arange(len(counts)).repeat(counts)
    to_go = counts.cumsum()[owners] - np.arange(len(owners))
    is_read = read.take(owners, axis=1) > 1 - (to_go - 0.5) / counts[owners]
    words, which = np.unique(forecast.tokens, return_inverse=True)
    is_word = np.zeros((len(which), len(words)), np.float32)
    is_word[np.arange(len(which)), which] = 1
    times = is_read.astype(np.float32) @ is_word
    chances = enumerate(forecast.uses[words].T)
    return np.sum([(times > more_than) @ chance for more_than, chance in chances], axis=0), times.sum(
        axis=1, dtype=float
    )

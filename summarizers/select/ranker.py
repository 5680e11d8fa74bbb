"""The selector of the default method: of the few best sentences, the set that covers most of the expected summary."""

from functools import cache
from typing import NamedTuple

import numpy as np

from summarizers.document import Document
from summarizers.rank.ranker import Forecast
from summarizers.scoring import Budget, Floats, Ints, Scored
from summarizers.select.top import by_score

SHORTLIST = 8
_SUMMARY_WORDS = 40
_SCORE_WEIGHT = 0.005
_MOST_TOKENS = 1000


class _Subsets(NamedTuple):
    members: Floats
    """A row of ones and zeros for each subset."""
    sizes: Floats
    last: Ints


def best_set(document: Document, scored: Scored, budget: Budget) -> list[int]:
    """Tries each set of shortlisted sentences that, taken best first, just reaches the budget.

    A set's value is the ROUGE-1 that it is expected to get, with a little extra for high scores. So it passes
    over a good sentence that mostly says what another one does, or that spends the budget on little.
    """
    order = by_score(document, scored, budget)
    shortlist = order[:SHORTLIST]
    lengths = np.array([document.sentences[index].text.count(" ") + 1 for index in shortlist], np.float32)
    subsets = _subsets(len(shortlist))
    totals = subsets.members @ lengths
    reaches = (totals >= budget.words) | (subsets.sizes == budget.sentences)
    needs_all = (totals - lengths[subsets.last] < budget.words) & (subsets.sizes <= budget.sentences)
    sets = subsets.members[reaches & needs_all]
    if len(sets) < 2 or sum(len(document.words[index]) for index in shortlist) > _MOST_TOKENS:
        return order

    sizes = sets * lengths
    trust = sizes @ np.log(scored.scores[shortlist] + 1e-9) / sizes.sum(axis=1)
    if totals[-1] > budget.words:
        # A reader stops at the budget, in article order; what lies past it earns nothing.
        places = np.array(shortlist)
        sets_read = np.clip(budget.words - sizes @ (places[:, None] < places), 0, sizes) / lengths
    else:
        sets_read = sets
    value = _expected_rouge(scored.evidence, shortlist, sets_read) + _SCORE_WEIGHT * trust
    best = [index for index, chosen in zip(shortlist, sets[value.round(9).argmax()].tolist(), strict=True) if chosen]
    return best + [index for index in order if index not in best]


@cache
def _subsets(size: int) -> _Subsets:
    members = (np.arange(1, 2**size)[:, None] >> np.arange(size) & 1).astype(np.float32)
    return _Subsets(members, members.sum(axis=1), (members * np.arange(size)).argmax(axis=1))


def _expected_rouge(forecast: Forecast, shortlist: list[int], read: Floats) -> Floats:
    """`read` has a row for each set, with the share of each shortlisted sentence that is read."""
    counts = forecast.article.sentences[:, 0]
    ends, counts = counts.cumsum()[shortlist], counts[shortlist]
    owners = np.arange(len(shortlist)).repeat(counts)
    to_go = counts.cumsum()[owners] - np.arange(len(owners))
    tokens = forecast.article.tokens[ends[owners] - to_go]
    is_read = read.take(owners, axis=1) > 1 - (to_go - 0.5) / counts[owners]

    words = np.bincount(tokens).nonzero()[0]
    which_word = np.zeros((len(tokens), len(words)), np.float32)
    which_word[np.arange(len(tokens)), words.searchsorted(tokens)] = 1
    uses = is_read.astype(np.float32) @ which_word
    overlap = sum((uses > times) @ chances for times, chances in enumerate(forecast.uses[words].T))
    rouge: Floats = 2 * overlap / (uses.sum(axis=1) + _SUMMARY_WORDS)
    return rouge

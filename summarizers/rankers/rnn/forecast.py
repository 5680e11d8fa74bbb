"""From the default ranker's forecast of a summary's words to what each set of the best sentences would share with it.

A set of shortlisted sentences is a number whose bit `i` stands for the `i`-th best. So is the list of those that
hold a word, which lets one matrix product value every set of every article.
"""

from functools import cache
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np

from summarizers.rankers.rnn.index import Indexed, starts
from summarizers.scoring import Floats, Ints

SHORTLIST = 8
SETS = 2**SHORTLIST


class Forecast(NamedTuple):
    order: list[int]
    """The candidates, best first."""
    shared: Floats
    """For each set of the first `SHORTLIST`, how many words it is expected to share with a summary.

    A word counts once in each sentence.
    """
    counts: Ints
    """How many words each shortlisted sentence has."""
    tokens: Ints
    """The words of the shortlisted sentences, as rows of `uses`."""
    uses: Floats


@cache
def members() -> Floats:
    """A row of ones and zeros for each set."""
    return (np.arange(SETS)[:, None] >> np.arange(SHORTLIST) & 1).astype(np.float64)


@cache
def _holds(times: int) -> Floats:
    """Whether a set (column) has a word once, twice and so on, by the sentences that hold the word (row)."""
    return np.concatenate([members() @ members().T > more_than for more_than in range(times)]).astype(np.float64)


def forecasts(batch: Indexed, scores: Floats, uses: Floats) -> list[Forecast]:
    """`uses` has, for each distinct word, the chances that a summary uses it at least once, twice and so on."""
    articles, times = len(batch.sizes), uses.shape[1]
    owners = np.arange(articles).repeat(batch.sizes[:, 2])
    lengths, _, indices = batch.sentences[:, :3].T
    order = np.lexsort((-scores.round(9), owners))
    ranks = np.arange(len(owners)) - starts(batch.sizes[:, 2])[owners]
    listed = ranks < SHORTLIST
    shortlist, bits = order[listed], 1 << ranks[listed]

    counts = lengths[shortlist]
    tokens = batch.tokens[np.arange(counts.sum()) + (starts(lengths)[shortlist] - starts(counts)).repeat(counts)]
    holders = np.zeros(len(uses), np.int64)
    np.bitwise_or.at(holders, tokens, bits.repeat(counts))
    words = holders.nonzero()[0]
    cells = np.arange(0, articles * SETS, SETS).repeat(batch.sizes[:, 1])[words] + holders[words]
    chances = [np.bincount(cells, chance, articles * SETS).reshape(articles, SETS) for chance in uses[words].T]
    shared = np.hstack(chances) @ _holds(times)

    orders = _split(indices[order].tolist(), batch.sizes[:, 2])
    each = _split(tokens, np.bincount(owners[listed], counts).astype(int))
    sizes = _split(counts, np.minimum(batch.sizes[:, 2], SHORTLIST))
    return list(map(Forecast, orders, shared, sizes, each, repeat(uses)))


def _split(items: Any, counts: Ints) -> list[Any]:
    return [items[start:end] for start, end in pairwise([0, *counts.cumsum().tolist()])]

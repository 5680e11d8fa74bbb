"""Helpers for groups of unequal size that follow each other in one flat array, as the sentences of a batch do.

`counts` is the size of each group. All examples are for counts [2, 3].
"""

from itertools import pairwise

import numpy as np

from summarizers.scoring import Ints, Numbers


def starts(counts: Ints) -> Ints:
    """Where each group starts: [0, 2]."""
    firsts: Ints = counts.cumsum() - counts
    return firsts


def owners(counts: Ints) -> Ints:
    """The group that each item belongs to: [0, 0, 1, 1, 1]."""
    return np.arange(len(counts)).repeat(counts)


def positions(counts: Ints) -> Ints:
    """Each item's place within its group: [0, 1, 0, 1, 2]."""
    return np.arange(counts.sum()) - starts(counts).repeat(counts)


def slices(counts: Ints) -> list[slice]:
    """The part of the array that each group has: [0:2, 2:5]."""
    return [slice(start, end) for start, end in pairwise([0, *counts.cumsum().tolist()])]


def sum_before(values: Ints, counts: Ints) -> Ints:
    """For each item, the sum of the earlier values in its group. [4, 5, 1, 2, 3] gives [0, 4, 0, 1, 3]."""
    running = starts(values)
    return running - running[starts(counts)].repeat(counts)


def previous(items: Numbers) -> Numbers:
    """For each item the one before it, whatever its group. [4, 5, 1] gives [1, 4, 5]. `np.roll` takes longer."""
    return np.concatenate([items[-1:], items[:-1]])


def following(items: Numbers) -> Numbers:
    """For each item the one after it, whatever its group. [4, 5, 1] gives [5, 1, 4]."""
    return np.concatenate([items[1:], items[:1]])

"""Sets of shortlisted sentences, written as numbers.

The shortlist is an article's eight best sentences. In a set's number, bit `i` stands for the sentence of rank `i`.
So 0b101 is the best sentence together with the third best, and the numbers from 0 to 255 are all possible sets.
"""

from functools import cache

import numpy as np

from summarizers.scoring import Floats, Ints

SHORTLIST = 8
SETS = 2**SHORTLIST


def set_of_one(ranks: Ints) -> Ints:
    """For each rank, the set with only that sentence. Rank 2 gives 0b100."""
    return 1 << ranks


def ranks_in(number: int) -> list[int]:
    """The sentences of a set. 0b101 gives [0, 2]."""
    return [rank for rank in range(SHORTLIST) if number >> rank & 1]


@cache
def members(shortlisted: int = SHORTLIST) -> Floats:
    """A row for each set of that many sentences, with 1 for those in it. Of three, row 0b110 is [0, 1, 1]."""
    return (np.arange(2**shortlisted)[:, None] >> np.arange(shortlisted) & 1).astype(np.float64)


@cache
def without_worst(shortlisted: int) -> Ints:
    """For each set, the same set without its worst sentence. Item 0b1101 is 0b0101."""
    return np.array([sum(2**rank for rank in ranks_in(number)[:-1]) for number in range(2**shortlisted)])

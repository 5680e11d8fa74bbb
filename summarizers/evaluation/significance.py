"""Confidence intervals, and the thesis's tests (de Haas 2017, section 3.3)."""

import numpy as np
from scipy.special import stdtrit

from summarizers.scoring import Floats

PERMUTATIONS = 100_000
ALPHA = 0.05
_SIGNS_AT_ONCE = 2_000_000


def half_width(samples: Floats) -> Floats:
    """Half the width of the 95% Student's t interval for the mean along the first axis. One sample gives NaN."""
    count = len(samples)
    if count < 2:
        return np.full(samples.shape[1:], np.nan)
    widths: Floats = stdtrit(count - 1, 1 - ALPHA / 2) * samples.std(axis=0, ddof=1) / np.sqrt(count)
    return widths


def permutation_test(differences: Floats, seed: int = 0) -> Floats:
    """For each column of paired differences, the two-sided p-value from flipping their signs at random.

    `scipy.stats.permutation_test` does the same test, but it copies all the data for each permutation. That takes
    about twenty times as long as the matrix product here, and a seed would give other p-values than it does now.
    """
    random = np.random.default_rng(seed)
    observed = np.abs(differences.sum(axis=0)) - 1e-9
    as_extreme = np.zeros(differences.shape[1])
    step = max(1, _SIGNS_AT_ONCE // len(differences))
    for done in range(0, PERMUTATIONS, step):
        signs = 2 * random.integers(2, size=(min(step, PERMUTATIONS - done), len(differences)), dtype=np.int8) - 1
        as_extreme += (np.abs(signs @ differences) >= observed).sum(axis=0)
    return (as_extreme + 1) / (PERMUTATIONS + 1)


def holm(p_values: Floats) -> Floats:
    """Holm's (1979) correction for testing several things at once.

    An adjusted p-value is never below that of a stronger result. So when one test fails, all weaker ones fail too.
    """
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted

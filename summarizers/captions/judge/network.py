"""From a sentence's features and phrases to its two scores, in two steps.

The first step adds up weights. The second is a small network that also sees how the sentence compares with the others
of its article. Every array of scores has two columns of log odds: that an editor lets it pass, and that it is good.
"""

from typing import NamedTuple

import numpy as np

from summarizers import ragged
from summarizers.captions.judge.features import Features
from summarizers.scoring import Floats, Ints

PASSES, GOOD = 0, 1
"""The columns."""

_COMPARED = ("headline_told", "headline_told_by_few", "story_told", "story_introduced", "recurring_share")


class Layer(NamedTuple):
    weights: Floats
    bias: Floats

    def __call__(self, inputs: Floats) -> Floats:
        return inputs @ self.weights + self.bias


class Scale(NamedTuple):
    """Brings features to about the same size."""

    names: list[str]
    mean: Floats
    spread: Floats

    def __call__(self, features: Features) -> Floats:
        return (logarithms(features, self.names) - self.mean) / self.spread


def logarithms(features: Features, names: list[str]) -> Floats:
    """A row for each sentence and a column for each name."""
    return np.log1p(np.array([features[name] for name in names], np.float64).T)


def second_inputs(scaled: Floats, names: list[str], first: Floats, of_phrases: Floats, counts: Ints) -> Floats:
    """A sentence's own numbers, and the main ones of its article's best, its first and the sentence before it.

    `first` holds the first step's scores, `of_phrases` the part of them that phrases gave, and `counts` the number of
    sentences of each article.
    """
    scores = np.hstack([first, of_phrases]) / 2
    main = np.hstack([scores, scaled[:, list(map(names.index, _COMPARED))]])
    starts, articles = ragged.starts(counts), ragged.owners(counts)
    behind_best = main - np.maximum.reduceat(main, starts)[articles]
    before = ragged.previous(main)
    before[starts] = 0
    return np.hstack([scaled, scores, behind_best, main[starts][articles], before])

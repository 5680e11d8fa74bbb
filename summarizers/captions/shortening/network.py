"""The network that parses a sentence and grades the ways to shorten it. It runs on numpy alone.

Two layers of LSTMs read the sentence, forwards and backwards. Their states give each word's kind, relation and head.
`gap_scores.py` reads them too.

A way's grade has two shares. One comes from the tokens on both sides of each gap. The other comes from all that is
kept, all that is lost, and the links between the two that the way breaks.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np

from summarizers.captions.shortening.clues import TokenClues, Ways
from summarizers.captions.shortening.lstm import TwoWayLstm
from summarizers.captions.shortening.tree import NO_HEAD, Tree
from summarizers.captions.shortening.weights import TYPICAL_LENGTH, Weights, restored, stored
from summarizers.scoring import Bools, Floats, Ints, Numbers

UNKNOWN_CLUE = 0
"""The number of every clue that has no vector."""
FARTHEST = 20
"""A head that is further from its word counts as this far."""
_SURE = 0.7


class Names(NamedTuple):
    """What the rows and columns of the weights stand for."""

    clues: Sequence[str]
    kinds: Sequence[str]
    relations: Sequence[str]
    languages: Sequence[str]
    """Those that it has learned to parse."""


class Reading(NamedTuple):
    """Each array has a row for the sentence's start, for each token, and for its end."""

    states: Floats
    head_chances: Floats
    """A column for each row. The start is the head of the main verb. A mark has only zeros."""
    links: Floats
    """What it costs to break a token's links: three blocks, as `log_odds` lists them."""


@dataclass(frozen=True, eq=False)
class ShorteningNetwork:
    names: Names
    weights: Weights

    def to_arrays(self) -> dict[str, Numbers]:
        """What a model folder stores. `of` is the reverse."""
        return stored(self.weights)

    @classmethod
    def of(cls, names: Names, arrays: Mapping[str, Numbers]) -> Self:
        return cls(names, restored(arrays))

    @cached_property
    def can_draft(self) -> bool:
        return bool(self.weights.draft_score.any())

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return number_names(self.names.clues)

    def read(self, rows: Sequence[TokenClues], has_head: Bools) -> Reading:
        weights, states = self.weights, self._states(rows)
        scores = (states @ weights.dependant + weights.dependant_bias) @ (states @ weights.head).T
        scores += weights.distance[distances(len(rows))]
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances *= has_head[:, None] / chances.sum(axis=1, keepdims=True)
        links = (states @ weights.link + weights.link_bias).clip(0).reshape(len(rows), 3, -1)
        return Reading(states, chances, links.transpose(1, 0, 2))

    def _states(self, rows: Sequence[TokenClues]) -> Floats:
        """For each row, the state of the LSTMs after they have read it."""
        lower, upper = self._layers
        states = lower.states(self.weights.clues.take(look_up(rows, self._numbers).T, axis=0).sum(axis=0))
        return states + upper.states(states)

    @cached_property
    def _layers(self) -> tuple[TwoWayLstm, TwoWayLstm]:
        weights = self.weights
        lower = TwoWayLstm(weights.lstm_inputs, weights.lstm_memory, weights.lstm_bias)
        return lower, TwoWayLstm(weights.upper_inputs, weights.upper_memory, weights.upper_bias)

    def tree(self, reading: Reading) -> Tree:
        weights, chances = self.weights, reading.head_chances[1:-1, :-1]
        grammar = (reading.states[1:-1] @ weights.grammar + weights.grammar_bias).clip(0)
        kinds = (grammar @ weights.kind + weights.kind_bias).argmax(axis=1).tolist()
        relations = (grammar @ weights.relation + weights.relation_bias).argmax(axis=1).tolist()
        # Row 0 is the start, so the main verb and the marks get `NO_HEAD`.
        heads = (chances.argmax(axis=1) + NO_HEAD).tolist()
        sure = np.flatnonzero(chances.max(axis=1) >= _SURE).tolist()
        return Tree(heads, [self.names.relations[i] for i in relations], [self.names.kinds[i] for i in kinds], sure)

    def log_odds(self, reading: Reading, ways: Ways) -> Floats:
        """A row for each way: that it passes if its sentence does, and that it is good if its sentence is."""
        weights, (states, head_chances, links) = self.weights, reading
        around_gaps = states.take(ways.sides, axis=0).reshape(len(ways.sides), -1)
        of_gaps = (around_gaps @ weights.gap + weights.gap_bias[ways.has_ellipsis]).clip(0) @ weights.gap_grade

        is_kept, is_lost = ways.is_kept, 1 - ways.is_kept
        stays_without_head = is_kept * (is_lost @ head_chances.T)
        goes_without_head = is_lost * (is_kept @ head_chances.T)
        loses_dependant = is_kept * (is_lost @ head_chances)
        broken = np.stack([stays_without_head, goes_without_head, loses_dependant]) @ links
        kept, lost = is_kept @ states / TYPICAL_LENGTH, is_lost @ states / TYPICAL_LENGTH
        whole = np.hstack([kept, lost, *broken, ways.amounts]) @ weights.whole + weights.whole_bias
        log_odds: Floats = whole.clip(0) @ weights.whole_grade + ways.has_gap @ of_gaps
        return log_odds


@lru_cache(maxsize=64)
def distances(size: int) -> Ints:
    """For each row, and each row that may be its head, the place in `Weights.distance`."""
    places = np.arange(size)
    signed: Ints = (places - places[:, None]).clip(-FARTHEST, FARTHEST)
    return signed + FARTHEST


def number_names(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


def look_up(rows: Sequence[TokenClues], numbers: dict[str, int]) -> Ints:
    """The number of each clue, in a row for each token."""
    return np.array([numbers.get(clue, UNKNOWN_CLUE) for row in rows for clue in row]).reshape(len(rows), -1)

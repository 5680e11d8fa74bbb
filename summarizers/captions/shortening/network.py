"""The network that grades the ways to shorten a sentence. It is stored with the judge, and runs on numpy alone.

Two LSTMs read the sentence, one forwards and one backwards. A way's grade then has two shares: one from the tokens on
both sides of each gap, which show whether the grammar survives, and one from all that is kept and all that is lost.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from summarizers.captions.shortening.clues import TokenClues, Ways
from summarizers.quantize import restore_weights, store_weights
from summarizers.scoring import Floats, Ints, Numbers

UNKNOWN_CLUE = 0
"""The number of every clue that has no vector."""
TYPICAL_LENGTH = 10
"""Sums over tokens are divided by this, to stay about as large as one token's numbers."""
_HALF = np.array(0.5, np.float32)


class Weights(NamedTuple):
    """The LSTMs' arrays hold the forward one first. Their gates are in torch's order: input, forget, cell, output."""

    clues: Floats
    lstm_inputs: Floats
    lstm_memory: Floats
    lstm_bias: Floats
    gap: Floats
    gap_bias: Floats
    """A row for a gap without an ellipsis, and one for a gap with it."""
    gap_grade: Floats
    whole: Floats
    whole_bias: Floats
    whole_grade: Floats


@dataclass(frozen=True, eq=False)
class ShorteningNetwork:
    """`clue_names` has the name of each row of `weights.clues`."""

    clue_names: Sequence[str]
    weights: Weights

    def to_arrays(self) -> dict[str, Numbers]:
        """What a model folder stores. `of` is the reverse."""
        return store_weights("shortening", self.weights._asdict(), table="clues")

    @classmethod
    def of(cls, clue_names: Sequence[str], arrays: Mapping[str, Numbers]) -> Self:
        return cls(clue_names, Weights(**restore_weights("shortening", Weights._fields, arrays)))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return number_clues(self.clue_names)

    def read(self, rows: Sequence[TokenClues]) -> Floats:
        """For each row, the state of both LSTMs after they have read it."""
        weights, units = self.weights, self.weights.lstm_memory.shape[1]
        vectors = weights.clues[look_up(rows, self._numbers)].sum(axis=1)
        inputs = np.stack([vectors, vectors[::-1]]) @ weights.lstm_inputs + weights.lstm_bias
        states = np.empty((2, len(rows), units), np.float32)
        state, cell = np.zeros((2, 2, 1, units), np.float32)
        gates, opened = np.empty((2, 2, 1, 4 * units), np.float32)
        # These are views, which see each step's numbers.
        (takes_in, keeps, _, gives_out), (_, _, news, _) = np.split(opened, 4, axis=2), np.split(gates, 4, axis=2)
        for step in range(len(rows)):
            np.matmul(state, weights.lstm_memory, out=gates)
            gates += inputs[:, step : step + 1]
            _logistic(gates, out=opened)
            cell = keeps * cell + takes_in * np.tanh(news)
            states[:, step : step + 1] = state = gives_out * np.tanh(cell)
        forwards, backwards = states
        return np.hstack([forwards, backwards[::-1]])

    def log_odds(self, states: Floats, ways: Ways) -> Floats:
        """A row for each way: that it passes if its sentence does, and that it is good if its sentence is."""
        weights = self.weights
        around_gaps = states[ways.sides].reshape(len(ways.sides), -1)
        of_gaps = (around_gaps @ weights.gap + weights.gap_bias[ways.has_ellipsis]).clip(0) @ weights.gap_grade
        kept, lost = ways.is_kept @ states / TYPICAL_LENGTH, (1 - ways.is_kept) @ states / TYPICAL_LENGTH
        whole = np.hstack([kept, lost, ways.amounts]) @ weights.whole + weights.whole_bias
        log_odds: Floats = whole.clip(0) @ weights.whole_grade
        np.add.at(log_odds, ways.way_of_gap, of_gaps)
        return log_odds


def _logistic(numbers: Floats, out: Floats) -> None:
    """In a form that cannot overflow."""
    np.tanh(numbers * _HALF, out=out)
    out *= _HALF
    out += _HALF


def number_clues(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


def look_up(rows: Sequence[TokenClues], numbers: dict[str, int]) -> Ints:
    """The number of each clue, in a row for each token."""
    return np.array([numbers.get(clue, UNKNOWN_CLUE) for row in rows for clue in row]).reshape(len(rows), -1)

"""The reader: a network that gives the judge a second opinion on each sentence. It runs on numpy alone.

Phrase weights know only the very words that were graded. The reader has a vector for each word, so it also knows that
"the spokesman" is like "de woordvoerder". The two make different mistakes, and their mean is better than either.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from summarizers import ragged
from summarizers.captions.judge.clues import find_clues, find_keys
from summarizers.captions.judge.opening import Openings
from summarizers.quantize import restore_weights, store_weights
from summarizers.scoring import Floats, Ints, Numbers

UNKNOWN = 0
"""The row of `vectors` for every key that has none of its own."""
TYPICAL_LENGTH = 16


class Reading(NamedTuple):
    """A batch as the reader takes it."""

    rows: Ints
    """Two rows: where in `vectors` each token's word is, and its suffix."""
    clues: Floats
    """A row for each token."""
    token_counts: Ints
    """For each sentence."""
    features: Floats
    """A row for each sentence."""
    sentence_counts: Ints
    """For each article."""


class Weights(NamedTuple):
    vectors: Floats
    clues: Floats
    window: Floats
    """Reads the token before, the token itself, and the token after."""
    window_bias: Floats
    sentence: Floats
    sentence_bias: Floats
    context: Floats
    context_bias: Floats
    grade: Floats
    grade_bias: Floats
    flaws: Floats
    """As `Judge.flaws`."""


@dataclass(frozen=True, eq=False)
class Reader:
    """`keys` is sorted, and has the key of each row of `weights.vectors` after the first."""

    keys: Ints
    clue_names: Sequence[str]
    weights: Weights

    def to_arrays(self) -> dict[str, Numbers]:
        """What a model folder stores. `of` is the reverse."""
        return {"reader.keys": self.keys} | store_weights("reader", self.weights._asdict(), in_bytes=["vectors"])

    @classmethod
    def of(cls, clue_names: Sequence[str], arrays: Mapping[str, Numbers]) -> Self:
        return cls(arrays["reader.keys"], clue_names, Weights(**restore_weights("reader", Weights._fields, arrays)))

    def reading(self, openings: Openings, features: Floats) -> Reading:
        clues = find_clues(openings)
        columns = np.array([clues[name] for name in self.clue_names], np.float32).T
        rows = look_up(find_keys(openings), self.keys)
        return Reading(rows, columns, openings.tokens.counts, features, openings.sentence_counts)

    def log_odds(self, reading: Reading) -> Floats:
        """A row for each sentence, before any flaw is counted."""
        weights, counts = self.weights, reading.sentence_counts
        starts = ragged.starts(counts)
        inputs = np.hstack([self._wording(reading), reading.features])
        sentences = (inputs @ weights.sentence + weights.sentence_bias).clip(0)

        # A sentence is graded beside its neighbours, and against the best that its article has.
        best = np.maximum.reduceat(sentences, starts).repeat(counts, axis=0)
        beside = np.hstack([sentences, *_neighbours(sentences, starts), best - sentences])
        in_context = (beside @ weights.context + weights.context_bias).clip(0)
        return np.hstack([in_context, reading.features]) @ weights.grade + weights.grade_bias

    def _wording(self, reading: Reading) -> Floats:
        """What the windows of three tokens find in each sentence.

        This is most of the work, so it is done in 32 bits. It is also done for one article at a time: a product's
        rounding depends on its size, and the batch must not show in a confidence.
        """
        counts, (words, suffixes) = reading.token_counts, reading.rows
        tokens = ragged.slices(np.add.reduceat(counts, ragged.starts(reading.sentence_counts)))
        articles = zip(tokens, ragged.slices(reading.sentence_counts), strict=True)
        return np.vstack(
            [self._windows(words[own], suffixes[own], reading.clues[own], counts[its]) for own, its in articles]
        )

    def _windows(self, words: Ints, suffixes: Ints, clues: Floats, counts: Ints) -> Floats:
        """For each sentence: the strongest finding of each kind, their sum, and the findings at its first token."""
        weights, starts = self.weights, ragged.starts(counts)
        tokens = clues @ weights.clues
        tokens += weights.vectors.take(words, axis=0)
        tokens += weights.vectors.take(suffixes, axis=0)
        before, after = _neighbours(tokens, starts)
        found = np.concatenate([before, tokens, after], axis=1) @ weights.window
        found += weights.window_bias
        np.maximum(found, 0, out=found)
        shares = np.diag((TYPICAL_LENGTH * counts) ** -0.5).astype(np.float32).repeat(counts, axis=1)
        # A short sentence repeats its last token, to be as long as the others. `reduceat` takes three times as long.
        padded = starts + np.minimum(np.arange(counts.max())[:, None], counts - 1)
        return np.concatenate([found.take(padded, axis=0).max(axis=0), shares @ found, found[starts]], axis=1)


def look_up(wanted: Ints, keys: Ints) -> Ints:
    """The row of `vectors` for each wanted key."""
    distinct, copies = np.unique(wanted, return_inverse=True)  # Sorted keys are found much faster.
    places = keys.searchsorted(distinct).clip(max=len(keys) - 1)
    rows: Ints = np.where(keys[places] == distinct, places + 1, UNKNOWN)[copies].reshape(wanted.shape)
    return rows


def _neighbours(rows: Floats, starts: Ints) -> tuple[Floats, Floats]:
    """For each row the one before it, and the one after it. Past the edge of its group they are zero."""
    before, after = ragged.previous(rows), ragged.following(rows)
    before[starts] = after[starts - 1] = 0
    return before, after

"""The part `vectors`: a table of word vectors for each language."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import repeat, takewhile

import numpy as np

from summarizers.model import Model, Part
from summarizers.quantize import restore
from summarizers.scoring import Floats, Ints

PART = "vectors"
SIF_SMOOTHING = 1e-3
_HASHED_ROWS = 8192


@dataclass(frozen=True, slots=True)
class WordVectors:
    """Row 0 of `table` is all zeros and stands for every unknown word; frequent words come first."""

    index: Mapping[str, int] | None
    """None for a language that the model lacks. Its words get arbitrary fixed vectors, so only equal words match."""
    table: Floats
    frequencies: Floats
    """Each word's share of the training corpus."""
    component: Floats
    """The direction that the corpus's SIF sentence vectors have in common."""

    def rows(self, words: Iterable[str]) -> Ints:
        if self.index is None:
            return np.fromiter((1 + zlib.crc32(word.encode()) % _HASHED_ROWS for word in words), np.int64)
        return np.fromiter(map(self.index.get, words, repeat(0)), np.int64)

    def sif_weights(self, rows: Ints) -> Floats:
        return SIF_SMOOTHING / (SIF_SMOOTHING + self.frequencies[rows])


def word_vectors(model: Model, language: str) -> WordVectors:
    """The vectors of a language, read once for each model."""
    return model.load(_table, language) if language in languages(model) else model.load(_hashed)


def languages(model: Model) -> Iterable[str]:
    """The languages that have a table."""
    words: dict[str, list[str]] = model.load(_part).config["words"]
    return words.keys()


def dimensions(model: Model) -> int:
    return int(model.load(_part).config["dimensions"])


def joined_table(model: Model) -> Floats:
    """All tables below each other, as a device holds them. `first_row` finds a language in it."""
    arrays = model.load(_part).arrays
    return np.concatenate([*(restore(f"{name}.vectors", arrays) for name in languages(model)), _hashed(model).table])


def first_row(model: Model, language: str) -> int:
    words = model.load(_part).config["words"]
    return sum(1 + len(words[name]) for name in takewhile(language.__ne__, words))


def _part(model: Model) -> Part:
    return model.part(PART)


def _table(model: Model, language: str) -> WordVectors:
    part = model.load(_part)
    index = {word: row for row, word in enumerate(part.config["words"][language], 1)}
    frequencies, component = (part.arrays[f"{language}.{name}"] for name in ("frequencies", "component"))
    return WordVectors(index, restore(f"{language}.vectors", part.arrays), frequencies, component)


def _hashed(model: Model) -> WordVectors:
    size = dimensions(model)
    # RandomState's stream is frozen, so these stay the same in every release of numpy.
    table = (np.random.RandomState(0).standard_normal((_HASHED_ROWS + 1, size)) / size**0.5).astype(np.float32)
    table[0] = 0
    return WordVectors(None, table, np.zeros(len(table), np.float32), np.zeros(size, np.float32))

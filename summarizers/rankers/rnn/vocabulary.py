"""Words as numbers for the default ranker, which handles all words of a batch in arrays and none one by one."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizers.model import Model, Part
from summarizers.scoring import Floats, Ints

PART = "ranker"

UNKNOWN = 0
"""The vocabulary row of every word that training did not see, and so of all words in other languages."""

Hashes = NDArray[Any]
"""Of `np.uint64`, which numpy's type stubs turn into a signed type at the first shift."""

_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)
_HEAD, _TAIL, _SIZE = map(np.uint64, (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4E, 0x165667B19E3779F9))
# Words that share their first five bytes count as kin: a stemmer for any language. A lead byte from 0xC4
# on is a script that spends two or three bytes on every letter, so there it takes eight.
_STEMS = _FIRST_BYTES[np.where(np.arange(256) < 0xC4, 5, 8)]


class Hashed(NamedTuple):
    words: Hashes
    stems: Hashes
    sizes: Ints
    """In bytes of UTF-8."""


def hash_words(texts: Iterable[Sequence[str]]) -> Hashed:
    """Hashes each word's first eight bytes, its last eight and its size. A single space ends a word."""
    data = " ".join([*map(" ".join, filter(None, texts)), "\0" * 8]).encode()
    characters = np.frombuffer(data, np.uint8)
    ends = (characters == ord(" ")).nonzero()[0]
    sizes = np.diff(ends, prepend=-1) - 1
    starts = ends - sizes
    eight_from: Hashes = np.ndarray(len(data) - 7, "<u8", data, strides=1)
    inside = _FIRST_BYTES.take(sizes, mode="clip")
    head, tail = eight_from[starts] & inside, eight_from[np.maximum(starts, ends - 8)] & inside
    words = head * _HEAD + tail * _TAIL + sizes.view(np.uint64) * _SIZE
    return Hashed(words, (head & _STEMS.take(characters[starts])) * _HEAD, sizes)


class Vocabulary:
    """The words that the ranker knows. All languages share one table, each in rows of its own, from row 1 on.

    `rarity` is near 0 for the rows of the commonest words, and 1 for rare and unknown ones.
    """

    def __init__(self, words: Mapping[str, Sequence[str]], rarity: Floats) -> None:
        self.rarity = rarity
        keys = hash_words(words.values()).words ^ _salts(words).repeat(list(map(len, words.values())))
        order = keys.argsort(kind="stable")
        self._keys, self._rows = np.append(keys[order], _FIRST_BYTES[8]), np.append(order + 1, UNKNOWN)

    def rows(self, words: Hashes, languages: Iterable[str], counts: Ints) -> Ints:
        """The first `counts[0]` words are in the first language, and so on."""
        keys = words ^ _salts(languages).repeat(counts)
        # Sorted keys walk the table in order, which more than pays for the sorting.
        order = keys.argsort()
        places = np.empty_like(order)
        places[order] = self._keys.searchsorted(keys[order])
        return np.where(self._keys[places] == keys, self._rows[places], UNKNOWN)


def _salts(languages: Iterable[str]) -> Hashes:
    return np.array([zlib.crc32(language.encode()) for language in languages], np.uint64)


def ranker_part(model: Model) -> Part:
    return model.load(Model.part, PART)


def vocabulary(model: Model) -> Vocabulary:
    part = ranker_part(model)
    return Vocabulary(part.config["words"], part.arrays["rarity"].astype(np.float32))

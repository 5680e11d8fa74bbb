"""Turns words into hashes, and hashes into rows of the ranker's word table.

All words of a batch are handled at once, in arrays. A dictionary lookup for each word would be much slower.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizers.model import Model, Part
from summarizers.scoring import Floats, Ints

PART = "ranker"

UNKNOWN = 0
"""The row of every word that training did not see, and so of all words in other languages."""

Hashes = NDArray[Any]
"""An array of `np.uint64`. It is not declared so, because numpy's type stubs make it signed at the first shift."""

_BYTE_MASKS = np.array([256**count - 1 for count in range(9)], np.uint64)
"""`number & _BYTE_MASKS[2]` keeps the first two of the number's eight bytes."""
_LARGEST_HASH = _BYTE_MASKS[8]

_STEM_BYTES = np.where(np.arange(256) < 0xC4, 5, 8)
"""How many bytes of a word are its stem, by its first byte. This is a simple stemmer that suits any language.

A first byte from 0xC4 on means a script with two or three bytes to a letter, so its stems are longer.
"""
_STEM_MASKS = _BYTE_MASKS[_STEM_BYTES]

# Multiplying by a large odd number spreads a value over all 64 bits.
_MIX_HEAD, _MIX_TAIL, _MIX_SIZE = map(np.uint64, (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4E, 0x165667B19E3779F9))


class Hashed(NamedTuple):
    """For each token: the hash of the word, the hash of its stem, and its size in bytes of UTF-8."""

    words: Hashes
    stems: Hashes
    sizes: Ints


def hash_words(texts: Iterable[Sequence[str]]) -> Hashed:
    """Hashes the words of all texts, in order. A string with single spaces in it counts as several words.

    A word's hash is made from its first eight bytes, its last eight bytes and its size.
    """
    padding = "\0" * 8  # Lets the last word be read as eight bytes too.
    data = " ".join([*map(" ".join, filter(None, texts)), padding]).encode()
    characters = np.frombuffer(data, np.uint8)
    ends = (characters == ord(" ")).nonzero()[0]
    sizes = np.diff(ends, prepend=-1) - 1
    starts = ends - sizes

    eight_bytes_at = _overlapping_numbers(data)
    own_bytes = _BYTE_MASKS.take(sizes, mode="clip")
    head = eight_bytes_at[starts] & own_bytes
    tail = eight_bytes_at[np.maximum(starts, ends - 8)] & own_bytes
    stem = head & _STEM_MASKS.take(characters[starts])
    return Hashed(head * _MIX_HEAD + tail * _MIX_TAIL + sizes.view(np.uint64) * _MIX_SIZE, stem * _MIX_HEAD, sizes)


def _overlapping_numbers(data: bytes) -> Hashes:
    """Item `i` is `data[i : i + 8]`, read as one number. Nothing is copied."""
    return np.ndarray(len(data) - 7, "<u8", data, strides=1)


class Vocabulary:
    """The words that the ranker knows. All languages share one table, each in rows of its own, from row 1 on.

    `rarity` has a number for each row: near 0 for the commonest words, and 1 for rare and unknown ones.
    """

    def __init__(self, words: Mapping[str, Sequence[str]], rarity: Floats) -> None:
        self.rarity = rarity
        counts = np.array(list(map(len, words.values())), np.int64)
        keys = _with_language(hash_words(words.values()).words, words.keys(), counts)
        order = keys.argsort(kind="stable")
        # The extra last entry keeps every search inside the table.
        self._keys = np.append(keys[order], _LARGEST_HASH)
        self._rows = np.append(order + 1, UNKNOWN)

    def rows(self, words: Hashes, languages: Iterable[str], counts: Ints) -> Ints:
        """Each word's row. The first `counts[0]` words are in the first language, and so on."""
        keys = _with_language(words, languages, counts)
        # Sorted keys walk the table in order, which saves more time than the sorting takes.
        order = keys.argsort()
        places = np.empty_like(order)
        places[order] = self._keys.searchsorted(keys[order])
        return np.where(self._keys[places] == keys, self._rows[places], UNKNOWN)


def _with_language(words: Hashes, languages: Iterable[str], counts: Ints) -> Hashes:
    """Mixes the language into each hash, so that English "die" and German "die" differ."""
    salts = np.array([zlib.crc32(language.encode()) for language in languages], np.uint64)
    return words ^ salts.repeat(counts)


def ranker_part(model: Model) -> Part:
    """The ranker's weights and settings, read once for each model."""
    return model.load(Model.part, PART)


def vocabulary(model: Model) -> Vocabulary:
    part = ranker_part(model)
    return Vocabulary(part.config["words"], part.arrays["rarity"].astype(np.float32))

"""Splits texts into tokens: words, numbers and marks. All tokens of a batch are handled in arrays, none one by one."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizers import ragged
from summarizers.scoring import Bools, Ints
from summarizers.text.words import STEM_LETTERS

Hashes = NDArray[Any]
"""Of `np.uint64`. Products overflow on purpose."""

SUFFIX_LETTERS = 3

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_LONGEST_WORD = 32
# RandomState's stream is frozen, so stored weights keep their meaning in every release of numpy.
_WEIGHT_OF_PLACE = np.random.RandomState(0).randint(2**62, size=_LONGEST_WORD, dtype=np.uint64) * 2 + 1
_ALIKE = {'"': "“”„«»", "'": "‘’‚‹›`", "-": "–—―"}
_FIRST_UNSPACED, _TABLE_SIZE = 0x2E80, 0x3100
"""From the first on, every character is a token, as in Chinese. Those past the table share its last row."""


class Tokens(NamedTuple):
    """`counts` has an entry for each text, the others for each token. The hashes ignore letter case."""

    counts: Ints
    word: Hashes
    stem: Hashes
    ending: Hashes
    """Of the last five letters, which a compound shares with its head: `Hafenbecken` and `Becken`."""
    suffix: Hashes
    letters: Ints
    is_word: Bools
    """False for a mark. A number is a word."""
    is_number: Bools
    has_capital: Bools
    is_in_capitals: Bools
    has_seam: Bools
    """Whether a word with a capital starts inside it, as in `McLean` and `harbourThe`."""
    follows_space: Bools


class _Characters(NamedTuple):
    """Each field is indexed by code point."""

    plain: Hashes
    """The lower-case letter, or the plain form of a quotation mark or dash."""
    is_space: Bools
    is_letter: Bools
    """Digits and accents count too."""
    is_digit: Bools
    is_capital: Bools


@cache
def _characters() -> _Characters:
    characters = list(map(chr, range(_TABLE_SIZE)))
    plain_marks = {mark: plain for plain, marks in _ALIKE.items() for mark in marks}
    is_letter = np.array([unicodedata.category(character)[0] in "LMN" for character in characters])
    is_letter[-1] = True
    return _Characters(
        plain=np.array(
            [ord(plain_marks.get(character) or character.lower()[0]) for character in characters], np.uint64
        ),
        is_space=np.array([character in " \n" for character in characters]),
        is_letter=is_letter,
        is_digit=np.array([character.isdigit() for character in characters]),
        is_capital=np.array([character.isupper() for character in characters]),
    )


def tokenize(texts: Sequence[str]) -> Tokens:
    """`It's 5 pm.` has the tokens `It`, `'`, `s`, `5`, `pm` and `.`"""
    table, texts = _characters(), [unicodedata.normalize("NFC", text) for text in texts]
    codes = np.frombuffer(" ".join(["", *texts]).encode("utf-32-le"), np.uint32)
    rows = np.minimum(codes, _TABLE_SIZE - 1).astype(np.int64)
    is_joined = table.is_letter[rows] & (codes < _FIRST_UNSPACED)
    goes_on = np.append(False, is_joined[1:] & is_joined[:-1])
    is_shown = ~table.is_space[rows]
    starts = np.flatnonzero(is_shown & ~goes_on)
    letters = np.flatnonzero(is_shown & ~np.append(goes_on[1:], False)) + 1 - starts

    plain = np.where(codes < _TABLE_SIZE, table.plain[rows], codes)
    weighted = plain[is_shown] * _WEIGHT_OF_PLACE.take(ragged.positions(letters), mode="clip")
    running = np.append(np.uint64(0), weighted.cumsum())
    firsts = ragged.starts(letters)

    def hash_of_first(count: Ints) -> Hashes:
        hashes: Hashes = running[firsts + count] - running[firsts]
        return hashes

    def hash_of_last(count: int) -> Hashes:
        last = starts + letters - 1
        backwards = [plain[np.maximum(starts, last - back)] * _WEIGHT_OF_PLACE[back] for back in range(count)]
        hashes: Hashes = np.sum(backwards, axis=0)
        return hashes

    is_capital, is_digit = table.is_capital[rows], table.is_digit[rows]
    is_small = is_joined & ~is_capital & ~is_digit
    inner_capitals = np.flatnonzero(is_capital & goes_on)

    def holds(places: Ints) -> Bools:
        found: Bools = np.bincount(starts.searchsorted(places, "right") - 1, minlength=len(starts)) > 0
        return found

    text_ends = np.cumsum([len(text) + 1 for text in texts])
    return Tokens(
        counts=np.diff(starts.searchsorted(text_ends), prepend=0),
        word=hash_of_first(letters),
        stem=hash_of_first(np.minimum(letters, STEM_LETTERS)),
        ending=hash_of_last(STEM_LETTERS),
        suffix=hash_of_last(SUFFIX_LETTERS),
        letters=letters,
        is_word=table.is_letter[rows[starts]],
        is_number=is_digit[starts],
        has_capital=is_capital[starts],
        is_in_capitals=holds(inner_capitals) & ~is_small[starts] & ~is_small[starts + letters - 1],
        has_seam=holds(inner_capitals[is_small.take(inner_capitals + 1, mode="clip")]),
        follows_space=~is_shown[starts - 1],
    )


def hash_of_mark(mark: str) -> np.uint64:
    """What `Tokens.word` holds for a mark in its plain form, such as `"`."""
    return np.uint64(ord(mark) * int(_WEIGHT_OF_PLACE[0]) % 2**64)


def combined(first: Hashes, second: Hashes | int) -> Hashes:
    """One hash for a pair. The order matters."""
    pair: Hashes = (first ^ first >> 29) * _MIXER + second
    return pair


def slots(hashes: Hashes, bits: int) -> Ints:
    """Each hash's row in a table of `2**bits` rows."""
    rows: Ints = (hashes * _MIXER >> (64 - bits)).view(np.int64)
    return rows

"""Capitals and small letters of every alphabet."""

from collections.abc import Callable
from itertools import groupby

import numpy as np

CLOSING_MARKS = "»)"

_END_OF_ALPHABETS = 0x2000
"""Latin, Greek, Cyrillic, Armenian and Georgian all lie below this code point."""
_MOST_GLUED_CAPITALS = 500
_CHARACTERS = [*map(chr, range(_END_OF_ALPHABETS)), " "]
"""The space stands for all further characters."""
_IS_CAPITAL = np.array([character.isupper() for character in _CHARACTERS])
_MAY_END_A_WORD = np.array([character.isalnum() or character in CLOSING_MARKS for character in _CHARACTERS])


def _ranges(belongs: Callable[[str], bool]) -> str:
    """The letters that pass a test, written as ranges such as `A-Z`."""
    runs = (list(run) for passes, run in groupby(map(chr, range(_END_OF_ALPHABETS)), belongs) if passes)
    return "".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


CAPITALS = _ranges(str.isupper)
"""For use between the brackets of a regular expression, as is `SMALL_LETTERS`."""
SMALL_LETTERS = _ranges(str.islower)


def glued_capitals(text: str) -> list[int]:
    """The first few hundred places at which a word may start without a space before it.

    That is the last capital of a row, as in `harbourThe`, `LEEThe`, `McLean` and `NATO`. Tables find these several
    times faster than a pattern does.
    """
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    is_capital = _IS_CAPITAL.take(codes, mode="clip")
    places = (is_capital[1:-1] > is_capital[2:]).nonzero()[0]
    glued: list[int] = (places[_MAY_END_A_WORD.take(codes[places], mode="clip")] + 1)[:_MOST_GLUED_CAPITALS].tolist()
    return glued

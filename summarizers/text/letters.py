"""Capitals and small letters of every alphabet, for use between the brackets of a regular expression."""

from collections.abc import Callable
from itertools import groupby

_END_OF_ALPHABETS = 0x2000
"""Latin, Greek, Cyrillic, Armenian and Georgian all lie below this code point."""


def _ranges(belongs: Callable[[str], bool]) -> str:
    """The letters that pass a test, written as ranges such as `A-Z`."""
    runs = (list(run) for passes, run in groupby(map(chr, range(_END_OF_ALPHABETS)), belongs) if passes)
    return "".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


CAPITALS = _ranges(str.isupper)
SMALL_LETTERS = _ranges(str.islower)

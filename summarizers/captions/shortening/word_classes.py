"""Classes of words that keep the same company, such as adjectives or past tenses.

They are learned from the graded articles' text, and stand in for a tagger of parts of speech.
"""

from collections.abc import Mapping
from typing import NamedTuple

SUFFIX_LETTERS = 3


class WordClass(NamedTuple):
    number: int
    closes: int
    """How often the word is the last before a comma or a full stop: from 0 for never to 5 for very often."""


UNKNOWN = WordClass(-1, -1)

WordClasses = Mapping[str, WordClass]
"""Those of one language, by the keys that `keys_of` gives."""


def keys_of(token: str) -> tuple[str, str]:
    """A word's own key, and the one that it shares with other rare words: `sailing` and `-ing`, `Quay` and `-A`."""
    if token[:1].isdigit():
        return "0", "0"
    return token, "-A" if token[:1].isupper() else f"-{token[-SUFFIX_LETTERS:]}"


def class_of(token: str, classes: WordClasses) -> WordClass:
    own, shared = keys_of(token)
    return classes.get(own) or classes.get(shared, UNKNOWN)

"""Words for scoring: lower-cased, composed runs of letters and digits. Displayed text never passes through here."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence, Set
from math import ceil
from typing import overload

# Bytes above 127 belong to letters by the time that this table is applied; a table on bytes is
# several times faster than a regular expression that finds every word.
_ASCII_WORDS = bytes(b if b > 127 or b == 10 or chr(b).isalnum() else 32 for b in range(256)).lower()
_NEEDS_A_LOOK = re.compile(r"[^\x00-\x7f](?<![\xc0-\xd6\xd8-\xf6\xf8-\u024f\u0400-\u0481])[^\x00-\x7f]*+")
"""A run of characters outside ASCII, from the first that is no common Latin or Cyrillic letter."""
_LONG_RUN = re.compile(r"([^\x00-\u02ff][^\x00-\u02ff]{63})")
"""Composing a run of accents takes time by the square of its length, so in a long text it is composed in pieces."""
_LONGEST_COMPOSED_WHOLE = 10_000
_END_OF_COMMON_PLANES = 0x20000
CHINESE_AND_JAPANESE = "\u3040-\u30ff\u3400-\u9fff"
_THAI_TO_KHMER = "\u0e00-\u109f\u1780-\u17ff"
_UNSPACED_SCRIPTS = re.compile(f"[{CHINESE_AND_JAPANESE}]")
_UNSPACED_ALPHABETS = re.compile(f"[{_THAI_TO_KHMER}]")
_ANY_UNSPACED = re.compile(f"[{CHINESE_AND_JAPANESE}{_THAI_TO_KHMER}]")
_IDEOGRAPHS_A_WORD = 2
_LETTERS_A_WORD = 5
_REPEAT_SHARE = 0.8
STEM_LETTERS = 5
"""Words that share their first letters count as forms of one word: a stemmer for any language."""
_JOINERS = "\xad\u200c\u200d\u2060\ufe0e\ufe0f"


class _Translation(dict[int, str]):
    """A table for `str.translate` that fills itself as characters are met."""

    def __missing__(self, code_point: int) -> str:
        translated = _in_words(chr(code_point))
        if code_point < _END_OF_COMMON_PLANES:
            self[code_point] = translated
        return translated


_IN_WORDS = _Translation()


def _in_words(character: str) -> str:
    """What a character becomes: nothing, a space between words, a word of its own, or itself."""
    if character in _JOINERS:
        return ""
    if unicodedata.category(character)[0] not in "LMN":
        return " "
    return f" {character} " if _UNSPACED_SCRIPTS.match(character) else character


def _spaced(text: str) -> str:
    if not text.isascii():
        pieces = _LONG_RUN.split(text) if len(text) > _LONGEST_COMPOSED_WHOLE else [text]
        composed = "".join(unicodedata.normalize("NFC", piece.lower()) for piece in pieces)
        text = _NEEDS_A_LOOK.sub(lambda run: run[0].translate(_IN_WORDS), composed)
    return text.encode().translate(_ASCII_WORDS).decode()


def words(text: str) -> list[str]:
    """The words of a text. Chinese and Japanese characters count as a word each."""
    return _spaced(text).split()


def is_chinese_or_japanese(text: str) -> bool:
    return _UNSPACED_SCRIPTS.search(text) is not None


def length_in_words(text: str) -> int:
    """How much of a budget of words a sentence takes.

    Words are what spaces part. In a script without spaces they are estimated: two characters are a word in Chinese
    and Japanese, and five in Thai, Lao, Tibetan, Burmese and Khmer.
    """
    if text.isascii() or not _ANY_UNSPACED.search(text):
        return text.count(" ") + 1
    rest, ideographs = _UNSPACED_SCRIPTS.subn(" ", text)
    rest, letters = _UNSPACED_ALPHABETS.subn(" ", rest)
    spaced_words = sum(any(map(str.isalnum, token)) for token in rest.split())
    return spaced_words + ceil(ideographs / _IDEOGRAPHS_A_WORD + letters / _LETTERS_A_WORD)


def repeats(one: Set[str], other: Set[str]) -> bool:
    """Whether nearly all words of the shorter sentence are in the other too."""
    return len(one & other) >= _REPEAT_SHARE * min(len(one), len(other))


def content_stems(own_words: Iterable[str], stop_words: Set[str]) -> set[str]:
    """The first letters of each word that is no stop word, so that "flooded" and "floods" count as one."""
    return {word[:STEM_LETTERS] for word in own_words if word not in stop_words}


def words_of_each(lines: Sequence[str]) -> list[list[str]]:
    """`words` for many texts that hold no line feed, in one pass."""
    return [line.split() for line in _spaced("\n".join(lines)).split("\n")] if lines else []


class Packed(Sequence[Sequence[str]]):
    """The words of each sentence, kept as one string a sentence and split when asked for.

    As strings of their own, a batch's words overflow the processor's cache, and the default method splits only a few.
    """

    __slots__ = ("counts", "lines")

    def __init__(self, each: Sequence[Sequence[str]]) -> None:
        self.lines: list[str] = each.lines if isinstance(each, Packed) else list(map(" ".join, each))
        self.counts: list[int] = each.counts if isinstance(each, Packed) else list(map(len, each))

    def __len__(self) -> int:
        return len(self.lines)

    @overload
    def __getitem__(self, index: int) -> list[str]: ...
    @overload
    def __getitem__(self, index: slice) -> list[list[str]]: ...
    def __getitem__(self, index: int | slice) -> list[str] | list[list[str]]:
        return list(map(str.split, self.lines[index])) if isinstance(index, slice) else self.lines[index].split()

    def __iter__(self) -> Iterator[Sequence[str]]:
        return map(str.split, self.lines)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Packed) and self.lines == other.lines

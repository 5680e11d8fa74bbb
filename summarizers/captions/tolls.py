"""Finds a death toll that the headline has overtaken. A newsroom raises it there first, and old sentences stay."""

import re
from itertools import pairwise

from summarizers.document import Document
from summarizers.text.languages.language import Language

_WORD = re.compile(r"(?<![\w-])[^\W\d_]++(?!-)")
_THOUSANDS_MARK = re.compile(r"(?<=\d)[., \u00a0\u202f](?=\d{3}\b)")
_NUMBER = re.compile(r"\d{1,9}")
_LONGEST_HEADLINE = 300
_SHARE_LEFT_BY_ROUNDING = 0.95


def has_lower_toll(document: Document, index: int) -> bool:
    """Whether a sentence counts fewer dead than the headline, and has its figure neither whole nor in two parts."""
    headline = _with_digits(document.title[:_LONGEST_HEADLINE], document.rules)
    headline_toll = min(_tolls(headline, document.rules), default=0)  # A higher one is feared, or of a longer time.
    if not headline_toll:
        return False
    text = _with_digits(document.sentences[index].text, document.rules)
    numbers = list(map(int, _NUMBER.findall(text)))
    if headline_toll in numbers or headline_toll in map(sum, pairwise(numbers)):
        return False
    return 0 < sum(_tolls(text, document.rules)) < _SHARE_LEFT_BY_ROUNDING * headline_toll


def _tolls(text: str, language: Language) -> list[int]:
    figures = (_NUMBER.findall(found[0]) for found in language.death_toll.finditer(text))
    return [int(numbers[-1]) for numbers in figures if numbers]


def _with_digits(text: str, language: Language) -> str:
    """`Nine` becomes `9`, and `1,200` becomes `1200`."""
    digits = language.digits_of_words
    return _WORD.sub(lambda word: digits.get(word[0].lower(), word[0]), _THOUSANDS_MARK.sub("", text))

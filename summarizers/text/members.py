"""Finds which sentences make up a paragraph. Sentences are in the article's order, so their paragraphs are too."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from summarizers.document import Sentence

_PARAGRAPH = attrgetter("paragraph")


def members_of(paragraph: int, sentences: Sequence[Sentence]) -> range:
    """The indices of the sentences in the paragraph with this number."""
    return range(bisect_left(sentences, paragraph, key=_PARAGRAPH), bisect_right(sentences, paragraph, key=_PARAGRAPH))


def members_of_each(sentences: Sequence[Sentence]) -> Iterator[list[int]]:
    """For each paragraph in turn, the indices of its sentences."""
    return (list(group) for _, group in groupby(range(len(sentences)), lambda index: sentences[index].paragraph))

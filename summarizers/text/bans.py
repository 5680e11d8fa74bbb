"""Finds the sentences that an editor means by a piece of text, and keeps banned ones from being picked."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from summarizers.document import Document
from summarizers.text.words import words

_SAME_SHARE = 0.8
_FEWEST_LOOSE_WORDS = 5
"""The words of a shorter sentence stand, in order, in many a longer text by chance."""


def without_banned(document: Document, bans: Sequence[str]) -> Document:
    """Excludes the sentences that the bans name. The flags say whether each ban found one."""
    if not bans:
        return document
    found = [sentences_named_by(ban, document) for ban in bans]
    banned = set().union(*found)
    sentences = [
        sentence._replace(excluded="banned") if index in banned and not sentence.excluded else sentence
        for index, sentence in enumerate(document.sentences)
    ]
    applies = {"sentence_banned": any(found), "ban_unmatched": not all(found)}
    flags = (*document.flags, *(flag for flag, is_set in applies.items() if is_set))
    return replace(document, sentences=sentences, flags=flags)


def sentences_named_by(text: str, document: Document) -> list[int]:
    """The indices of the sentences that the text is, is a part of, or holds.

    Only the words and their order count, and one word in five may differ. So a shortened caption names its sentence,
    and still does after a small edit of the article.
    """
    named = _Wording(words(text))
    return [index for index, sentence in enumerate(document.words) if named.names(sentence)]


class _Wording:
    """The words of an editor's text, ready to be compared with many sentences."""

    def __init__(self, text: Sequence[str]) -> None:
        self._length, self._line = len(text), f" {' '.join(text)} "
        self._places: defaultdict[str, int] = defaultdict(int)
        """For each word, a bit for each place where it stands."""
        for place, word in enumerate(text):
            self._places[word] |= 1 << place

    def names(self, sentence: Sequence[str]) -> bool:
        shared = self._words_shared_in_order(sentence)
        if shared >= _SAME_SHARE * self._length > 0:
            return True
        if len(sentence) < _FEWEST_LOOSE_WORDS:
            return f" {' '.join(sentence)} " in self._line
        return shared >= _SAME_SHARE * len(sentence)

    def _words_shared_in_order(self, sentence: Sequence[str]) -> int:
        """The length of the longest common subsequence, in one step for each of the sentence's words.

        A row of the usual table is kept as an integer: a bit is 0 where the row's value rises.
        """
        row = all_places = (1 << self._length) - 1
        for word in sentence:
            matches = row & self._places.get(word, 0)
            row = ((row + matches) | (row - matches)) & all_places
        return self._length - row.bit_count()

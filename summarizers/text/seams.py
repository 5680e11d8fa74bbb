"""Finds where a heading or a byline runs into the text, as it does when a feed strips tags and leaves no line break."""

import re
from collections.abc import Sequence

from summarizers.text.languages.language import Language
from summarizers.text.letters import CAPITALS, SMALL_LETTERS
from summarizers.text.words import words

_GLUED_WORD = re.compile(rf"[{CAPITALS}](?<=[^\W_]{{4}})[{SMALL_LETTERS}]{{1,5}}+(?= )")
_WORD_AFTER_A_WORD = re.compile(rf"(?<=[^\W_] )[{CAPITALS}][{SMALL_LETTERS}]++(?= )")
_LONGEST_HEADLINE = 200
_FEWEST_HEADLINE_WORDS = 5


def find_seams(text: str, title_words: Sequence[str], language: Language) -> list[int]:
    """The places where a paragraph starts without a break before it, in order."""
    # Only "The" and its like count: `LinkedIn` and `sortBy` are words.
    glued = [word.start() for word in _GLUED_WORD.finditer(text) if word[0].lower() in language.determiners]
    after_headline = _after_headline(text, title_words, language)
    return glued if after_headline is None else sorted([after_headline, *glued])


def _after_headline(text: str, title_words: Sequence[str], language: Language) -> int | None:
    """`Harbour opens its new lock The first ship…`. The title may go on, as with the publisher's name."""
    if len(title_words) < _FEWEST_HEADLINE_WORDS or not text[:_LONGEST_HEADLINE].lower().startswith(title_words[0]):
        return None
    for word in _WORD_AFTER_A_WORD.finditer(text, 0, _LONGEST_HEADLINE):
        if word[0] in language.starters:
            before = words(text[: word.start()])
            shared, rest = list(title_words[: len(before)]), title_words[len(before) :]
            if len(before) >= _FEWEST_HEADLINE_WORDS and before == shared and word[0].lower() not in rest[:1]:
                return word.start()
    return None

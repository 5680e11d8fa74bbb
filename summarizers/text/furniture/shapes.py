"""Furniture that its shape gives away, in any language: too short, without an ending, or only a date or place."""

import re
from collections.abc import Sequence

from summarizers.document import Sentence
from summarizers.text.furniture.marking import Marking
from summarizers.text.furniture.wording import LONGEST_FURNITURE
from summarizers.text.languages.language import Language
from summarizers.text.letters import SMALL_LETTERS
from summarizers.text.sentences import is_finished

# These count words.
LONGEST_STAMP = 28
LONGEST_DATE = 7
_LONGEST_FRAGMENT = 20
_LONGEST_PLACE = 5
_SHORTEST_SENTENCE = 3

_SHORTEST_SENTENCE_CHARS = 30
_ONLY_A_DATE = re.compile(rf"(?=.*\b20\d\d\b)(?=.*\b\d\d?\b)(?:[^\s{SMALL_LETTERS}]\S*+ ?)++")
"""A year, a day and no word in lower case: `Monday, March 3, 2031.`"""


def is_stamp(text: str, language: Language) -> bool:
    """Names and a date without a verb: `By Ann Lee on March 3, 2031 at 10:15 a.m.`"""
    return bool(language.names_and_stamps.fullmatch(text) and language.moment.search(text)) and not text.isupper()


def reason_for(sentence: Sentence, words: Sequence[str], title: Sequence[str]) -> str | None:
    """The kind of furniture that a sentence is by its own shape, or None."""
    if words == title:
        return "title"
    if len(words) < _SHORTEST_SENTENCE and len(sentence.text) < _SHORTEST_SENTENCE_CHARS:
        return "fragment"
    if len(words) <= LONGEST_DATE and "20" in sentence.text and _ONLY_A_DATE.fullmatch(sentence.text):
        return "timestamp"
    is_short = len(words) <= _LONGEST_FRAGMENT or sentence.role == "item"
    return "fragment" if is_short and not is_finished(sentence.with_stop) else None


def mark_place(marking: Marking) -> None:
    """A place with a full stop before the story is its dateline: `Bad Wessel an der Orle.`"""
    if None not in marking.reasons:
        return
    first = marking.reasons.index(None)
    names = marking.sentences[first].text.split(" ", _LONGEST_PLACE)
    is_place = len(names) <= _LONGEST_PLACE and all(
        name.istitle() or name in marking.language.place_words for name in names
    )
    if is_place and names[-1][-1] == "." and not marking.ends_paragraph(first):
        marking.reasons[first] = "dateline"


def mark_picture_lines(marking: Marking, unfinished: Sequence[int]) -> None:
    """One long paragraph without a stop is a slip. Several, among many that have one, stood under pictures."""
    reasons = marking.reasons
    still_pickable = sum(reasons[index] is None for index in unfinished)
    if still_pickable < 2 or 2 * still_pickable >= reasons.count(None):
        return
    for index in unfinished:
        sentence = marking.sentences[index]
        if len(sentence.text) <= LONGEST_FURNITURE and sentence.role is None:
            reasons[index] = reasons[index] or "fragment"
            is_second_of_paragraph = not marking.starts_paragraph(index) and marking.starts_paragraph(index - 1)
            if is_second_of_paragraph:
                reasons[index - 1] = reasons[index - 1] or "fragment"

"""Finds a surname that means nothing to a reader who has missed the sentence with the full name."""

import re

from summarizers.document import Document
from summarizers.text.letters import CAPITALS, SMALL_LETTERS

_NAME = rf"[{CAPITALS}](?<!\w.)[{SMALL_LETTERS}]++"
_RUN_OF_NAMES = re.compile(rf"{_NAME}(?: {_NAME})*+")
_NAME_BEFORE = re.compile(rf"({_NAME}) $")
_LONGEST_NAME = 25
_MOST_NAMES = 12
_SENTENCES_SEARCHED = 40


def lone_surnames(document: Document, index: int) -> list[str]:
    """In lower case: "lee", if this sentence has it on its own and the text above has first had it as "Ann Lee".

    A name from the headline is known to the reader. Where nouns have capitals, two in a row pass for a name too.
    """
    starters, surnames = document.rules.starters, []
    earlier = (other for other in document.candidates[:_SENTENCES_SEARCHED] if other < index)
    above = "\n".join([document.sentences[other].text for other in earlier])
    for run in _RUN_OF_NAMES.findall(document.sentences[index].text)[:_MOST_NAMES]:
        first, _, rest = run.partition(" ")
        name = rest if first in starters else run
        if name and " " not in name and (given_name := _name_before(name, above)) and given_name not in starters:
            surnames.append(name.lower())
    return [surname for surname in surnames if surname not in document.title_words]


def _name_before(name: str, text: str) -> str | None:
    """The word with a capital in front of a name, where the text first has it."""
    start = text.find(name)
    while start >= 0 and text[start + len(name) : start + len(name) + 1].isalpha():  # "Leeds" is not "Lee".
        start = text.find(name, start + len(name))
    before = _NAME_BEFORE.search(text, max(0, start - _LONGEST_NAME), start) if start > 0 else None
    return before[1] if before else None

"""Finds the harm that a feed does when it strips tags: a link's words are gone, or other text is glued in.

The judge misses much of it, since the rest of such a sentence reads well and each outlet's harm looks different.
"""

import re

from summarizers.document import Document
from summarizers.text.letters import CAPITALS, SMALL_LETTERS

_GLUED = re.compile(
    rf"(?<![\w@#/.'’-])(?:[{SMALL_LETTERS}]{{5,}}+[{CAPITALS}][{SMALL_LETTERS}]{{2,}}+"
    rf"|(?P<name>[{CAPITALS}][{SMALL_LETTERS}]{{3,}}+)(?P=name))(?![\w(]|\.\w)"
)
"""`seriesHarbour` and `FennowFennow`"""
_ANY_GLUED_CAPITAL = re.compile(rf"[{CAPITALS}](?<=[{SMALL_LETTERS}].)")
_OPENS_ON_A_MARK = re.compile(r"[,;](?!,)")
_NOTHING_BETWEEN_MARKS = re.compile(r""" (?:["“][.,]["”]|\(\)|-- -- |(?<=[^,], ),(?!,))""")
_SHARE_PRICE = re.compile(r" [A-Z]{3,5},? [-+]\d{1,2}\.\d\d% ")
"""A widget that stood beside a company's name: `Fennow Inc. FNW, -2.24% has fallen`."""
_SPACE_BEFORE_MARK = re.compile(r" [.,](?![\w.,]| \.)")


def is_damaged(text: str, document: Document) -> bool:
    """`text` is one of the document's sentences."""
    language = document.rules
    if _OPENS_ON_A_MARK.match(text) or _NOTHING_BETWEEN_MARKS.search(text) or language.missing_word.search(text):
        return True
    if "%" in text and _SHARE_PRICE.search(text):
        return True
    before_marks = (text[: mark.start()].rpartition(" ")[2] for mark in _SPACE_BEFORE_MARK.finditer(text))
    if not language.open_words.isdisjoint(before_marks):
        return True  # "…after his ."
    glued = _GLUED.finditer(text) if _ANY_GLUED_CAPITAL.search(text) else ()
    return any(not _is_a_brand(word[0], document) for word in glued)


def _is_a_brand(word: str, document: Document) -> bool:
    """One that is spelled so on purpose stands in the headline, or more than once."""
    return word.lower() in document.title_words or document.visible.count(word) > 1

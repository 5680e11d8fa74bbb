"""Finds the harm that a feed does when it strips tags: a link's words are gone, or other text is glued in.

A feed also cuts its excerpt off in mid-sentence, or reads it in the wrong encoding.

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
_WRONG_ENCODING = re.compile("â€|Â[ £©®°«»¿¡]|Ã[ ¤§¨©ª«±³¶º¼¡Ÿ]\\w|\ufffd")
"""UTF-8 that was read as Windows-1252, or the sign for a character that was lost."""


def is_damaged(index: int, document: Document) -> bool:
    text, language = document.sentences[index].text, document.rules
    if _is_cut_off(index, document) or (not text.isascii() and _WRONG_ENCODING.search(text)):
        return True
    if _OPENS_ON_A_MARK.match(text) or _NOTHING_BETWEEN_MARKS.search(text) or language.missing_word.search(text):
        return True
    if "%" in text and _SHARE_PRICE.search(text):
        return True
    before_marks = (text[: mark.start()].rpartition(" ")[2] for mark in _SPACE_BEFORE_MARK.finditer(text))
    if not language.open_words.isdisjoint(before_marks):
        return True  # "…after his ."
    glued = _GLUED.finditer(text) if _ANY_GLUED_CAPITAL.search(text) else ()
    return any(not _is_a_brand(word[0], document) for word in glued)


def _is_cut_off(index: int, document: Document) -> bool:
    """An ellipsis that ends a body or an intro is the feed's. Elsewhere it is the author's, unless it follows "the"."""
    if not document.sentences[index].text.endswith(("…", "...")):
        return False
    end = document.intro_length if index < document.intro_length else len(document.sentences)
    is_last = all(document.sentences[later].excluded for later in range(index + 1, end))
    return is_last or document.words[index][-1] in document.rules.open_words


def _is_a_brand(word: str, document: Document) -> bool:
    """One that is spelled so on purpose stands in the headline, or more than once."""
    return word.lower() in document.title_words or document.visible.count(word) > 1

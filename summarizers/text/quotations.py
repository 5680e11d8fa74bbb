"""Finds quotations. A mark's place tells whether it opens or closes, since every glyph does both in some language."""

import re
from itertools import islice
from typing import NamedTuple

from summarizers.text.languages.language import Language

_MARK = re.compile(r"""["“”„«»'‘’‚‹›「」『』`,](?:(?<=,),(?=\w)|(?<=')'|(?<=`)`|(?<=’)’|(?<=‘)‘|(?<![,`]))""")
"""One quotation mark. Two commas, two backticks and two apostrophes each count as one."""
_SINGLE = frozenset("'‘’‚‹›")
DASHES = "—―–-"
_DASH = re.compile(rf"(?<= )[{DASHES}](?=[ \w¿¡])|(?<=[^ ])[{DASHES}](?=[ .,;:]|$)")
"""A dash that is not inside a word."""
_MOST_MARKS = 20_000
_BEFORE_OPENING = " ([—–-/:\"“„«»'‘"


class Quotation(NamedTuple):
    """Its marks are included. One that runs past the paragraph starts at -1, or ends past the paragraph's length."""

    start: int
    end: int


def find_quotations(paragraph: str, language: Language) -> list[Quotation]:
    """Double and single marks are paired separately, so a quotation inside another is listed too."""
    spoken = _after_dashes(paragraph) if language.dash_speech and paragraph.startswith(tuple(DASHES)) else []
    if paragraph.isascii() and not ('"' in paragraph or "'" in paragraph or ",," in paragraph or "`" in paragraph):
        return spoken
    marks = list(islice(_MARK.finditer(paragraph), _MOST_MARKS))
    if not marks:
        return spoken
    doubles = [mark for mark in marks if mark[0] not in _SINGLE]
    singles = [mark for mark in marks if mark[0] in _SINGLE]
    return spoken + _paired(paragraph, doubles, language) + _paired(paragraph, singles, language)


def _after_dashes(paragraph: str) -> list[Quotation]:
    """Speech and narration take turns at each dash: `—No iremos —dijo Ana—. Es tarde.`"""
    edges = [0, *(dash.start() for dash in islice(_DASH.finditer(paragraph, 2), _MOST_MARKS)), len(paragraph)]
    turns = zip(edges[::2], edges[1::2], strict=False)
    return [Quotation(start, end) for start, end in turns if any(map(str.isalnum, paragraph[start:end]))]


def _paired(paragraph: str, marks: list[re.Match[str]], language: Language) -> list[Quotation]:
    found: list[Quotation] = []
    opened: list[int] = []
    closed_on_possessive = False
    for mark in marks:
        start, end = mark.span()
        before, after = paragraph[start - 1] if start else " ", paragraph[end : end + 1] or " "
        is_single = mark[0] in _SINGLE
        inside_word = before.isalnum() or before == "."
        if is_single and after.isalnum() and (inside_word or language.elision.match(paragraph, end)):
            continue
        may_be_possessive = is_single and before in language.possessive_endings and after == " "
        if start == 0 or _opens(mark[0], before, after, bool(opened), language):
            opened.append(start)
        elif opened:
            found.append(Quotation(opened.pop(), end))
            closed_on_possessive = may_be_possessive
        elif closed_on_possessive and not may_be_possessive:
            # What seemed to close the last quotation was an apostrophe, as in 'the players' union'.
            found[-1] = Quotation(found[-1].start, end)
            closed_on_possessive = False
        elif not _is_apostrophe_or_inch(mark[0], before, after, language):
            found.append(Quotation(-1, end))
    return found + [Quotation(start, len(paragraph) + 1) for start in opened]


def _is_apostrophe_or_inch(mark: str, before: str, after: str, language: Language) -> bool:
    """For a mark that closes nothing. A curly one before a comma ends speech whose opening mark was lost."""
    if mark in _SINGLE:
        return before.isalnum() and not (mark == "’" and after == "," and before not in language.possessive_endings)
    return before.isdigit()


def _opens(mark: str, before: str, after: str, inside: bool, language: Language) -> bool:
    if mark in language.opening_marks:
        return True
    if mark in language.closing_marks:
        return False
    if before == " " and after == " ":
        return not inside and mark not in "”’»"
    if after in " ,;:!?)" or (after == "." and before != " "):
        return False
    return before == " " or (not inside and (before in _BEFORE_OPENING or after.isalnum()))

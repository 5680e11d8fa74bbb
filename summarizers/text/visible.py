"""The text that a reader sees, and the way back from it to the body.

For the body `<p>Fish &amp; chips</p>`, the visible text is `Fish & chips`. It is made of three pieces, `Fish `, `&`
and ` chips`, and each piece knows where it stands in the body. Later steps work on the visible text alone, and
`SourceMap` turns their offsets into spans of the body.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from copy import copy
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from summarizers.document import Span

ZERO_WIDTH = "\xad"
"""The placeholder for every character that takes no room. Removing them instead would shift the offsets."""

_LINE_ENDS = re.compile("[\r\x0b\x0c\x85\u2028\u2029]")
_SPACES_AND_CONTROLS = re.compile("[\x00-\x09\x0e-\x1f\x7f-\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_ZERO_WIDTH_CHARACTERS = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_SURROGATES = re.compile("[\ud800-\udfff][\ud800-\udfff]*")

START, END = attrgetter("start"), attrgetter("end")
"""Keys for searching a sorted list of pieces or regions."""


class Piece(NamedTuple):
    """A stretch of visible text, and the stretch of the body that it comes from."""

    start: int
    end: int
    body_start: int
    body_end: int

    def in_body(self, start: int, end: int) -> tuple[int, int]:
        """Where the part of this piece between two visible offsets stands in the body. An entity is never cut."""
        if self.body_end - self.body_start != self.end - self.start:
            return self.body_start, self.body_end
        return self.body_start + max(0, start - self.start), self.body_end - max(0, self.end - end)


class Region(NamedTuple):
    """A stretch of visible text that the markup says something about."""

    start: int
    end: int
    kind: str


class SourceMap:
    """Finds where visible text stands in the body."""

    __slots__ = ("_layers", "_surrogate_pairs")

    def __init__(self, body: str, pieces: Sequence[Piece]) -> None:
        self._layers = [pieces]
        self._surrogate_pairs = [] if body.isascii() else _find_surrogate_pairs(body)

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        """The spans that hold a stretch of visible text."""
        stretches = [(start, end)]
        for pieces in self._layers:
            stretches = _follow(pieces, stretches)
        return tuple(Span(left, right, self._in_utf16(left), self._in_utf16(right)) for left, right in stretches)

    def after_edits(self, pieces: Sequence[Piece]) -> "SourceMap":
        """The map of an edited text. Its pieces point into the text as it was before the edits."""
        edited = copy(self)
        edited._layers = [pieces, *self._layers]
        return edited

    def _in_utf16(self, offset: int) -> int:
        return offset + bisect_left(self._surrogate_pairs, offset)


def _follow(pieces: Sequence[Piece], stretches: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Where stretches of text come from. Sources that touch are joined."""
    sources: list[tuple[int, int]] = []
    for start, end in stretches:
        for piece in pieces[bisect_right(pieces, start, key=END) : bisect_left(pieces, end, key=START)]:
            source_start, source_end = piece.in_body(start, end)
            if sources and sources[-1][0] <= source_start <= sources[-1][1]:
                source_start, _ = sources.pop()
            sources.append((source_start, source_end))
    return sources


def _find_surrogate_pairs(body: str) -> list[int]:
    """The offsets of the characters that take two UTF-16 units, such as emoji."""
    code_points = np.array(body).reshape(1).view(np.uint32)
    return list(np.flatnonzero(code_points > 0xFFFF).tolist())


class Visible(NamedTuple):
    """An article's visible text, and what the markup says about it. Each list is sorted and has no overlaps."""

    text: str
    """A blank line always ends a paragraph. A single line feed may end one, or may only wrap a line."""
    source: SourceMap
    furniture: Sequence[Region] = ()
    """What is not the story. The kind is the reason."""
    roles: Sequence[Region] = ()
    """Block quotations and list items."""
    links: Sequence[Region] = ()
    bold: Sequence[Region] = ()
    code: Sequence[Region] = ()
    """Text that is meant exactly as it is written, even if it looks like markup."""
    standfirst: Sequence[Region] = ()
    """The editor's summary above the story."""
    headline: str = ""
    """The story's headline, if the body has one."""


def read_text(body: str) -> Visible:
    return Visible(body, SourceMap(body, [Piece(0, len(body), 0, len(body))]))


def region_at(regions: Sequence[Region], start: int, end: int) -> str | None:
    """The kind of the region that holds all of a stretch."""
    index = bisect_right(regions, start, key=START) - 1
    return regions[index].kind if index >= 0 and end <= regions[index].end else None


def outermost(regions: Iterable[Region]) -> list[Region]:
    """Sorts regions, and removes their overlaps. A region inside another is dropped."""
    kept: list[Region] = []
    for region in sorted(regions, key=lambda region: (region.start, -region.end)):
        if not kept or region.start >= kept[-1].end:
            kept.append(region)
        elif region.end > kept[-1].end:
            kept.append(region._replace(start=kept[-1].end))
    return kept


def encodable(text: str) -> str:
    """Replaces lone surrogates, which no encoder or parser accepts."""
    return text if text.isascii() else _SURROGATES.sub(lambda run: "\ufffd" * len(run[0]), text)


def tidy(text: str) -> str:
    """Text of the same length that has one kind of space, one kind of line end and one zero-width character."""
    if "\r" in text:
        text = text.replace("\r\n", " \n")
    if text.replace("\n", " ").isprintable():
        return text
    text = _LINE_ENDS.sub("\n", text)
    text = _SPACES_AND_CONTROLS.sub(" ", text)
    return encodable(_ZERO_WIDTH_CHARACTERS.sub(ZERO_WIDTH, text))


def displayed(text: str) -> str:
    """A stretch of tidy text as it is shown: white space collapsed, and no placeholders."""
    if "  " in text or "\n" in text or ZERO_WIDTH in text:
        return " ".join(text.replace(ZERO_WIDTH, "").split())
    return text


def is_displayed_as_it_is(text: str) -> bool:
    """Whether no paragraph of tidy text needs `displayed`. Asking once is faster than asking for each sentence."""
    codes = np.frombuffer(text.encode(), np.uint8)
    # In tidy text only a line feed sorts below a space, so this finds a space beside another or beside a line feed.
    higher_of_each_pair = np.maximum(codes[1:], codes[:-1])
    return ZERO_WIDTH not in text and ord(" ") not in higher_of_each_pair

"""The text that a reader sees, and the way back from it to the body."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from summarizers.document import Span

GHOST = "\xad"
"""Stands in for every character that takes no room, so that offsets hold until a sentence is cut out."""

_LINE_ENDS = re.compile("[\r\x0b\x0c\x85\u2028\u2029]")
_BLANKS = re.compile("[\x00-\x09\x0e-\x1f\x7f-\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_GHOSTS = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_SURROGATES = re.compile("[\ud800-\udfff][\ud800-\udfff]*")


Piece = tuple[int, int, int, int]
"""The start and end of some visible text, then those of its source in the body. The lengths differ for an entity."""

START, END = itemgetter(0), itemgetter(1)


class Region(NamedTuple):
    """A stretch of visible text that the markup says something about."""

    start: int
    end: int
    kind: str


class SourceMap:
    __slots__ = ("_astral", "_pieces")

    def __init__(self, body: str, pieces: Sequence[Piece]) -> None:
        self._pieces = pieces
        self._astral = [] if body.isascii() else _astral_places(body)

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        stretches: list[list[int]] = []
        first = bisect_right(self._pieces, start, key=END)
        last = bisect_left(self._pieces, end, key=START)
        for piece_start, piece_end, left, right in self._pieces[first:last]:
            if right - left == piece_end - piece_start:
                left, right = left + max(0, start - piece_start), right - max(0, piece_end - end)
            if stretches and stretches[-1][1] == left:
                stretches[-1][1] = right
            else:
                stretches.append([left, right])
        wide = self._astral
        return tuple(Span(a, b, a + bisect_left(wide, a), b + bisect_left(wide, b)) for a, b in stretches)


def _astral_places(body: str) -> list[int]:
    """Where the characters stand that take two UTF-16 units."""
    code_points = np.array(body).reshape(1).view(np.uint32)
    return list((code_points > 0xFFFF).nonzero()[0].tolist())


class Visible(NamedTuple):
    """In `text` a blank line always ends a paragraph, and a single line feed may. Regions of a list never overlap."""

    text: str
    source: SourceMap
    furniture: Sequence[Region] = ()
    roles: Sequence[Region] = ()
    """Block quotations and list items."""
    links: Sequence[Region] = ()
    bold: Sequence[Region] = ()


def read_text(body: str) -> Visible:
    return Visible(body, SourceMap(body, [(0, len(body), 0, len(body))]))


def region_at(regions: Sequence[Region], start: int, end: int) -> str | None:
    """The kind of the region that holds all of a stretch."""
    index = bisect_right(regions, start, key=START) - 1
    return regions[index].kind if index >= 0 and end <= regions[index].end else None


def encodable(text: str) -> str:
    """Replaces lone surrogates, which no encoder or parser accepts."""
    return text if text.isascii() else _SURROGATES.sub(lambda run: "\ufffd" * len(run[0]), text)


def tidy(text: str) -> str:
    """The same length, with one kind of space, of line end and of invisible character."""
    if "\r" in text:
        text = text.replace("\r\n", " \n")
    if text.replace("\n", " ").isprintable():
        return text
    return encodable(_GHOSTS.sub(GHOST, _BLANKS.sub(" ", _LINE_ENDS.sub("\n", text))))


def displayed(text: str) -> str:
    """A stretch of tidy text as it is shown."""
    if "  " in text or "\n" in text or GHOST in text:
        return " ".join(text.replace(GHOST, "").split())
    return text


def is_displayed_as_it_is(text: str) -> bool:
    """Whether no paragraph of tidy text needs `displayed`. Asking once is faster than for each sentence."""
    codes = np.frombuffer(text.encode(), np.uint8)
    # In tidy text only a line feed sorts below a space, so this finds a space beside another or beside a line feed.
    return GHOST not in text and ord(" ") not in np.maximum(codes[1:], codes[:-1])

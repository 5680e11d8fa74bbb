"""The text that a reader sees, and the way back from it to the body."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from summarizers.document import Span

GHOST = "\xad"
"""Stands in for every character that takes no room, so that offsets hold until a sentence is cut out."""

_LINE_ENDS = re.compile("[\r\x0b\x0c\x85\u2028\u2029]")
_BLANKS = re.compile("[\x00-\x09\x0e-\x1f\x7f-\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_GHOSTS = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_SURROGATES = re.compile("[\ud800-\udfff]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Piece(NamedTuple):
    """Visible text from `start` to `end` came from this stretch of the body. The lengths differ for an entity."""

    start: int
    end: int
    body_start: int
    body_end: int


class Region(NamedTuple):
    """A stretch of visible text that the markup says something about."""

    start: int
    end: int
    kind: str


@dataclass(frozen=True)
class SourceMap:
    body: str
    pieces: Sequence[Piece]

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        stretches: list[list[int]] = []
        first = bisect_right(self.pieces, start, key=lambda piece: piece.end)
        last = bisect_left(self.pieces, end, key=lambda piece: piece.start)
        for piece in self.pieces[first:last]:
            left, right = piece.body_start, piece.body_end
            if right - left == piece.end - piece.start:
                left, right = left + max(0, start - piece.start), right - max(0, piece.end - end)
            if stretches and stretches[-1][1] == left:
                stretches[-1][1] = right
            else:
                stretches.append([left, right])
        wide = self._astral
        return tuple(Span(a, b, a + bisect_left(wide, a), b + bisect_left(wide, b)) for a, b in stretches)

    @cached_property
    def _astral(self) -> list[int]:
        """Where the characters stand that take two UTF-16 units."""
        if self.body.isascii() or len(self.body.encode("utf-16-le", "surrogatepass")) == 2 * len(self.body):
            return []
        return [match.start() for match in _ASTRAL.finditer(self.body)]


class Visible(NamedTuple):
    """In `text` a blank line always ends a paragraph, and a single line feed may. Regions of a list never overlap."""

    text: str
    source: SourceMap
    furniture: Sequence[Region] = ()
    roles: Sequence[Region] = ()
    """Block quotations and list items."""
    links: Sequence[Region] = ()


def read_text(body: str) -> Visible:
    return Visible(body, SourceMap(body, [Piece(0, len(body), 0, len(body))]))


def region_at(regions: Sequence[Region], start: int, end: int) -> str | None:
    """The kind of the region that holds all of a stretch."""
    index = bisect_right(regions, start, key=lambda region: region.start) - 1
    return regions[index].kind if index >= 0 and end <= regions[index].end else None


def encodable(text: str) -> str:
    """Replaces lone surrogates, which no encoder or parser accepts."""
    return text if text.isascii() else _SURROGATES.sub("\ufffd", text)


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

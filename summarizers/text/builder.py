"""Collects visible text from a stream of tags and text, for HTML and Markdown alike."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from summarizers.text.elements import ARTICLE, BLOCKS, HEADINGS, HIDDEN, LINK, MAIN, ROLES, Meaning
from summarizers.text.visible import Piece, Region, SourceMap, Visible, region_at

_ENDED_BY_ANY_BLOCK = HEADINGS | {"p"}
_ENDED_BY = {
    "li": ("li",),
    "dd": ("dd", "dt"),
    "dt": ("dd", "dt"),
    "td": ("td", "th"),
    "th": ("td", "th"),
    "tr": ("td", "th", "tr"),
}
_SMALL_PRINT = ("em", "i", "small")
_UNDER_A_PICTURE = Meaning("photo", is_guess=True)
_SENTENCE_STOP = re.compile(r"[.!?。](?![a-z\d])")
_WRAPPER_SHARE = 0.8
_ARTICLE_SHARE = 0.4


class _Open(NamedTuple):
    tag: str
    meaning: Meaning | None
    start: int
    block: str
    """The nearest block element, which may be this one."""


class Builder:
    """Closes elements as a browser would where that matters, in constant time for each tag."""

    def __init__(self, body: str) -> None:
        self._body = body
        self._parts: list[str] = []
        self._length = 0
        self._pieces: list[Piece] = []
        self._stack = [_Open("", None, 0, "")]
        self._open: dict[str, int] = defaultdict(int)
        self._hidden = 0
        self._line_feeds = 2
        self._after_picture = False
        self._regions: dict[Meaning, list[Region]] = defaultdict(list)
        self._headlines: list[int] = []

    @property
    def keeps_lines(self) -> bool:
        """Outside any block, as some publishing systems store articles, line ends are all that parts paragraphs."""
        return self._stack[-1].block in ("", "pre")

    def open(self, tag: str, meaning: Meaning | None) -> None:
        if tag in BLOCKS:
            self._close_implied(tag)
            self.end_line(2)
            if tag == "h1":
                self._headlines.append(self._length)
        elif self._after_picture and tag in _SMALL_PRINT:
            meaning = meaning or _UNDER_A_PICTURE
        elif tag == "a":
            self.close(tag)
        self._stack.append(_Open(tag, meaning, self._length, tag if tag in BLOCKS else self._stack[-1].block))
        self._open[tag] += 1
        self._hidden += meaning is HIDDEN

    def close(self, tag: str) -> None:
        if self._open[tag]:
            while self._pop() != tag:
                pass
        elif tag in BLOCKS:
            self.end_line(2)

    def picture(self) -> None:
        self._after_picture = not self._hidden and self._line_feeds > 0

    def end_line(self, count: int) -> None:
        """One line feed may end a paragraph; two do."""
        if not self._hidden and self._line_feeds < 2:
            self._parts.append("\n" * count)
            self._length += count
            self._line_feeds += count

    def text(self, text: str, body_start: int, body_end: int) -> None:
        if self._hidden or not text:
            return
        if not text.isspace():
            self._line_feeds, self._after_picture = 0, False
        elif self._line_feeds:
            return
        self._parts.append(text)
        self._pieces.append((self._length, self._length + len(text), body_start, body_end))
        self._length += len(text)

    def finish(self) -> Visible:
        while len(self._stack) > 1:
            self._pop(unclosed=True)
        text = "".join(self._parts)
        links, mains, articles = (self._regions.pop(meaning, []) for meaning in (LINK, MAIN, ARTICLE))
        quotations, items = (self._regions.pop(Meaning(role), []) for role in ROLES)
        furniture = _outermost(r for meaning, found in self._regions.items() if not meaning.is_guess for r in found)
        guesses = [r for meaning, found in self._regions.items() if meaning.is_guess for r in found]
        if guesses or mains or articles:
            landmarks = sorted(self._headlines + [main.start for main in mains])
            furniture = _with_guesses(text, furniture, guesses, landmarks, (articles, mains))
        return Visible(
            text, SourceMap(self._body, self._pieces), furniture, _outermost(quotations + items), _outermost(links)
        )

    def _close_implied(self, tag: str) -> None:
        top = self._stack[-1]
        if self._hidden and top.tag != top.block:
            return
        if top.block in _ENDED_BY_ANY_BLOCK and (top.block == "p" or tag in _ENDED_BY_ANY_BLOCK):
            self.close(top.block)
        while self._stack[-1].block in _ENDED_BY.get(tag, ()):
            self.close(self._stack[-1].block)

    def _pop(self, unclosed: bool = False) -> str:
        tag, meaning, start, _ = self._stack.pop()
        self._open[tag] -= 1
        if meaning is HIDDEN:
            self._hidden -= 1
        elif meaning and start < self._length:
            if unclosed and tag in ("figure", "aside", "nav"):
                meaning = Meaning(meaning.kind, is_guess=True)
            self._regions[meaning].append(Region(start, self._length, meaning.kind))
        if tag in BLOCKS:
            self.end_line(2)
        return tag


def _outermost(regions: Iterable[Region]) -> list[Region]:
    kept: list[Region] = []
    for region in sorted(regions, key=lambda region: (region.start, -region.end)):
        if not kept or region.start >= kept[-1].end:
            kept.append(region)
    return kept


def _stops_outside(text: str, furniture: Sequence[Region]) -> list[int]:
    """Sentence stops measure prose better than characters do, since menus and tables have none."""
    stops = (match.start() for match in _SENTENCE_STOP.finditer(text))
    return [stop for stop in stops if not region_at(furniture, stop, stop + 1)]


def _count(places: Sequence[int], region: Region) -> int:
    return bisect_left(places, region.end) - bisect_left(places, region.start)


def _with_guesses(
    text: str,
    certain: Sequence[Region],
    guesses: Iterable[Region],
    landmarks: Sequence[int],
    containers: Iterable[Sequence[Region]],
) -> list[Region]:
    """Adds the guesses that do not wrap the article itself, and on a whole page all that lies around the article."""
    stops = _stops_outside(text, certain)

    def wraps_article(region: Region) -> bool:
        held = _count(stops, region)
        if region.kind == "comments":
            return held == len(stops) > 0
        return held > _WRAPPER_SHARE * len(stops) or (held > 1 and _count(landmarks, region) > 0)

    furniture = _outermost([*certain, *(guess for guess in guesses if not wraps_article(guess))])
    stops = [stop for stop in stops if not region_at(furniture, stop, stop + 1)]
    for inside in map(_outermost, containers):
        if sum(_count(stops, region) for region in inside) > _ARTICLE_SHARE * len(stops):
            edges = [0, *(edge for region in inside for edge in region[:2]), len(text)]
            around = [Region(a, b, "outside_article") for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]
            return _outermost(furniture + around)
    return furniture

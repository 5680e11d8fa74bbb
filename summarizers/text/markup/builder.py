"""Collects visible text from a stream of tags and text, for HTML and Markdown alike."""

from collections import defaultdict
from typing import NamedTuple

from summarizers.text.languages.catalogue import bundled_languages
from summarizers.text.markup.elements import ARTICLE, BLOCKS, BOLD, HEADINGS, HIDDEN, LINK, MAIN, ROLES, Meaning
from summarizers.text.markup.layout import Layout, outermost, with_guesses
from summarizers.text.visible import Piece, Region, SourceMap, Visible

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
_OTHER_STORIES = Meaning("related", is_guess=True)
_LONGEST_BOX_HEADING = 60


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
        self._around_headline: list[Region] = []
        self._box_heading: Region | None = None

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
        self._pieces.append(Piece(self._length, self._length + len(text), body_start, body_end))
        self._length += len(text)

    def finish(self) -> Visible:
        while len(self._stack) > 1:
            self._pop(unclosed=True)
        text = "".join(self._parts)
        links, bold, mains, articles = (self._regions.pop(meaning, []) for meaning in (LINK, BOLD, MAIN, ARTICLE))
        quotations, items = (self._regions.pop(Meaning(role), []) for role in ROLES)
        furniture = outermost(r for meaning, found in self._regions.items() if not meaning.is_guess for r in found)
        guesses = [r for meaning, found in self._regions.items() if meaning.is_guess for r in found]
        around_headline = self._around_headline if "body" in self._open else []
        if guesses or mains or articles or around_headline:
            layout = Layout(self._headlines, around_headline, articles, mains)
            furniture = with_guesses(text, furniture, guesses, layout)
        source = SourceMap(self._body, self._pieces)
        return Visible(text, source, furniture, outermost(quotations + items), outermost(links), outermost(bold))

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
            if tag != "p":
                self._note_layout(tag, start)
            self.end_line(2)
        return tag

    def _note_layout(self, tag: str, start: int) -> None:
        """Notes the blocks around the headline, and any box that opens with a heading such as "Most read"."""
        if self._headlines and start <= self._headlines[0]:
            self._around_headline.append(Region(start, self._length, ARTICLE.kind))
        heading = self._box_heading
        if heading and start == heading.start and self._length > heading.end + 2:
            self._regions[_OTHER_STORIES].append(Region(start, self._length, _OTHER_STORIES.kind))
            self._box_heading = None
        elif tag in HEADINGS and tag != "h1" and 0 < self._length - start <= _LONGEST_BOX_HEADING:
            text, parts = "", reversed(self._parts)
            while len(text) < self._length - start:
                text = next(parts) + text
            if bundled_languages().heads_other_stories(text):
                self._box_heading = Region(start, self._length, tag)

"""Builds a tree from tags and text, and recovers from bad HTML as browsers do where that changes what is read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

from summarizers.text.markup.elements import BLOCKS, HEADINGS, HIDDEN, POPUP, UNSEEN, Element, Text, tags

MAX_TOKENS_READ = 40_000

Token = TypeVar("Token")

_DEEPEST_BLOCK, _DEEPEST_INLINE = 120, 140
_DEEPEST_MISNESTING = 8
_ENDED_BY_START_OF = {
    "li": ("li",),
    "dd": ("dd", "dt"),
    "dt": ("dd", "dt"),
    "td": ("td", "th"),
    "th": ("td", "th"),
    "tr": ("td", "th", "tr"),
}
_POPUPS = (HIDDEN, UNSEEN, POPUP)
_TABLE_PARTS = tags("table tbody thead tfoot tr td th caption")
_ENDS_A_DRAWING = BLOCKS | tags("b br code em i img small span strong sub sup u")


class TreeBuilder:
    """Takes a body's tags and text in order. Each costs constant time, and the tree's depth is bounded."""

    def __init__(self) -> None:
        self.root = Element("", {})
        self.root.is_block = True
        self.about_page: list[Element] = []
        """The `title`, `meta` and `style` elements."""
        self._stack = [self.root]
        self.block = self.root
        """The innermost open block."""
        self._blocks = [0]
        """Where in the stack the open blocks stand."""
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        """For each tag, where in the stack its open elements stand."""
        self._room = MAX_TOKENS_READ
        self.is_truncated = False

    @property
    def current(self) -> Element:
        return self._stack[-1]

    def within_limit(self, tokens: Iterable[Token]) -> Iterator[Token]:
        """As many of a reader's tags and texts as there is room for. The rest of the body is left off."""
        for token in tokens:
            if not self._room:
                self.is_truncated = True
                return
            self._room -= 1
            yield token

    def text(self, text: str, start: int, end: int) -> None:
        self._stack[-1].children.append(Text(text, start, end))

    def add(self, element: Element) -> None:
        """An element that has no content, such as `<br>`."""
        self._stack[-1].children.append(element)

    def open(self, element: Element) -> None:
        tag, stack = element.tag, self._stack
        if self._places["svg"] and tag in _ENDS_A_DRAWING and not self._places["foreignobject"]:
            self._pop_to(self._places["svg"][0])
        if element.is_block:
            self._close_implied(element)
        elif tag in ("a", "button") and self._places[tag]:
            self.close(tag, is_implied=True)
        deepest = _DEEPEST_BLOCK if element.is_block else _DEEPEST_INLINE
        if len(stack) > deepest:
            self._pop_to(deepest)
        stack[-1].children.append(element)
        self._places[tag].append(len(stack))
        if element.is_block:
            self._blocks.append(len(stack))
            self.block = element
        stack.append(element)

    def close(self, tag: str, is_implied: bool = False) -> None:
        if tag in ("body", "html"):
            return  # What follows still belongs to the body.
        place = self._place_of(tag)
        if not place:
            if tag in BLOCKS or tag == "br":
                self.add(Element("br" if tag == "br" else "hr", {}))
            return
        element = self._stack[place]
        element.is_closed = not is_implied
        if place < self._blocks[-1] and not element.is_block and element.meaning not in _POPUPS:
            self._end_across_blocks(place)
        else:
            self._pop_to(place)

    def _place_of(self, tag: str) -> int:
        """Where the element stands that an end tag closes; 0 for none."""
        if tag == self._stack[-1].tag:
            return len(self._stack) - 1
        if tag in HEADINGS:  # Any heading's end tag closes any heading.
            return max(self._innermost(heading) for heading in HEADINGS)
        place = self._innermost(tag)
        if tag not in _TABLE_PARTS and place < self._innermost("td") and self._stack[place].is_block:
            return 0  # A stray end tag in a table's cell closes nothing outside the cell.
        return place

    def _innermost(self, tag: str) -> int:
        places = self._places.get(tag)
        return places[-1] if places else 0

    def _close_implied(self, block: Element) -> None:
        """A block ends an open paragraph, an item the item before it, and a cell the cell before it."""
        tag, current = block.tag, self.current
        if tag != "p" and not current.is_block and (current.meaning in _POPUPS or block.meaning in _POPUPS):
            return  # A pop-up inside a sentence.
        if self.block.tag == "p" or (self.block.tag in HEADINGS and (tag == "p" or tag in HEADINGS)):
            self._pop_to(self._blocks[-1])
        while self.block.tag in _ENDED_BY_START_OF.get(tag, ()):
            self._pop_to(self._blocks[-1])

    def _end_across_blocks(self, place: int) -> None:
        """Reads `<b><p>one</b> two` as `<p><b>one</b> two`: the inline element ends, and the paragraph goes on."""
        inline = self._stack[place]
        self._pop_to(self._blocks[-1] + 1)
        if inline.meaning and len(self._stack) - place <= _DEEPEST_MISNESTING:
            for element in self._stack[place:]:
                finished = len(element.children) - (element is not self.current)
                copy = Element(inline.tag, {})
                copy.meaning, copy.is_closed, copy.children = (
                    inline.meaning,
                    inline.is_closed,
                    element.children[:finished],
                )
                element.children[:finished] = [copy]
        self._places[inline.tag].pop()
        inline.tag, inline.meaning = "", None

    def _pop_to(self, size: int) -> None:
        stack = self._stack
        while len(stack) > size:
            element = stack.pop()
            if element.tag:
                self._places[element.tag].pop()
            if element.is_block:
                self._blocks.pop()
                self.block = stack[self._blocks[-1]]

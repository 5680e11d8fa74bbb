"""Lays a tree out as a browser would: its visible text in paragraphs, and the boxes around them."""

from collections.abc import Set

from summarizers.text.markup import names
from summarizers.text.markup.elements import (
    BOLD,
    CODE,
    DECORATION,
    HIDDEN,
    ITEM,
    LEAD,
    LINK,
    NOT_FURNITURE,
    POPUP,
    QUOTATION,
    SMALL_PRINT,
    UNSEEN,
    Element,
    Meaning,
    Text,
    opening_text,
    tags,
)
from summarizers.text.markup.inline import Place, initial_in, is_initial, is_kicker, is_term, joint_before
from summarizers.text.markup.page import Box, Page
from summarizers.text.visible import ZERO_WIDTH, Piece, Region, outermost

MAX_PARAGRAPHS = 10_000

_PICTURES = tags("img video amp-img")
_LOWER_HEADINGS = tags("h2 h3 h4 h5 h6")
_FIELDS = tags("input textarea select")
_UNDER_A_PICTURE = Meaning("photo", is_guess=True)
_SET_APART = ("photo", "related", "promotion", "heading")
_ONE_LETTER_WORDS = "AIOUYEÀ"
_CONTEXT_CHARS, _CONTEXT_PARTS = 80, 6
_SHORTEST_PICTURE_TEXT = 30
_SHORTEST_LEAD = 60


def lay_out(root: Element, hiding_classes: Set[str], revealed: Set[Element] = frozenset()) -> Page:
    """`hiding_classes` hide an inline element. `revealed` are hidden elements to show all the same."""
    return _Layout(hiding_classes, revealed).run(root)


class _Layout:
    def __init__(self, hiding_classes: Set[str], revealed: Set[Element]) -> None:
        self._hiding_classes, self._revealed = hiding_classes, revealed
        self._page = Page()
        self._parts: list[str] = []
        self._length = 0
        self._line_feeds = 2
        """How many have been asked for since the last text. They are written when more text follows."""
        self._line_start = 0
        """The index in `_parts` at which the current line starts."""
        self._after_picture = False
        self._after_furniture = False
        self._classes_that_open_lines: set[str | None] = set()
        self._initial: Text | None = None
        """A drop cap that is not shown as text, and may belong to the next word."""
        self._opening: list[Box] = []
        """The boxes that were opened since the last text."""

    def run(self, root: Element) -> Page:
        self._box = Box(root, None, None, 0)
        self._page.boxes.append(self._box)
        self._write_children(root)
        self._box.end = self._length
        page = self._page
        page.text = "".join(self._parts)
        for box in page.boxes:
            name = box.element.attributes.get("class", "")
            if box.meaning is _UNDER_A_PICTURE and name in self._classes_that_open_lines:
                box.meaning = None
        page.links, page.bold, page.roles, page.code = map(outermost, (page.links, page.bold, page.roles, page.code))
        page.small_print = outermost(page.small_print)
        return page

    def _line(self) -> str:
        """The end of the line that is being written."""
        first = max(self._line_start, len(self._parts) - _CONTEXT_PARTS)
        return "".join([part[-_CONTEXT_CHARS:] for part in self._parts[first:]])

    def _write_children(self, parent: Element) -> None:
        for position, node in enumerate(parent.children):
            if self._page.is_truncated:
                return
            if isinstance(node, Text):
                self._write_text(node)
            elif node.tag == "br":
                self._line_feeds += 1
            elif node.tag == "button" and not self._line_feeds and is_term(node, Place(parent, position, self._line())):
                self._write_children(node)
            elif node.meaning == UNSEEN or not node.children or self._is_hidden(node):
                self._pass_over(node)
            elif node.is_block:
                self._write_block(node)
            else:
                place = Place(parent, position, "" if self._line_feeds else self._line())
                self._write_inline(node, place)
                if not place.before and is_kicker(node, place):
                    self._line_feeds = 2

    def _is_hidden(self, element: Element) -> bool:
        if element.meaning == HIDDEN or (element.meaning == DECORATION and element.is_block):
            return element not in self._revealed
        if self._hiding_classes and not element.is_block:
            return not self._hiding_classes.isdisjoint(element.attributes.get("class", "").split())
        return False

    def _pass_over(self, element: Element) -> None:
        """An element that adds no text."""
        if element.tag in _PICTURES or "background-image" in element.attributes.get("style", ""):
            self._box.pictures += 1
            self._after_picture = self._line_feeds > 0
            if len(alt := element.attributes.get("alt", "")) >= _SHORTEST_PICTURE_TEXT:
                self._page.picture_texts.add(" ".join(alt[:_CONTEXT_CHARS].split()))
        elif element.tag in _FIELDS and element.attributes.get("type") != "hidden":
            self._box.fields += 1
        if element.meaning in (HIDDEN, DECORATION):
            self._page.hidden.append(element)
        elif element.is_block:
            self._line_feeds = 2
        if self._line_feeds and element.meaning != UNSEEN and (element.children or element.tag == "img"):
            self._initial = initial_in(element) or self._initial

    def _write_block(self, element: Element) -> None:
        if element.meaning == POPUP and not self._line_feeds:
            return
        self._line_feeds = 2
        if element.tag in _LOWER_HEADINGS and self._is_lead(element):
            element.tag, element.meaning = "p", LEAD
        self._write_box(element, element.meaning)
        self._line_feeds = 2

    def _is_lead(self, heading: Element) -> bool:
        """Some sites set their lead as a heading. It then is a whole sentence, and only the headline is above it."""
        starts, text = self._page.paragraph_starts, opening_text(heading).strip()
        is_at_the_top = not starts or any(box.element.tag == "h1" for box in starts[-1][1].outwards(2))
        if not is_at_the_top or names.names_other_than_a_heading(heading.attributes.get("class", "")):
            return False
        return len(text) >= _SHORTEST_LEAD and text.endswith(".") and not text.endswith("..")

    def _write_inline(self, element: Element, place: Place) -> None:
        joint = "" if element in self._revealed else joint_before(element, place)
        if joint is None:
            self._pass_over(element)
            return
        if joint:
            self._write_text(Text(joint, 0, 0))
        meaning = element.meaning
        if self._line_feeds:
            meaning = self._meaning_at_line_start(element)
        if meaning is None or meaning == POPUP:
            self._write_children(element)
        elif meaning in NOT_FURNITURE:
            first_piece = len(self._page.pieces)
            self._write_children(element)
            if first_piece < len(self._page.pieces):
                self._note_region(element, self._page.pieces[first_piece].start)
        else:
            opens_line = self._line_feeds > 0 or self._after_furniture
            self._write_box(element, meaning)
            is_set_apart = meaning.kind in _SET_APART and (meaning is not _UNDER_A_PICTURE or self._line()[-1:] == ".")
            self._after_furniture = opens_line and is_set_apart

    def _meaning_at_line_start(self, element: Element) -> Meaning | None:
        """Small print right after a picture is its text. So is a `span` of a class that opens no other line."""
        name = element.attributes.get("class") if element.tag == "span" and element.meaning is None else None
        if not self._after_picture:
            self._classes_that_open_lines.add(name)
        elif element.meaning == SMALL_PRINT or (name and self._box.pictures):
            return _UNDER_A_PICTURE
        return element.meaning

    def _write_box(self, element: Element, meaning: Meaning | None) -> None:
        parent = self._box
        box = self._box = Box(element, parent, meaning, self._length, follows_picture=self._after_picture)
        self._page.boxes.append(box)
        self._opening.append(box)
        self._write_children(element)
        box.end = self._length
        if self._opening and self._opening[-1] is box:
            self._opening.pop()
            self._page.boxes.pop()  # It has no text.
        elif meaning in (QUOTATION, ITEM, SMALL_PRINT) or element.tag == "pre":
            self._note_region(element, box.start)
        parent.pictures += box.pictures
        parent.fields += box.fields
        self._box = parent

    def _note_region(self, element: Element, start: int) -> None:
        page, meaning = self._page, element.meaning
        if meaning == LINK:
            # A link whose end tag is missing would take in the rest of the story.
            if element.is_closed or start >= page.paragraph_starts[-1][0]:
                page.links.append(Region(start, self._length, LINK.kind))
        elif meaning == BOLD:
            page.bold.append(Region(start, self._length, BOLD.kind))
        elif meaning == SMALL_PRINT:
            page.small_print.append(Region(start, self._length, SMALL_PRINT.kind))
        elif meaning == CODE or element.tag == "pre":
            page.code.append(Region(start, self._length, CODE.kind))
        elif meaning and meaning in (QUOTATION, ITEM):
            page.roles.append(Region(start, self._length, meaning.kind))

    def _write_text(self, node: Text) -> None:
        text = node.text
        if not text or text.isspace():
            if self._line_feeds or not text:
                return
        elif self._line_feeds or self._after_furniture:
            self._start_line(node)
            return
        self._append(node)

    def _start_line(self, node: Text) -> None:
        """Writes the first text after a break, joined to its drop cap if it has one."""
        words = node.text.lstrip()
        if self._after_furniture and words[0].isupper():
            self._line_feeds = 2
        initial, self._initial = self._initial, None
        self._after_furniture = self._after_picture = False
        is_lowercase = words[0].islower()
        if is_lowercase and self._line_feeds and self._is_initial_on_its_own():
            self._join_to_initial(node)
            return
        if self._line_feeds:
            self._break_line()
        if initial and is_lowercase:
            self._append(_stripped(initial))
            self._join_to_initial(node)
        else:
            self._append(node)

    def _is_initial_on_its_own(self) -> bool:
        return is_initial(self._line()) and self._page.paragraph_starts[-1][1].meaning != ITEM

    def _join_to_initial(self, node: Text) -> None:
        """White space after a drop cap is only the source's layout, unless the letter is a word by itself."""
        self._line_feeds = 0
        is_word = self._line().strip()[-1] in _ONE_LETTER_WORDS
        if self._line()[-1].isspace() and not is_word:
            self._drop_closing_space()
        has_one_space = node.text[0].isspace() and not node.text[1].isspace()
        self._append(node if is_word and has_one_space else _stripped(node, keep_end=True))

    def _drop_closing_space(self) -> None:
        """Turns it into placeholders, since boxes have been measured with it."""
        for index in range(len(self._parts) - 1, -1, -1):
            letters = self._parts[index].rstrip()
            self._parts[index] = letters.ljust(len(self._parts[index]), ZERO_WIDTH)
            if letters:
                return

    def _break_line(self) -> None:
        """One line feed may end a paragraph; two do."""
        if self._length:
            count = min(self._line_feeds, 2)
            self._parts.append("\n" * count)
            self._length += count
        if self._line_feeds > 1:
            self._page.paragraph_starts.append((self._length, self._box))
            self._page.is_truncated = len(self._page.paragraph_starts) > MAX_PARAGRAPHS
        self._line_feeds, self._line_start = 0, len(self._parts)

    def _append(self, node: Text) -> None:
        text, start = node.text, self._length
        if self._opening:
            for box in self._opening:
                box.start = start
            self._opening.clear()
        self._parts.append(text)
        self._length += len(text)
        if node.end:  # Text that the reader added, such as `^`, has no source.
            self._page.pieces.append(Piece(start, self._length, node.start, node.end))


def _stripped(node: Text, keep_end: bool = False) -> Text:
    text = node.text.lstrip() if keep_end else node.text.strip()
    if len(node.text) != node.end - node.start:
        return Text(text, node.start, node.end)
    start = node.start + node.text.index(text)
    return Text(text, start, start + len(text))

"""Measures a page's paragraphs: how much prose each has, and how it is set."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from summarizers.text.markup.elements import HEADINGS, tags
from summarizers.text.markup.page import Box, Page
from summarizers.text.visible import END, START, Region

SENTENCE_STOP = re.compile(r"[.!?…](?![\w/.])|[。！？।؟։።]")

_SHORTEST_PROSE = 15
_PROSE_WITHOUT_A_STOP = 120
_LONGEST_MEASURED = 3000
_MOSTLY_LINKS = 0.7
_SHORTEST_LINKED_TITLE = 20
_RUNNING_TEXT = tags("p li ul ol dl dd dt blockquote pre") | HEADINGS
_DIGITS = re.compile(r"\d+")


class Style(NamedTuple):
    """How a box is set. A story's paragraphs share one style, whatever the publisher has named it."""

    path: int
    """Stands for the tags from the top of the page down to the box."""
    name: str
    """The first class of the box, or of the nearest box around it that has one. It is compared, never read."""


@dataclass(slots=True, eq=False)
class Paragraph:
    start: int
    end: int
    text: str
    box: Box
    """The innermost box that holds all of it."""
    container: Box
    """The nearest box that is more than a paragraph, a list or a quotation."""
    is_link: bool
    prose: int
    """The characters of its sentences, outside links. 0 for a label, a heading or a link."""


class Paragraphs:
    """All paragraphs of a page, in order, and sums over those in a box."""

    def __init__(self, page: Page) -> None:
        ends = [start for start, _ in page.paragraph_starts[1:]] + [len(page.text)]
        places = zip(page.paragraph_starts, ends, strict=False)
        self.all = [_measure(page, start, end, box) for (start, box), end in places]
        self.styles = _styles(page.boxes)
        self._starts = [paragraph.start for paragraph in self.all]
        self._prose_before = [0, *accumulate(paragraph.prose for paragraph in self.all)]

    @cached_property
    def _texts_before(self) -> list[int]:
        return [0, *accumulate(paragraph.prose > 0 for paragraph in self.all)]

    @cached_property
    def _titles_before(self) -> list[int]:
        return [0, *accumulate(map(is_linked_title, self.all))]

    def between(self, start: int, end: int) -> list[Paragraph]:
        """Those that start between two offsets of the visible text."""
        return self.all[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def inside(self, box: Box) -> range:
        """The indices of those in a box."""
        return range(bisect_left(self._starts, box.start), bisect_left(self._starts, box.end))

    def prose_in(self, box: Box) -> int:
        return self._sum_in(box, self._prose_before)

    def prose_paragraphs_in(self, box: Box) -> int:
        return self._sum_in(box, self._texts_before)

    def linked_titles_in(self, box: Box) -> int:
        return self._sum_in(box, self._titles_before)

    def _sum_in(self, box: Box, sums_before: Sequence[int]) -> int:
        indices = self.inside(box)
        return sums_before[indices.stop] - sums_before[indices.start]


def heading_tag(paragraph: Paragraph) -> str | None:
    """The tag of the heading that the paragraph is in, if any."""
    box = paragraph.box
    if box.element.tag not in HEADINGS and box.parent:
        box = box.parent
    tag = box.element.tag
    return "h1" if tag in ("hl1", "headline") else tag if tag in HEADINGS else None


def is_linked_title(paragraph: Paragraph) -> bool:
    return paragraph.is_link and (len(paragraph.text) >= _SHORTEST_LINKED_TITLE or bool(heading_tag(paragraph)))


def _measure(page: Page, start: int, end: int, box: Box) -> Paragraph:
    written = page.text[start:end].rstrip()
    end = start + len(written)
    text = " ".join(written[:_LONGEST_MEASURED].split())
    while box.parent and box.end < end:
        box = box.parent
    container = box
    while container.parent and (container.element.tag in _RUNNING_TEXT or not container.element.is_block):
        container = container.parent
    linked = characters_in(page.links, page.text, start, min(end, start + _LONGEST_MEASURED))
    is_link = linked > _MOSTLY_LINKS * len(text)
    is_heading = box.element.tag in HEADINGS and (box.element.is_closed or len(text) < _PROSE_WITHOUT_A_STOP)
    prose = len(text) - linked if reads_as_prose(text) and not is_link and not is_heading else 0
    return Paragraph(start, end, text, box, container, is_link, prose)


def reads_as_prose(text: str) -> bool:
    """Whether a paragraph has a sentence, or is too long for a label. Not all scripts mark the end of a sentence."""
    return len(text) >= _PROSE_WITHOUT_A_STOP or (len(text) >= _SHORTEST_PROSE and bool(SENTENCE_STOP.search(text)))


def characters_in(regions: Sequence[Region], text: str, start: int, end: int) -> int:
    """How much of a stretch of text lies in the regions, with white space collapsed."""
    inside = regions[bisect_right(regions, start, key=END) : bisect_left(regions, end, key=START)]
    return sum(len(" ".join(text[max(start, region.start) : min(end, region.end)].split())) for region in inside)


def _styles(boxes: Sequence[Box]) -> dict[Box, Style]:
    styles: dict[Box, Style] = {}
    paths: dict[tuple[int, str], int] = {}
    for box in boxes:
        around = styles[box.parent] if box.parent else Style(0, "")
        classes = box.element.attributes.get("class", "")[:100].split(maxsplit=1)
        path = paths.setdefault((around.path, box.element.tag), len(paths) + 1)
        styles[box] = Style(path, _DIGITS.sub("", classes[0]) if classes else around.name)
    return styles

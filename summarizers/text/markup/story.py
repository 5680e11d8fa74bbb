"""Finds the story on a page by where the prose is. Names and tags only cast doubt, and the story overrules them.

1. `boxes` guesses which boxes are furniture from what they hold.
2. `main_text` finds the paragraphs that the story mostly consists of.
3. A box that looks like furniture is furniture, unless it holds that text.
4. On a whole page, `extent` excludes each paragraph that is neither main text nor its lead or sequel.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from summarizers.text.languages.catalogue import Languages
from summarizers.text.markup.boxes import guess_from_content
from summarizers.text.markup.elements import POPUP, Meaning, tags
from summarizers.text.markup.extent import outside_the_story
from summarizers.text.markup.headline import About, find_headline
from summarizers.text.markup.main_text import IN_VAGUE_NAME, find_main_text, trust_in_boxes
from summarizers.text.markup.page import Box, Page
from summarizers.text.markup.prose import Paragraph, Paragraphs, Style, characters_in, reads_as_prose
from summarizers.text.visible import Region, outermost, region_at

_PAGE_TAGS = tags("html body main article")
_PLAIN_TAGS = tags("p ul ol blockquote")
_FEWEST_TO_OVERRULE_A_TAG = 3
_MOST_CLOSING_NOTES = 4
_MOSTLY = 0.8
_QUOTATION_MARKS = tuple('"“„«‘')


class Story(NamedTuple):
    furniture: Sequence[Region]
    headline: str
    prose: int
    """The characters of prose that nothing casts serious doubt on."""


def find_story(page: Page, about: About, languages: Languages) -> Story:
    if _is_plain(page):
        return Story(_with_closing_notes(page, _regions_of(page.boxes)), "", len(page.text))
    paragraphs = Paragraphs(page)
    headline = find_headline(paragraphs.all, about)
    guess_from_content(page, paragraphs, headline, languages)
    trust = trust_in_boxes(page.boxes, headline)
    main_text = find_main_text(paragraphs, trust, headline)
    overruling = _Overruling(page.boxes, paragraphs, main_text, headline, about)
    furniture = _regions_of(box for box in page.boxes if box.is_furniture and not overruling.overrules(box))
    if main_text and any(box.element.tag in _PAGE_TAGS for box in page.boxes):
        furniture = outermost([*furniture, *outside_the_story(paragraphs, main_text, headline, furniture, about)])
    undoubted = sum(paragraph.prose for paragraph in paragraphs.all if trust[paragraph.box] >= IN_VAGUE_NAME)
    return Story(_with_closing_notes(page, furniture), headline.text if headline else "", undoubted)


def _is_plain(page: Page) -> bool:
    """Whether a body is only a story with well-marked furniture, as most from feeds are. It needs no search."""
    for box in page.boxes[1:]:
        element, length = box.element, box.end - box.start
        if box.is_furniture:
            if not box.is_marked_by_tag or element.tag == "h1" or 2 * length > len(page.text):
                return False
        elif element.tag not in _PLAIN_TAGS and (element.tag in _PAGE_TAGS or length < len(page.text)):
            return False
    return not page.hidden and not page.picture_texts


def _with_closing_notes(page: Page, furniture: list[Region]) -> list[Region]:
    """Adds the paragraphs in italics or small type under a story: who wrote it, where it first stood, what to do."""
    notes: list[Region] = []
    end = len(page.text)
    for start, _ in reversed(page.paragraph_starts if page.small_print else []):
        text = page.text[start:end].rstrip()
        end = start + len(text)
        if not region_at(furniture, start, end) and reads_as_prose(text):
            in_small_print = characters_in(page.small_print, page.text, start, end)
            is_quotation = region_at(page.roles, start, end) or text.lstrip().startswith(_QUOTATION_MARKS)
            if is_quotation or in_small_print < _MOSTLY * len(" ".join(text.split())):
                return outermost([*furniture, *notes]) if len(notes) <= _MOST_CLOSING_NOTES else furniture
            notes.append(Region(start, end, "housekeeping"))
        end = start
    return furniture


def _regions_of(boxes: Iterable[Box]) -> list[Region]:
    return outermost(
        Region(box.start, box.end, "aside" if box.meaning == POPUP else box.meaning.kind)
        for box in boxes
        if box.meaning and box.is_furniture and box.start < box.end
    )


class _Overruling:
    """Knows which of the boxes that look like furniture are part of the story after all."""

    def __init__(
        self,
        boxes: Sequence[Box],
        paragraphs: Paragraphs,
        main_text: Sequence[Paragraph],
        headline: Paragraph | None,
        about: About,
    ) -> None:
        self._styles, self._headline = paragraphs.styles, headline
        self._prose = _sum_in_boxes(boxes, {paragraph: paragraph.prose for paragraph in main_text})
        self._paragraphs = _sum_in_boxes(boxes, dict.fromkeys(main_text, 1))
        self._half = self._prose[boxes[0]] / 2
        self._prose_in_like_boxes: Counter[tuple[Meaning | None, Style]] = Counter()
        for box, prose in self._prose.items():
            self._prose_in_like_boxes[box.meaning, self._styles[box]] += prose
        self._styles_of_story = {
            self._styles[box] for member in main_text for box in (member.box, member.container) if not box.is_furniture
        }
        opening = paragraphs.between(headline.end, main_text[0].end) if headline and main_text else []
        self._lead = next((paragraph for paragraph in opening if about.describes(paragraph.text)), None)

    def overrules(self, box: Box) -> bool:
        holds_headline = bool(self._headline and box.holds(self._headline.start))
        if box.is_marked_by_tag:
            fewest = 2 if holds_headline else _FEWEST_TO_OVERRULE_A_TAG
            return self._prose[box] > self._half and self._paragraphs[box] >= fewest
        style = self._styles[box]
        if self._prose[box] and (holds_headline or self._prose_in_like_boxes[box.meaning, style] > self._half):
            return True
        is_guessed_from_content = box.meaning != box.element.meaning and box.element.is_block
        if is_guessed_from_content and box.element.tag != "p" and style in self._styles_of_story:
            return True
        is_photo = bool(box.meaning and box.meaning.kind == "photo")
        return bool(self._lead and box.holds(self._lead.start)) and not (is_photo and not is_guessed_from_content)


def _sum_in_boxes(boxes: Sequence[Box], amounts: Mapping[Paragraph, int]) -> Counter[Box]:
    """For each box, the sum of the amounts of the paragraphs inside it."""
    sums: Counter[Box] = Counter()
    for paragraph, amount in amounts.items():
        sums[paragraph.box] += amount
    for box in reversed(boxes):
        if box.parent and box in sums:
            sums[box.parent] += sums[box]
    return sums

"""Finds the story on a page by where the prose is. Names and tags only cast doubt, and the story overrules them.

1. `boxes` guesses which boxes are furniture from what they hold.
2. `main_text` finds the paragraphs that the story mostly consists of.
3. A box that looks like furniture is furniture, unless `overruling` finds that it holds that text or its lead.
4. On a whole page, `extent` excludes each paragraph that is neither main text nor its lead or sequel.
5. The paragraph that `standfirst` finds is story, whatever is around it.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from summarizers.text.languages.catalogue import Languages
from summarizers.text.markup.about import About
from summarizers.text.markup.boxes import guess_from_content
from summarizers.text.markup.elements import POPUP, tags
from summarizers.text.markup.extent import outside_the_story
from summarizers.text.markup.headline import find_headline
from summarizers.text.markup.main_text import IN_VAGUE_NAME, find_main_text, trust_in_boxes
from summarizers.text.markup.overruling import Overruling
from summarizers.text.markup.page import Box, Page
from summarizers.text.markup.prose import Paragraph, Paragraphs, characters_in, reads_as_prose
from summarizers.text.markup.standfirst import find_standfirst
from summarizers.text.visible import Region, outermost, region_at

_PAGE_TAGS = tags("html body main article")
_PLAIN_TAGS = tags("p ul ol blockquote")
_MOST_CLOSING_NOTES = 4
_MOSTLY = 0.8
_QUOTATION_MARKS = tuple('"“„«‘')


class Story(NamedTuple):
    furniture: Sequence[Region]
    headline: str
    prose: int
    """The characters of prose that nothing casts serious doubt on."""
    standfirst: Sequence[Region] = ()


def find_story(page: Page, about: About, languages: Languages) -> Story:
    if _is_plain(page):
        return Story(_with_closing_notes(page, outermost(_regions_of(page.boxes))), "", len(page.text))
    paragraphs = Paragraphs(page)
    headline = find_headline(paragraphs.all, about)
    guess_from_content(page, paragraphs, headline, languages)
    trust = trust_in_boxes(page.boxes, headline)
    main_text = find_main_text(paragraphs, trust, headline)
    overruling = Overruling(page.boxes, paragraphs, main_text, headline, about)
    furniture = _regions_of(
        box for box in page.boxes if box.meaning and box.is_furniture and not overruling.overrules(box, box.meaning)
    )
    if main_text and any(box.element.tag in _PAGE_TAGS for box in page.boxes):
        furniture += outside_the_story(paragraphs, main_text, headline, outermost(furniture), about)
    if standfirst := find_standfirst(paragraphs, headline, main_text, about):
        furniture = list(_leaving_free(standfirst, furniture))
    return Story(
        furniture=_with_closing_notes(page, outermost(furniture)),
        headline=headline.text if headline else "",
        prose=sum(paragraph.prose for paragraph in paragraphs.all if trust[paragraph.box] >= IN_VAGUE_NAME),
        standfirst=[Region(standfirst.start, standfirst.end, "standfirst")] if standfirst else (),
    )


def _leaving_free(paragraph: Paragraph, furniture: Iterable[Region]) -> Iterator[Region]:
    """Cuts the paragraph out of the regions around it. Those inside it stay, such as a date."""
    for region in furniture:
        if region.start > paragraph.start or region.end < paragraph.end:
            yield region
        else:
            parts = region._replace(end=paragraph.start), region._replace(start=paragraph.end)
            yield from (part for part in parts if part.start < part.end)


def _is_plain(page: Page) -> bool:
    """Whether a body is only a story with well-marked furniture, as most from feeds are. It needs no search."""
    for box in page.boxes[1:]:
        element, length = box.element, box.end - box.start
        if box.is_furniture:
            if not box.is_marked_by_tag or element.tag == "h1" or 2 * length > len(page.text):
                return False
        elif element.tag not in _PLAIN_TAGS and (element.tag in _PAGE_TAGS or length < len(page.text)):
            return False
    has_photo_text = page.picture_texts or any(box.follows_picture and box.is_small for box in page.boxes)
    return not page.hidden and not has_photo_text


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
    return [
        Region(box.start, box.end, "aside" if box.meaning == POPUP else box.meaning.kind)
        for box in boxes
        if box.meaning and box.is_furniture and box.start < box.end
    ]

"""Finds a page's standfirst: the editor's summary between the headline and the text, and often the best caption.

It is set unlike the story. It may be a heading, share a box with the headline, or have no full stop.
"""

import re
from collections.abc import Sequence

from summarizers.text.markup import names
from summarizers.text.markup.about import About
from summarizers.text.markup.elements import HEADING, ITEM, QUOTATION
from summarizers.text.markup.page import Box
from summarizers.text.markup.prose import Paragraph, Paragraphs, heading_tag

_SHORTEST = 45
_LONGEST = 900
_SHORTEST_HEADING = 60
_SHORTEST_HEADING_WITHOUT_A_STOP = 90
_MOST_PARAGRAPHS_SEARCHED = 100
_NEAREST_BOXES = 3
_LIKENESS_OF_A_TITLE = 0.8
_FULL_STOP = re.compile(r"\w{3}[\"”“’»)]?\.(?!\S)")
_NEVER_AROUND_A_STANDFIRST = ("photo", "consent", "aside")


def find_standfirst(
    paragraphs: Paragraphs, headline: Paragraph | None, main_text: Sequence[Paragraph], about: About
) -> Paragraph | None:
    """The first paragraph that shows itself to be one, from the headline down to the main text's first."""
    opening = next((paragraph for paragraph in main_text if headline and paragraph.start > headline.start), None)
    if not headline or not opening:
        return None
    for paragraph in paragraphs.between(headline.end, opening.end)[:_MOST_PARAGRAPHS_SEARCHED]:
        if not _has_the_shape(paragraph, headline, about):
            continue
        around = [box for box in paragraph.box.outwards() if not box.holds(headline.start)]
        doubts = [box for box in around if _casts_doubt(box)]
        is_described = about.describes(paragraph.text) and not _may_be_broken_off(paragraph, paragraphs)
        if is_described and all(map(_yields_to_the_description, doubts)):
            return paragraph
        if not doubts and (any(map(_is_named_standfirst, around[:_NEAREST_BOXES])) or _is_long_heading(paragraph)):
            return paragraph
    return None


def _has_the_shape(paragraph: Paragraph, headline: Paragraph, about: About) -> bool:
    """Pages also repeat their headline, or show the title that they give to search engines."""
    text = paragraph.text
    is_running_text = not paragraph.is_link and paragraph.box.meaning not in (ITEM, QUOTATION)
    if not is_running_text or not _SHORTEST <= len(text) <= _LONGEST or heading_tag(paragraph) == "h1":
        return False
    return text not in headline.text and about.likeness_to_title(text) < _LIKENESS_OF_A_TITLE


def _may_be_broken_off(paragraph: Paragraph, paragraphs: Paragraphs) -> bool:
    """Where only line breaks part the paragraphs, a stray pair of them may stand in the middle of a sentence."""
    following = paragraphs.between(paragraph.end, paragraph.box.end)[:1]
    return any(one.box is paragraph.box for one in following)


def _casts_doubt(box: Box) -> bool:
    """Readers' comments never stand above the story: there, `comment` names an opinion piece."""
    if not box.meaning or not box.is_furniture:
        return False
    if box.meaning.kind == HEADING.kind:
        return names.names_other_than_a_heading(box.element.attributes.get("class", ""))
    return box.meaning.kind != "comments" or box.is_marked_by_tag


def _yields_to_the_description(box: Box) -> bool:
    """Some pages give a photo's text as their description."""
    is_named_so = box.element.meaning is not None and box.element.meaning.kind in _NEVER_AROUND_A_STANDFIRST
    return not (box.is_marked_by_tag or is_named_so)


def _is_named_standfirst(box: Box) -> bool:
    attributes = box.element.attributes
    return attributes.get("itemprop") == "description" or names.names_a_standfirst(attributes.get("class", ""))


def _is_long_heading(paragraph: Paragraph) -> bool:
    """A crosshead is short, or asks a question."""
    if not heading_tag(paragraph):
        return False
    if _FULL_STOP.search(paragraph.text):
        return len(paragraph.text) >= _SHORTEST_HEADING
    return len(paragraph.text) >= _SHORTEST_HEADING_WITHOUT_A_STOP and not paragraph.text.endswith("?")

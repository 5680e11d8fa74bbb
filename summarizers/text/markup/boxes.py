"""Guesses what a box is from what it holds, whatever its name: a picture with its text, a teaser, a comment."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, takewhile

from summarizers.text.languages.catalogue import Languages
from summarizers.text.markup.elements import ARTICLE, ITEM, SMALL_PRINT, Meaning
from summarizers.text.markup.page import Box, Page
from summarizers.text.markup.prose import Paragraph, Paragraphs, heading_tag, is_linked_title

_PHOTO, _TEASER = Meaning("photo", is_guess=True), Meaning("related", is_guess=True)
_FORM, _COMMENT = Meaning("form", is_guess=True), Meaning("comments", is_guess=True)

_LONGEST_PHOTO_TEXT = 400
_LONGEST_TEASER = 500
_LONGEST_BOX_HEADING = 60
_MOST_PARAGRAPHS = 8
_COMPARED_CHARS = 60
_FEWEST_COMMENTS = 3
_LONGEST_SIGNATURE = 60
_NUMBER_OUTSIDE_A_LIST = re.compile(r"(?!^\d\d?[.)] )\b\d")
"""The number in `1. Fennow` counts the story's sections, and is no date."""


def guess_from_content(page: Page, paragraphs: Paragraphs, headline: Paragraph | None, languages: Languages) -> None:
    """Gives a meaning to the boxes that have none and look like furniture. Inner boxes are judged first."""
    _mark_picture_texts(page, paragraphs)
    _mark_small_type_under_pictures(paragraphs)
    _mark_comments(page, paragraphs)
    explained: set[Box | None] = set()
    for box in reversed(page.boxes[1:]):
        if box.element.tag == "p" or (headline and box.holds(headline.start)) or not paragraphs.prose_in(box):
            continue
        indices = paragraphs.inside(box)
        inside = paragraphs.all[indices.start : min(indices.stop, indices.start + _MOST_PARAGRAPHS + 1)]
        if opens_other_stories := bool(inside) and _opens_other_stories(inside, languages):
            links = sum(paragraph.is_link for paragraph in paragraphs.between(box.start, box.end))
            box.lists_other_stories = links >= paragraphs.prose_paragraphs_in(box)
        if box.meaning in (None, ARTICLE, ITEM, SMALL_PRINT):
            if opens_other_stories:
                box.meaning = _TEASER
            elif len(inside) <= _MOST_PARAGRAPHS and box not in explained:
                box.meaning = _guess(box, inside) or box.meaning
        if box in explained or box.is_furniture:
            explained.add(box.parent)  # Its picture or link says nothing about the text beside the box.


def _mark_picture_texts(page: Page, paragraphs: Paragraphs) -> None:
    """A paragraph that repeats a picture's `alt` text describes that picture."""
    openings = {text[:_COMPARED_CHARS] for text in page.picture_texts}
    for paragraph in paragraphs.all if openings else ():
        box = paragraph.box
        is_repeat = paragraph.prose and paragraph.text[:_COMPARED_CHARS] in openings
        if is_repeat and box.parent and box.meaning is None and len(paragraphs.inside(box)) == 1:
            box.meaning = _PHOTO


def _mark_small_type_under_pictures(paragraphs: Paragraphs) -> None:
    """Unless the next paragraph is set as small, since the whole story then is."""
    for paragraph, following in pairwise(one for one in paragraphs.all if one.prose):
        box, is_short = paragraph.box, paragraph.prose <= _LONGEST_PHOTO_TEXT
        if box.follows_picture and is_short and box.meaning is None and box.is_small and not following.box.is_small:
            box.meaning = _PHOTO


def _mark_comments(page: Page, paragraphs: Paragraphs) -> None:
    """Comments are a row of like boxes, in each of which a name and a date come before the prose."""
    rows: defaultdict[tuple[Box | None, str], list[Box]] = defaultdict(list)
    for box in page.boxes:
        if box.meaning in (None, ARTICLE, ITEM) and len(indices := paragraphs.inside(box)) > 1:
            inside = paragraphs.all[indices.start : min(indices.stop, indices.start + _MOST_PARAGRAPHS)]
            if paragraphs.prose_in(box) and _is_signed(inside):
                rows[box.parent, box.element.tag].append(box)
    for row in rows.values():
        for box in row if len(row) >= _FEWEST_COMMENTS else ():
            box.meaning = _COMMENT


def _is_signed(inside: Sequence[Paragraph]) -> bool:
    labels = list(takewhile(lambda paragraph: not paragraph.prose, inside))
    if not labels or any(len(label.text) > _LONGEST_SIGNATURE or heading_tag(label) for label in labels):
        return False
    has_date = any(_NUMBER_OUTSIDE_A_LIST.search(label.text) for label in labels)
    return has_date and any(paragraph.is_link for paragraph in inside)


def _opens_other_stories(inside: Sequence[Paragraph], languages: Languages) -> bool:
    """Whether it starts with a heading such as "Most read"."""
    first = inside[0]
    is_heading = heading_tag(first) not in (None, "h1") and len(first.text) <= _LONGEST_BOX_HEADING
    return is_heading and languages.heads_other_stories(first.text)


def _guess(box: Box, inside: Sequence[Paragraph]) -> Meaning | None:
    prose = [paragraph for paragraph in inside if paragraph.prose]
    length = sum(paragraph.prose for paragraph in prose)
    if length > _LONGEST_TEASER:
        return None
    if box.fields:
        return _FORM
    before = inside[: inside.index(prose[0])]
    if len(prose) == 1 and any(map(is_linked_title, before)):
        return _TEASER
    if len(prose) == 1 and length <= _LONGEST_PHOTO_TEXT and not any(map(heading_tag, inside)):
        is_own_text = box.element.is_block and "class" in box.element.attributes and prose[0].box is box
        return _PHOTO if box.pictures or (box.follows_picture and is_own_text) else None
    return None

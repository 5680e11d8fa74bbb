"""Decides which of the boxes that look like furniture are part of the story after all."""

from collections import Counter
from collections.abc import Mapping, Sequence

from summarizers.text.markup import names
from summarizers.text.markup.about import About
from summarizers.text.markup.elements import Meaning
from summarizers.text.markup.headline import restates
from summarizers.text.markup.page import Box
from summarizers.text.markup.prose import Paragraph, Paragraphs, Style

_FEWEST_TO_OVERRULE_A_TAG = 3
_FEWEST_UNDER_A_FOLD = 4
_DEEPEST_FOLD = 3
_SHORTEST_LEAD_BESIDE_A_PICTURE = 125
_NEVER_A_ONE_PARAGRAPH_STORY = ("consent", "photo")
_NAMES_OF_LAYOUT = ("promotion", "navigation", "byline", "timestamp")
"""Names that a box around the lead may well have."""


class Overruling:
    """A guess gives way to half of the main text, or to the lead. A tag gives way only to several paragraphs."""

    def __init__(
        self,
        boxes: Sequence[Box],
        paragraphs: Paragraphs,
        main_text: Sequence[Paragraph],
        headline: Paragraph | None,
        about: About,
    ) -> None:
        self._paragraphs, self._styles, self._headline = paragraphs, paragraphs.styles, headline
        self._containers = {paragraph.container for paragraph in main_text}
        self._prose = _sum_in_boxes(boxes, {paragraph: paragraph.prose for paragraph in main_text})
        self._paragraph_counts = _sum_in_boxes(boxes, dict.fromkeys(main_text, 1))
        self._story_paragraphs = len(main_text)
        self._half = self._prose[boxes[0]] / 2
        self._prose_in_like_boxes: Counter[tuple[Meaning | None, Style]] = Counter()
        for box, prose in self._prose.items():
            self._prose_in_like_boxes[box.meaning, self._styles[box]] += prose
        self._styles_of_story = {
            self._styles[box] for member in main_text for box in (member.box, member.container) if not box.is_furniture
        }
        opening = paragraphs.between(headline.end, main_text[0].end) if headline and main_text else []
        self._described = next((paragraph for paragraph in opening if about.describes(paragraph.text)), None)
        self._on_the_subject = next((p for p in opening if p.prose and restates(p, headline, about)), None)
        self._lead_by_a_picture = _lead_by_a_picture(paragraphs, main_text, headline, about)

    def overrules(self, box: Box, meaning: Meaning) -> bool:
        if box.lists_other_stories and self._headline:  # Under a video or a paywall, it may have all of the prose.
            return False
        holds_headline = _holds(box, self._headline)
        if box.is_marked_by_tag:
            fewest = 2 if holds_headline else _FEWEST_TO_OVERRULE_A_TAG
            return self._prose[box] > self._half and self._paragraph_counts[box] >= fewest
        is_named = meaning == box.element.meaning
        if is_named and meaning.kind in _NEVER_A_ONE_PARAGRAPH_STORY and self._story_paragraphs == 1:
            return holds_headline
        style = self._styles[box]
        if self._prose[box] and (holds_headline or self._prose_in_like_boxes[meaning, style] > self._half):
            return True
        if not is_named and box.element.is_block and box.element.tag != "p" and style in self._styles_of_story:
            return True
        if meaning.kind in _NAMES_OF_LAYOUT and _holds(box, self._on_the_subject):
            return True
        if meaning.kind == "photo" and not is_named and _holds(box, self._lead_by_a_picture):
            return True
        if meaning.kind == "related" and self._is_the_rest_of_the_story(box):
            return True
        return _holds(box, self._described) and not (is_named and meaning.kind == "photo")

    def _is_the_rest_of_the_story(self, box: Box) -> bool:
        """A page may fold it away under "Read more". Teasers under that name would have linked titles."""
        attributes, paragraphs = box.element.attributes, self._paragraphs
        if not any(names.names_a_fold(attributes.get(name, "")) for name in ("id", "class")):
            return False
        if paragraphs.prose_paragraphs_in(box) < _FEWEST_UNDER_A_FOLD or paragraphs.linked_titles_in(box):
            return False
        return not self._containers.isdisjoint(box.outwards(_DEEPEST_FOLD))


def _lead_by_a_picture(
    paragraphs: Paragraphs, main_text: Sequence[Paragraph], headline: Paragraph | None, about: About
) -> Paragraph | None:
    """The first prose under the headline, if it is the lead even should it stand by a picture.

    A photo's text often restates the headline too, but then so does the paragraph after it. It is seldom long.
    """
    below = paragraphs.between(headline.end if headline else 0, main_text[-1].end) if main_text else []
    prose = [paragraph for paragraph in below if paragraph.prose]
    if not prose:
        return None
    is_long = prose[0].prose >= _SHORTEST_LEAD_BESIDE_A_PICTURE and prose[0].container.pictures > 0
    alone_restates = [restates(paragraph, headline, about) for paragraph in prose[:2]] == [True, False]
    return prose[0] if is_long or alone_restates else None


def _holds(box: Box, paragraph: Paragraph | None) -> bool:
    return paragraph is not None and box.holds(paragraph.start)


def _sum_in_boxes(boxes: Sequence[Box], amounts: Mapping[Paragraph, int]) -> Counter[Box]:
    """For each box, the sum of the amounts of the paragraphs inside it."""
    sums: Counter[Box] = Counter()
    for paragraph, amount in amounts.items():
        sums[paragraph.box] += amount
    for box in reversed(boxes):
        if box.parent and box in sums:
            sums[box.parent] += sums[box]
    return sums

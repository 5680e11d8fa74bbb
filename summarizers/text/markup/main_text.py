"""Finds a story's main text: of the groups of paragraphs in one style, that with most prose soon after the headline."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from summarizers.text.markup.elements import ARTICLE, HEADING, ITEM, MAIN, STORY
from summarizers.text.markup.page import Box
from summarizers.text.markup.prose import Paragraph, Paragraphs, Style

# The share of a paragraph's prose that counts, by what surrounds it.
IN_VAGUE_NAME = 0.5
_IN_TELLING_NAME = 0.15
_IN_FURNITURE_TAG = 0.05
_MARKED_AS_STORY = 2.0
_BEFORE_HEADLINE = 0.1
_OUTSIDE_HEADLINES_ARTICLE = 0.3
_IN_A_LIST = 0.5
_ALONE_IN_ITS_STYLE = 0.5

_TELLING_NAMES = ("comments", "consent", "related", "byline", "photo")
_MOST_LANDMARKS = 3

_FADING_CHARS = 1500
"""After this much other text since the headline, a paragraph counts for about a third."""
_FROM_THE_TOP = 0.4
"""Without a headline, the distance from the top of the page says less."""
_CHARS_FOR_A_LABEL = 50
"""What a link, a name or a date adds to that distance. Many of them stand between a story and its comments."""
_LONGEST_GAP = 500


def trust_in_boxes(boxes: Sequence[Box], headline: Paragraph | None) -> dict[Box, float]:
    """For each box, the share of its prose that counts. No name casts doubt on a box around the headline."""
    landmarks = [box for box in boxes if box.meaning in (MAIN, STORY)][:_MOST_LANDMARKS]
    landmarks += [headline.box] if headline else []
    around_landmarks = {box for landmark in landmarks for box in landmark.outwards()[1:]}
    trust: dict[Box, float] = {}
    for box in boxes:
        inherited = trust[box.parent] if box.parent else 1.0
        meaning = box.meaning
        if meaning == STORY and inherited >= IN_VAGUE_NAME:
            trust[box] = _MARKED_AS_STORY
        elif not meaning or not box.is_furniture or (box in around_landmarks and meaning != HEADING):
            trust[box] = inherited
        elif box.is_marked_by_tag:
            trust[box] = min(inherited, _IN_FURNITURE_TAG)
        else:
            trust[box] = min(inherited, _IN_TELLING_NAME if meaning.kind in _TELLING_NAMES else IN_VAGUE_NAME)
    return trust


def find_main_text(paragraphs: Paragraphs, trust: Mapping[Box, float], headline: Paragraph | None) -> list[Paragraph]:
    """Nothing for a page without prose."""
    styles = _styles_of_groups(paragraphs)
    groups: defaultdict[Style, list[Paragraph]] = defaultdict(list)
    scores: defaultdict[Style, float] = defaultdict(float)
    doubted: defaultdict[Style, float] = defaultdict(float)
    for paragraph, weight in _weighed(paragraphs, trust, headline):
        style = styles[paragraph]
        groups[style].append(paragraph)
        # Doubted prose is no distance for other groups, but it is for its own: length must not outweigh doubt.
        scores[style] += weight * _fading(doubted[style])
        doubted[style] += paragraph.prose * max(1 - trust[paragraph.box], 0)
    for style, group in groups.items():
        scores[style] *= _ALONE_IN_ITS_STYLE if len(group) == 1 else 1
    return groups[max(scores, key=scores.__getitem__)] if groups else []


def _styles_of_groups(paragraphs: Paragraphs) -> dict[Paragraph, Style]:
    """Paragraphs that each have a box of their own are one group if they follow each other, whatever their names."""
    styles: dict[Paragraph, Style] = {}
    previous = None
    for paragraph in paragraphs.all:
        style = paragraphs.styles[paragraph.container]
        has_own_box = paragraph.prose > 0 and len(paragraphs.inside(paragraph.container)) == 1
        if has_own_box and previous and styles[previous].path == style.path:
            style = styles[previous]
        styles[paragraph] = style
        previous = paragraph if has_own_box else None
    return styles


def _weighed(
    paragraphs: Paragraphs, trust: Mapping[Box, float], headline: Paragraph | None
) -> Iterator[tuple[Paragraph, float]]:
    """Each paragraph of prose, and how strongly it speaks for its group."""
    around_headline = headline.box.outwards() if headline else []
    article = next((box for box in around_headline if box.meaning == ARTICLE and paragraphs.prose_in(box)), None)
    distance = gap = 0.0
    for paragraph in paragraphs.all:
        weight = paragraph.prose * trust[paragraph.box] * (_IN_A_LIST if paragraph.box.meaning == ITEM else 1)
        if headline and paragraph.start < headline.start:
            if weight:
                yield paragraph, weight * _BEFORE_HEADLINE * _fading(paragraph.prose / 2)
        elif weight:
            length = min(weight, paragraph.prose)
            distance += min(gap, _LONGEST_GAP)
            weight *= _fading((distance + min(length, _FADING_CHARS) / 2) * (1 if headline else _FROM_THE_TOP))
            if article and not article.holds(paragraph.start):
                weight *= _OUTSIDE_HEADLINES_ARTICLE
            yield paragraph, weight
            distance, gap = distance + length, 0
        elif distance:
            gap += _CHARS_FOR_A_LABEL * min(trust[paragraph.box], 1)


def _fading(distance: float) -> float:
    return math.exp(-min(distance / _FADING_CHARS, 5))

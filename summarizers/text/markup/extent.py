"""Decides which paragraphs of a whole page belong with the story's main text."""

from collections import Counter
from collections.abc import Iterator, Sequence

from summarizers.text.markup.about import About
from summarizers.text.markup.elements import ARTICLE, LEAD
from summarizers.text.markup.page import Box
from summarizers.text.markup.prose import Paragraph, Paragraphs, heading_tag
from summarizers.text.visible import Region, region_at

_FEWEST_IN_A_SEQUEL = 3
_SHORTEST_OPENING = 60
_MOST_LINKS_IN_A_GAP = 3
"""More links than this between two paragraphs are a menu or a list."""


def outside_the_story(
    paragraphs: Paragraphs,
    main_text: Sequence[Paragraph],
    headline: Paragraph | None,
    furniture: Sequence[Region],
    about: About,
) -> Iterator[Region]:
    """A region for each paragraph that is not yet furniture, and is not part of the story."""
    free = [paragraph for paragraph in paragraphs.all if not region_at(furniture, paragraph.start, paragraph.end)]
    if headline and headline.start > main_text[-1].start:
        headline = None
    if headline:
        main_text = _within_one_story(paragraphs, main_text, headline)
    first, last = main_text[0], main_text[-1]
    frame = _frame(main_text, headline)
    before = [paragraph for paragraph in free if paragraph.start < first.start]
    after = [paragraph for paragraph in free if paragraph.start > first.start and frame.holds(paragraph.start)]
    story = {*_lead(before, first, headline, frame, about), *main_text, *_sequel(after, main_text, paragraphs)}
    for paragraph in free:
        if paragraph not in story:
            is_inset = first.start < paragraph.start < last.start
            yield Region(paragraph.start, paragraph.end, "aside" if is_inset else "outside_article")


def _within_one_story(paragraphs: Paragraphs, main_text: Sequence[Paragraph], headline: Paragraph) -> list[Paragraph]:
    """Some pages go on with further stories in the same style, each under a headline of its own."""
    members = [paragraph for paragraph in main_text if paragraph.start >= headline.start]
    style = paragraphs.styles[headline.box]
    for paragraph in paragraphs.between(members[0].end, members[-1].start):
        is_headline = heading_tag(paragraph) == "h1" and paragraphs.styles[paragraph.box] == style
        if is_headline and paragraph.container is not members[0].container:
            members = [member for member in members if member.start < paragraph.start]
            break
    article = next((box for box in headline.box.outwards() if box.meaning == ARTICLE), None)
    return [member for member in members if article and article.holds(member.start)] or members


def _frame(main_text: Sequence[Paragraph], headline: Paragraph | None) -> Box:
    """The smallest box with the headline and the main text. Without a headline, the box around the main text's."""
    start = headline.start if headline else main_text[0].start
    boxes = main_text[-1].container.outwards()
    if not headline and len(boxes) > 1 and boxes[0].element.tag not in ("article", "main"):
        boxes = boxes[1:]
    return next((box for box in boxes if box.holds(start)), boxes[-1])


def _lead(
    before: Sequence[Paragraph], first: Paragraph, headline: Paragraph | None, frame: Box, about: About
) -> list[Paragraph]:
    """Of the paragraphs before the main text, those that lead up to it or follow the headline, with no menu between."""
    if not headline:
        landmark = next((box for box in first.box.outwards() if box.element.tag in ("article", "main")), None)
        return _up_to_a_menu([p for p in reversed(before) if not landmark or landmark.holds(p.start)])
    between = [paragraph for paragraph in before if paragraph.start > headline.start]
    marked = [p for p in before if frame.holds(p.start) and p.prose and (_is_named_lead(p) or about.describes(p.text))]
    if about.describes(first.text) and first.prose >= _SHORTEST_OPENING:
        return [*marked, *(p for p in between if first.container in p.box.outwards())]  # The story opens here.
    return [*_up_to_a_menu(between), *_up_to_a_menu(between[::-1]), *marked]


def _up_to_a_menu(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    links = 0
    for count, paragraph in enumerate(paragraphs):
        links += paragraph.is_link
        if links > _MOST_LINKS_IN_A_GAP:
            return list(paragraphs[:count])
    return list(paragraphs)


def _is_named_lead(paragraph: Paragraph) -> bool:
    return LEAD in (paragraph.box.meaning, paragraph.container.meaning)


def _sequel(after: Sequence[Paragraph], main_text: Sequence[Paragraph], paragraphs: Paragraphs) -> Iterator[Paragraph]:
    """Of the paragraphs after the story's start, those that are set like its text or are a long text themselves."""
    containers = {paragraph.container for paragraph in main_text}
    names = {paragraphs.styles[container].name for container in containers}
    around = set(main_text[0].container.outwards())
    sizes = Counter(paragraph.container for paragraph in after if paragraph.prose)
    is_like_the_text: dict[Box, bool] = {}
    for container in {paragraph.container for paragraph in after}:
        is_named_alike = paragraphs.styles[container].name in names
        is_like_the_text[container] = is_named_alike and (
            "class" in container.element.attributes or not containers.isdisjoint(container.outwards())
        )
    classes = {paragraph.box.element.attributes.get("class") for paragraph in main_text} - {None, ""}
    for paragraph in after:
        container = paragraph.container
        has_their_class = paragraph.box.element.attributes.get("class") in classes
        if (
            has_their_class
            or is_like_the_text[container]
            or container in around
            or sizes[container] >= _FEWEST_IN_A_SEQUEL
        ):
            yield paragraph

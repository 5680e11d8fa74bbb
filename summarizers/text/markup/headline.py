"""Finds the story's headline on a page, with the help of what the page says about itself."""

from collections.abc import Sequence

from summarizers.text.markup import names
from summarizers.text.markup.about import LONGEST_HEADLINE, About, letters_of, longer_words
from summarizers.text.markup.elements import ARTICLE, MAIN
from summarizers.text.markup.page import Box
from summarizers.text.markup.prose import Paragraph, heading_tag

_NEAREST_BOXES = 8
_NEAREST_NAMES = 3
_LIKENESS_OF_A_HEADING, _LIKENESS_OF_PLAIN_TEXT = 0.3, 0.7

# Points in the search for the headline.
_FOR_A_HEADING = _FOR_THE_TITLE = 1.0
_FOR_A_HINT = 0.3
_FOR_ALL_PROSE_BEFORE = 2.0


def find_headline(paragraphs: Sequence[Paragraph], about: About) -> Paragraph | None:
    """The paragraph that looks most like the headline, and has most of the page's prose after it."""
    all_prose = sum(paragraph.prose for paragraph in paragraphs) or 1
    prose_before = 0
    scores: dict[Paragraph, float] = {}
    for paragraph in paragraphs:
        if len(paragraph.text) <= LONGEST_HEADLINE and (score := _score(paragraph, about)):
            scores[paragraph] = score - _FOR_ALL_PROSE_BEFORE * prose_before / all_prose
        prose_before += paragraph.prose
    return max(scores, key=scores.__getitem__, default=None)


def _score(paragraph: Paragraph, about: About) -> float:
    """0 if it cannot be the headline. A logo is often an `h1` too, and lists of stories repeat the title as a link."""
    tag = heading_tag(paragraph)
    if not tag:
        likeness = 0 if paragraph.is_link or paragraph.text.endswith(".") else about.likeness_to_title(paragraph.text)
        return _FOR_THE_TITLE + likeness / 2 if likeness > _LIKENESS_OF_PLAIN_TEXT and not _is_in_menu(paragraph) else 0
    around = paragraph.box.outwards()[:_NEAREST_BOXES]
    is_named = any(map(_is_named_headline, around[:_NEAREST_NAMES]))
    names_publisher = not is_named and letters_of(paragraph.text) in about.publishers
    may_be_logo = names_publisher or (not is_named and _is_in_menu(paragraph))
    likeness = 0 if names_publisher else about.likeness_to_title(paragraph.text)
    if likeness > _LIKENESS_OF_A_HEADING:
        score = _FOR_A_HEADING + (0 if may_be_logo else _FOR_THE_TITLE + likeness)
    elif (tag == "h1" or is_named) and not paragraph.is_link:
        score = _FOR_A_HEADING / 2 if may_be_logo or tag != "h1" else _FOR_A_HEADING
    else:
        return 0
    is_in_article = any(box.meaning in (ARTICLE, MAIN) for box in around)
    return score + _FOR_A_HINT * ((tag == "h1") + is_in_article - paragraph.is_link)


def _is_named_headline(box: Box) -> bool:
    attributes = box.element.attributes
    return "headline" in attributes.get("itemprop", "") or names.names_the_headline(attributes.get("class", ""))


def _is_in_menu(paragraph: Paragraph) -> bool:
    """The site's logo and the last step of a breadcrumb trail are often like the title."""
    elements = (box.element for box in paragraph.box.outwards()[: _NEAREST_NAMES + 2])
    return any(
        element.tag == "nav" or names.names_a_logo_or_trail(element.attributes.get("class", "")) for element in elements
    )


def restates(paragraph: Paragraph, headline: Paragraph) -> bool:
    """Whether a paragraph has half of the headline's longer words, and says more, as a lead does."""
    words = longer_words(headline.text)
    shared = words & longer_words(paragraph.text)
    return 2 * len(shared) >= max(len(words), 3) and headline.text not in paragraph.text

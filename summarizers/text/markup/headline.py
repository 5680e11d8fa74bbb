"""Finds the story's headline on a page, with the help of what the page says about itself."""

from collections.abc import Sequence

from summarizers.text.markup import names
from summarizers.text.markup.about import LONGEST_HEADLINE, About, letters_of, longer_words
from summarizers.text.markup.elements import ARTICLE, MAIN
from summarizers.text.markup.page import Box
from summarizers.text.markup.prose import Paragraph, heading_tag

_NEAREST_BOXES = 8
_DEEPEST_IN_A_MENU = 5
_LIKENESS_OF_A_HEADING, _LIKENESS_OF_PLAIN_TEXT = 0.3, 0.7

# Points in the search for the headline.
_FOR_A_HEADING = _FOR_THE_TITLE = 1.0
_FOR_A_HINT = 0.3
_FOR_ALL_PROSE_BEFORE = 2.0


def find_headline(paragraphs: Sequence[Paragraph], about: About) -> Paragraph | None:
    """The paragraph that looks most like the headline, and has most of the page's prose after it."""
    all_prose = sum(paragraph.prose for paragraph in paragraphs) or 1
    prose_before = 0
    last_prose = last_h1 = None
    scores: dict[Paragraph, float] = {}
    for paragraph in paragraphs:
        if heading_tag(paragraph) == "h1":
            last_h1 = paragraph
        may_be_it = len(paragraph.text) <= LONGEST_HEADLINE and not _is_crosshead(paragraph, last_prose, last_h1)
        if may_be_it and (score := _score(paragraph, last_prose, about)):
            scores[paragraph] = score - _FOR_ALL_PROSE_BEFORE * prose_before / all_prose
        prose_before += paragraph.prose
        last_prose = paragraph if paragraph.prose else last_prose
    return max(scores, key=scores.__getitem__, default=None)


def _score(paragraph: Paragraph, last_prose: Paragraph | None, about: About) -> float:
    """0 if it cannot be the headline. A logo is often an `h1` too, and lists of stories repeat the title as a link."""
    tag = heading_tag(paragraph)
    if not tag:
        likeness = 0 if paragraph.is_link else about.likeness_to_title(paragraph.text)
        return _FOR_THE_TITLE + likeness / 2 if likeness > _LIKENESS_OF_PLAIN_TEXT and not _is_in_menu(paragraph) else 0
    is_named = _is_named_headline(paragraph.box)
    names_publisher = not is_named and letters_of(paragraph.text) in about.publishers
    likeness = 0 if names_publisher else about.likeness_to_title(paragraph.text)
    if likeness > _LIKENESS_OF_A_HEADING:
        score = _FOR_A_HEADING + (0 if _is_in_menu(paragraph) else _FOR_THE_TITLE + likeness)
    elif paragraph.is_link:
        return 0
    elif tag == "h1" and (names_publisher or _is_in_menu(paragraph)):
        score = _FOR_A_HEADING / 2
    elif tag == "h1":
        score = _FOR_A_HEADING + _FOR_A_HINT * about.is_title_reworded(paragraph.text)
    elif (is_named or about.is_title_reworded(paragraph.text)) and _opens_its_own_text(paragraph, last_prose):
        score = _FOR_A_HEADING / 2
    else:
        return 0
    is_in_article = any(box.meaning in (ARTICLE, MAIN) for box in paragraph.box.outwards(_NEAREST_BOXES))
    return score + _FOR_A_HINT * ((tag == "h1") + is_in_article - paragraph.is_link)


def _is_crosshead(paragraph: Paragraph, last_prose: Paragraph | None, last_h1: Paragraph | None) -> bool:
    """It stands within a text that an article's `h1` has opened. For search engines, it may well repeat the title."""
    if not (last_h1 and last_prose and last_h1.start < last_prose.start):
        return False
    articles = (box for box in last_h1.box.outwards(_NEAREST_BOXES) if box.meaning == ARTICLE)
    return last_prose.container.holds(paragraph.start) and any(box.holds(paragraph.start) for box in articles)


def _is_named_headline(box: Box) -> bool:
    attributes = box.element.attributes
    return "headline" in attributes.get("itemprop", "") or names.names_the_headline(attributes.get("class", ""))


def _is_in_menu(paragraph: Paragraph) -> bool:
    """The site's logo and the last step of a breadcrumb trail are often like the title."""
    elements = (box.element for box in paragraph.box.outwards(_DEEPEST_IN_A_MENU))
    return any(one.tag == "nav" or names.names_a_logo_or_trail(one.attributes.get("class", "")) for one in elements)


def _opens_its_own_text(heading: Paragraph, last_prose: Paragraph | None) -> bool:
    """A crosshead stands within the text above it, and a teaser's title within that text or in furniture."""
    if last_prose and last_prose.container.holds(heading.start):
        return False
    return not any(box.is_marked_by_tag and box.is_furniture for box in heading.container.outwards(_NEAREST_BOXES))


def restates(paragraph: Paragraph, headline: Paragraph | None, about: About) -> bool:
    """Whether a paragraph has half of the headline's or title's longer words, and says more, as a lead does."""
    words = longer_words(headline.text) if headline else about.title_words
    shared = words & longer_words(paragraph.text)
    return 2 * len(shared) >= max(len(words), 3) and not (headline and headline.text in paragraph.text)

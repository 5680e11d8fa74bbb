"""Finds the story's headline on a page, with the help of what the page says about itself."""

import re
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from summarizers.text.markup.elements import ARTICLE, HEADINGS, MAIN, Element, Text
from summarizers.text.markup.prose import Paragraph

_NOT_A_LETTER = re.compile(r"[\W_]+")
_LONGER_WORD = re.compile(r"\w{4,}")
_SEPARATOR = re.compile(r" [|»«·–—-] | :: ")
_LONGEST_HEADLINE = 300
_SHORTEST_HEADLINE = 8
_MOST_STATEMENTS = 4
_COMPARED_LETTERS = 40
_NEAREST_BOXES = 8
_LIKENESS_OF_A_HEADING, _LIKENESS_OF_PLAIN_TEXT = 0.3, 0.6

# Points in the search for the headline.
_FOR_A_HEADING = _FOR_THE_TITLE = 1.0
_FOR_A_HINT = 0.3
_FOR_ALL_PROSE_BEFORE = 2.0


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text[:_LONGEST_HEADLINE].casefold())


def _first_few(texts: Sequence[str]) -> list[str]:
    return [letters for letters in map(_letters, texts[:_MOST_STATEMENTS]) if len(letters) >= _SHORTEST_HEADLINE]


class About(NamedTuple):
    """What a page says about itself, each text reduced to its letters."""

    titles: Sequence[str]
    descriptions: Sequence[str]
    publishers: Set[str]
    """The site's name, and the shorter parts of a title such as `New crane at the quay | News | The Post`."""

    @classmethod
    def read(cls, about_page: Iterable[Element], given_title: str | None) -> "About":
        titles, descriptions, publishers = [given_title or ""], [], set()
        for element in about_page:
            attributes = element.attributes
            name = (attributes.get("property") or attributes.get("name") or attributes.get("itemprop") or "").lower()
            if element.tag == "title":
                titles.append("".join(node.text for node in element.children if isinstance(node, Text)))
            elif name in ("og:title", "twitter:title", "headline"):
                titles.append(attributes.get("content", ""))
            elif name == "og:site_name":
                publishers.add(_letters(attributes.get("content", "")))
            elif name.endswith("description"):
                descriptions.append(attributes.get("content", ""))
        parts = [sorted(map(_letters, _SEPARATOR.split(title[:_LONGEST_HEADLINE])), key=len) for title in titles]
        publishers |= {part for of_title in parts for part in of_title[:-1]} - {of_title[-1] for of_title in parts}
        return cls(_first_few(titles), _first_few(descriptions), publishers)

    def likeness_to_title(self, text: str) -> float:
        """From 0 to 1: how much of a title the text is. A page's title mostly adds the publisher's name."""
        letters = _letters(text) if self.titles else ""
        if len(letters) < _SHORTEST_HEADLINE:
            return 0
        shares = [len(letters) / len(title) for title in self.titles if letters in title]
        shares += [len(title) / len(letters) for title in self.titles if title in letters]
        return max(shares, default=0)

    def describes(self, text: str) -> bool:
        """Whether the page gives this paragraph as its description."""
        letters = _letters(text) if self.descriptions else ""
        return len(letters) >= _COMPARED_LETTERS and any(
            letters[:_COMPARED_LETTERS] in description for description in self.descriptions
        )


def find_headline(paragraphs: Sequence[Paragraph], about: About) -> Paragraph | None:
    """The paragraph that looks most like the headline, and has most of the page's prose after it."""
    all_prose = sum(paragraph.prose for paragraph in paragraphs) or 1
    prose_before = 0
    scores: dict[Paragraph, float] = {}
    for paragraph in paragraphs:
        if len(paragraph.text) <= _LONGEST_HEADLINE and (score := _score(paragraph, about)):
            scores[paragraph] = score - _FOR_ALL_PROSE_BEFORE * prose_before / all_prose
        prose_before += paragraph.prose
    return max(scores, key=scores.__getitem__, default=None)


def _score(paragraph: Paragraph, about: About) -> float:
    """0 if it cannot be the headline. A logo is often an `h1` too, and lists of stories repeat the title as a link."""
    tag = heading_tag(paragraph)
    if not tag:
        likeness = 0 if paragraph.is_link else about.likeness_to_title(paragraph.text)
        return _FOR_THE_TITLE + likeness / 2 if likeness > _LIKENESS_OF_PLAIN_TEXT else 0
    may_be_logo = _letters(paragraph.text) in about.publishers
    likeness = 0 if may_be_logo else about.likeness_to_title(paragraph.text)
    if likeness > _LIKENESS_OF_A_HEADING:
        score = _FOR_A_HEADING + _FOR_THE_TITLE + likeness
    elif tag == "h1" and not paragraph.is_link:
        score = _FOR_A_HEADING / 2 if may_be_logo else _FOR_A_HEADING
    else:
        return 0
    is_in_article = any(box.meaning in (ARTICLE, MAIN) for box in paragraph.box.outwards()[:_NEAREST_BOXES])
    return score + _FOR_A_HINT * ((tag == "h1") + is_in_article - paragraph.is_link)


def restates(paragraph: Paragraph, headline: Paragraph) -> bool:
    """Whether a paragraph has half of the headline's longer words, and says more, as a lead does."""
    words = set(_LONGER_WORD.findall(headline.text.casefold()))
    shared = words.intersection(_LONGER_WORD.findall(paragraph.text.casefold()))
    return 2 * len(shared) >= max(len(words), 3) and headline.text not in paragraph.text


def heading_tag(paragraph: Paragraph) -> str | None:
    """The tag of the heading that the paragraph is in, if any."""
    box = paragraph.box
    if box.element.tag not in HEADINGS and box.parent:
        box = box.parent
    tag = box.element.tag
    return "h1" if tag in ("hl1", "headline") else tag if tag in HEADINGS else None

"""What a page says about itself in its `title` and `meta` elements."""

import re
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from summarizers.text.markup.elements import Element, Text

LONGEST_HEADLINE = 300

_NOT_A_LETTER = re.compile(r"[\W_]+")
_LONGER_WORD = re.compile(r"\w{4,}")
_SEPARATOR = re.compile(r" [|»«›·•–—-] | :: ")
_DOMAIN = re.compile(r"[\w.-]+\.[a-z]{2,4}")
_SHORTEST_HEADLINE = 8
_MOST_STATEMENTS = 4
_LONGEST_PUBLISHER = 5
"""In words."""
_FEWEST_SHARED_WORDS = 3
_WORTH_OF_A_REWORDING = 0.8
_FEWEST_COMPARED, _MOST_COMPARED = 40, 70
"""In letters. Fewer could all be one person's title and name."""


class _Wording(NamedTuple):
    letters: str
    longer_words: Set[str]

    @classmethod
    def of(cls, text: str) -> "_Wording":
        return cls(letters_of(text), longer_words(text))


class About(NamedTuple):
    titles: Sequence[_Wording]
    """Each without the publisher's name."""
    descriptions: Sequence[str]
    """Reduced to their letters, as `publishers` are."""
    publishers: Set[str]
    """The site's name, and the short parts of a title such as `New crane at the quay | News | The Post`."""

    @classmethod
    def read(cls, about_page: Iterable[Element], given_title: str | None) -> "About":
        titles, descriptions, site_names = [given_title or ""], [], set()
        for element in about_page:
            attributes = element.attributes
            name = (attributes.get("property") or attributes.get("name") or attributes.get("itemprop") or "").lower()
            if element.tag == "title":
                titles.append("".join(node.text for node in element.children if isinstance(node, Text)))
            elif name in ("og:title", "twitter:title", "headline"):
                titles.append(attributes.get("content", ""))
            elif name == "og:site_name":
                site_names.add(letters_of(attributes.get("content", "")))
            elif name.endswith("description"):
                descriptions.append(letters_of(attributes.get("content", "")))
        in_parts = [_SEPARATOR.split(" ".join(title[:LONGEST_HEADLINE].split())) for title in titles[:_MOST_STATEMENTS]]
        publishers = _publishers(in_parts, site_names)
        bare = {" ".join(part for part in parts if letters_of(part) not in publishers) for parts in in_parts}
        return cls([_Wording.of(title) for title in bare if title], descriptions[:_MOST_STATEMENTS], publishers)

    def likeness_to_title(self, text: str) -> float:
        """From 0 to 1: how much of a title the text is."""
        if not self.titles or len(text) < _SHORTEST_HEADLINE:
            return 0
        own = _Wording.of(text)
        return max(_likeness(own, title) for title in self.titles)

    def describes(self, text: str) -> bool:
        """Whether the page gives this paragraph as its description, or cuts its description from it."""
        opening = letters_of(text)[:_MOST_COMPARED] if self.descriptions else ""
        return len(opening) >= _FEWEST_COMPARED and any(
            opening in description or description.startswith(opening[:_FEWEST_COMPARED])
            for description in self.descriptions
        )


def letters_of(text: str) -> str:
    return _NOT_A_LETTER.sub("", text[:LONGEST_HEADLINE].casefold())


def longer_words(text: str) -> set[str]:
    return set(_LONGER_WORD.findall(text.casefold()))


def _publishers(titles_in_parts: Sequence[Sequence[str]], site_names: set[str]) -> set[str]:
    main_parts = {letters_of(_main_part(parts, site_names)) for parts in titles_in_parts}
    short_parts = {
        letters_of(part) for parts in titles_in_parts for part in parts if part.count(" ") < _LONGEST_PUBLISHER
    }
    return site_names | (short_parts - main_parts)


def _main_part(parts: Sequence[str], site_names: Set[str]) -> str:
    """The part of a title that is most likely the headline."""
    others = (part for part in parts if letters_of(part) not in site_names and not _DOMAIN.fullmatch(part))
    return max(others, key=len, default="")


def _likeness(text: _Wording, title: _Wording) -> float:
    """A title for search engines is often the headline in other words."""
    shorter, longer = sorted((text.letters, title.letters), key=len)
    if len(shorter) >= _SHORTEST_HEADLINE and shorter in longer:
        return len(shorter) / len(longer)
    own, of_title = text.longer_words, title.longer_words
    shared = len(own & of_title)
    return _WORTH_OF_A_REWORDING * shared / max(len(own), len(of_title)) if shared >= _FEWEST_SHARED_WORDS else 0

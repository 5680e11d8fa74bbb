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


class About(NamedTuple):
    titles: Sequence[str]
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
        parts = [_SEPARATOR.split(" ".join(title[:LONGEST_HEADLINE].split())) for title in titles[:_MOST_STATEMENTS]]
        main_parts = {letters_of(_main_part(of_title, site_names)) for of_title in parts}
        short_parts = (part for of_title in parts for part in of_title if part.count(" ") < _LONGEST_PUBLISHER)
        publishers = site_names | set(map(letters_of, short_parts)) - main_parts
        bare = (" - ".join(part for part in of_title if letters_of(part) not in publishers) for of_title in parts)
        titles = [title for title in dict.fromkeys(bare) if len(letters_of(title)) >= _SHORTEST_HEADLINE]
        return cls(titles, descriptions[:_MOST_STATEMENTS], publishers)

    def likeness_to_title(self, text: str) -> float:
        """From 0 to 1: how much of a title the text is."""
        return max((_likeness(text, title) for title in self.titles), default=0)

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


def _main_part(parts: Sequence[str], site_names: Set[str]) -> str:
    """The part of a title that is most likely the headline."""
    others = (part for part in parts if letters_of(part) not in site_names and not _DOMAIN.fullmatch(part))
    return max(others, key=len, default="")


def _likeness(text: str, title: str) -> float:
    """A title for search engines is often the headline in other words."""
    shorter, longer = sorted(map(letters_of, (text, title)), key=len)
    if len(shorter) >= _SHORTEST_HEADLINE and shorter in longer:
        return len(shorter) / len(longer)
    own, of_title = longer_words(text), longer_words(title)
    shared = len(own & of_title)
    return _WORTH_OF_A_REWORDING * shared / max(len(own), len(of_title)) if shared >= _FEWEST_SHARED_WORDS else 0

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
_FEWEST_COMPARED, _MOST_COMPARED = 40, 70
"""In letters. Fewer could all be one person's title and name."""


class About(NamedTuple):
    """Each text is reduced to its letters."""

    titles: Sequence[str]
    """Without the publisher's name."""
    title_words: Set[str]
    descriptions: Sequence[str]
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
                descriptions.append(attributes.get("content", ""))
        in_parts = [_SEPARATOR.split(" ".join(title[:LONGEST_HEADLINE].split())) for title in titles[:_MOST_STATEMENTS]]
        publishers = _publishers(in_parts, site_names)
        bare = {" ".join(part for part in parts if letters_of(part) not in publishers) for parts in in_parts}
        return cls(
            titles=[letters for letters in map(letters_of, bare) if len(letters) >= _SHORTEST_HEADLINE],
            title_words=longer_words(" ".join(bare)),
            descriptions=list(map(letters_of, descriptions[:_MOST_STATEMENTS])),
            publishers=publishers,
        )

    def likeness_to_title(self, text: str) -> float:
        """From 0 to 1: how much of a title the text is, or the title of the text."""
        letters = letters_of(text) if self.titles else ""
        if len(letters) < _SHORTEST_HEADLINE:
            return 0
        shares = [len(letters) / len(title) for title in self.titles if letters in title]
        shares += [len(title) / len(letters) for title in self.titles if title in letters]
        return max(shares, default=0)

    def is_title_reworded(self, text: str) -> bool:
        """A title for search engines is often the headline in other words."""
        own = longer_words(text) if self.title_words else set()
        return len(own & self.title_words) >= max(_FEWEST_SHARED_WORDS, len(own) / 2)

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

"""The nodes of a page's tree, and what an element's tag and attributes say about its text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from summarizers.text.markup import names


class Meaning(NamedTuple):
    """What an element holds. The kind of any meaning that is not named below is a reason for exclusion."""

    kind: str
    is_guess: bool = False
    """Class names and layout elements also wrap whole stories, so a guess is easily overruled."""


UNSEEN = Meaning("unseen")
"""Never text, such as a script."""
HIDDEN = Meaning(names.HIDDEN)
"""Not shown as the page stands. A script may show it later."""
DECORATION = Meaning("decoration")
"""Hidden from screen readers only. Mostly an icon or a copy, but also a drop cap."""
POPUP = Meaning(names.POPUP, is_guess=True)
LINK, BOLD, CODE = Meaning("link"), Meaning("bold"), Meaning("inline code")
SMALL_PRINT = Meaning("small print")
QUOTATION, ITEM = Meaning("quotation"), Meaning("item")
MAIN, ARTICLE, STORY, LEAD = Meaning("main"), Meaning("article"), Meaning("story"), Meaning(names.LEAD, is_guess=True)
HEADING = Meaning("heading")

NOT_FURNITURE = frozenset(
    (None, LINK, BOLD, CODE, SMALL_PRINT, QUOTATION, ITEM, MAIN, ARTICLE, STORY, LEAD, HIDDEN, DECORATION)
)


def tags(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def _meanings(is_guess: bool, **listings: str) -> dict[str, Meaning]:
    return {name: Meaning(kind, is_guess) for kind, listing in listings.items() for name in listing.split()}


HEADINGS = tags("h1 h2 h3 h4 h5 h6")
VOID = tags("area base br col embed hr img input link meta param source track wbr")
BLOCKS = HEADINGS | tags(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure "
    "footer form header hgroup hr html legend li main menu nav ol p pre section summary table tbody td tfoot th thead "
    "tr ul"
)

_BY_TAG = (
    _meanings(
        False,
        unseen="script style title svg iframe textarea noembed noframes rt rp annotation annotation-xml",
        hidden="template noscript object video audio canvas select button dialog del s strike",
        heading="h1 h2 h3 h4 h5 h6 summary legend dt",
        photo="figure figcaption",
        table="th caption",
        aside="aside",
        navigation="nav footer menu",
        byline="address",
        timestamp="time",
        link="a",
        bold="b strong",
        quotation="blockquote q",
        item="li dd",
        main="main",
        article="article",
    )
    | _meanings(True, table="table", code="pre", form="form")
    | dict.fromkeys(tags("code kbd samp tt var"), CODE)
    | dict.fromkeys(tags("em i small"), SMALL_PRINT)
)
_BY_ROLE = _meanings(
    False,
    navigation="navigation banner contentinfo search menu",
    aside="complementary dialog alertdialog",
    footnote="doc-footnote doc-endnote doc-endnotes doc-bibliography citation",
    comments="comment",
    heading="heading",
    photo="figure",
    main="main",
    story="articlebody",
    unseen="tooltip doc-noteref doc-backlink",
)
_TELLING_ATTRIBUTES = tags("id role itemprop hidden popover style aria-hidden")
_YIELDS_TO_NAMES = frozenset((None, QUOTATION, ITEM, BOLD, CODE, SMALL_PRINT))

HIDING_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|clip\s*:\s*rect\(\s*[01]|clip-path\s*:\s*inset\(\s*(?:50|100)%"
    r"|(?:left|top|text-indent)\s*:\s*-\d{4}",
    re.IGNORECASE,
)
# On a block, these also belong to animations and to tricks of layout.
_HIDING_INLINE_STYLE = re.compile(r"(?:font-size|opacity)\s*:\s*0(?![.\d])|(?<!-)width\s*:\s*1px", re.IGNORECASE)
_STRUCK_OUT_STYLE = re.compile(r"text-decoration[^;]{1,40}line-through", re.IGNORECASE)
_BLOCK_STYLE = re.compile(r"display\s*:\s*block", re.IGNORECASE)
_SMALL_PRINT_STYLE = re.compile(r"font-size\s*:\s*(?:(?:[89]|1[01])px|x+-small)|font-style\s*:\s*italic", re.IGNORECASE)
_RAISED_STYLE = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_STREAMED = re.compile(r"S:[\da-f]+")
"""React sends the late parts of a page in hidden elements with such ids, and a script moves them into place."""
_LONGEST_STYLE = 1000
_MOST_NODES_IN_A_GLANCE = 12
_MOST_CHARS_IN_A_GLANCE = 500


@dataclass(slots=True)
class Text:
    """Text with its entities decoded, and where it stands in the body."""

    text: str
    start: int
    end: int


class Element:
    __slots__ = ("attributes", "children", "is_block", "is_closed", "meaning", "tag")

    def __init__(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.tag, self.attributes = tag, attributes
        self.children: list[Element | Text] = []
        self.is_block = tag in BLOCKS
        self.is_closed = False
        """Whether the body has an end tag for it."""
        self.meaning = _BY_TAG.get(tag)
        if self.meaning == LINK and "href" not in attributes:
            self.meaning = None
        if attributes and self.meaning != UNSEEN and tag not in ("html", "body"):
            self._read_attributes()

    def _read_attributes(self) -> None:
        attributes = self.attributes
        suggestion = self._suggestion_of(attributes["class"]) if "class" in attributes else None
        if not suggestion and _TELLING_ATTRIBUTES.isdisjoint(attributes):
            return
        if "hidden" in attributes and _STREAMED.fullmatch(attributes.get("id", "")):
            return
        if "id" in attributes and not suggestion:
            suggestion = self._suggestion_of(attributes["id"])
        role = attributes.get("role") or attributes.get("itemprop")
        by_role = _BY_ROLE.get(role.lower()) if role else None
        if by_role == UNSEEN:
            self.meaning = UNSEEN
        elif suggestion == names.HIDDEN or "hidden" in attributes or "popover" in attributes or self._style_hides():
            self.meaning = HIDDEN
        elif attributes.get("aria-hidden") in ("true", "True", "TRUE") and self.meaning != HIDDEN:
            self.meaning = DECORATION
        elif self.meaning in _YIELDS_TO_NAMES or (self.meaning and self.meaning.is_guess):
            self.meaning = by_role or (Meaning(suggestion, is_guess=True) if suggestion else self.meaning)
        elif self.meaning in (MAIN, ARTICLE):
            self.meaning = by_role or self.meaning
        if "style" in attributes:
            self._read_style(attributes["style"][:_LONGEST_STYLE])

    def _read_style(self, style: str) -> None:
        self.is_block |= self.tag in ("span", "em", "i", "small") and bool(_BLOCK_STYLE.search(style))
        if self.meaning is None and _SMALL_PRINT_STYLE.search(style):
            self.meaning = SMALL_PRINT

    def _suggestion_of(self, written: str) -> str | None:
        suggestion = names.suggestion_of(written)
        if suggestion == names.HINT:
            return None if self.is_block else names.HIDDEN
        return suggestion

    def _style_hides(self) -> bool:
        style = self.attributes.get("style", "")[:_LONGEST_STYLE]
        if not style:
            return False
        if HIDING_STYLE.search(style) or _STRUCK_OUT_STYLE.search(style):
            return True
        return not self.is_block and bool(_HIDING_INLINE_STYLE.search(style))

    @property
    def is_raised(self) -> bool:
        """Whether it is a superscript."""
        style = self.attributes.get("style")
        return self.tag == "sup" or bool(style and _RAISED_STYLE.search(style, 0, _LONGEST_STYLE))


Node = Element | Text


def glance(node: Node) -> list[Node]:
    """A node and the first few nodes inside it, in reading order. The cost does not grow with the node's size."""
    seen: list[Node] = []
    ahead = [node]
    while ahead and len(seen) < _MOST_NODES_IN_A_GLANCE:
        seen.append(node := ahead.pop())
        if isinstance(node, Element) and node.meaning != UNSEEN:
            ahead += reversed(node.children[:_MOST_NODES_IN_A_GLANCE])
    return seen


def opening_text(node: Node) -> str:
    """All the text of a small node, or the start of a large one's."""
    return "".join(part.text[:_MOST_CHARS_IN_A_GLANCE] for part in glance(node) if isinstance(part, Text))

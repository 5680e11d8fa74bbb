"""Reads the elements inside a sentence that would change its words: superscripts, footnote marks, pop-ups and hints."""

import re
from typing import NamedTuple

from summarizers.text.markup import names
from summarizers.text.markup.elements import (
    DECORATION,
    HIDDEN,
    LINK,
    POPUP,
    UNSEEN,
    Element,
    Node,
    Text,
    glance,
    opening_text,
)

_FOOTNOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}(?: ?[,–-] ?\d{1,3})*|[*†‡§↩]+)[\])]?,?|\[[^\]]{1,30}\]")
_EXPONENT = re.compile(r"[-−–+]?\d{1,3}(?:[.,]\d+)?|[nx]")
_BASE = re.compile(r"(?:(?<![\w.,])(?:10|2|mc|[xyner])|[x×·]10)$")
_UNIT = re.compile(r"(?<![^\W\d])(?:[kcdmµn]?m|ft|mi|in|yd|s|h|kg|l|L|ha|R)$")
_SMALL_NUMBER = re.compile(r"(?<![\w.,])\d$")
_PRICE = re.compile(r"[$£€] ?\d+$")
_SLASHES = ("/", "⁄")
_SEPARATORS = (": ", " – ", " — ", " - ")
_TRADE_MARKS = ("TM", "SM")
_POPUP_PARTS = frozenset(
    ("text", "tooltiptext", "content", "body", "box", "inner", "bubble", "block", "card", "panel", "definition")
)
_HINT = re.compile(r"\s*(?:[(\[][^\W\d]+ [\w ,-]*[a-z][)\]]|[,–—-] [a-zà-ÿ]+ \w+ [\w ]+)\s*")
_ICON = re.compile("icon|symbol", re.IGNORECASE)
_QUOTATION_MARKS = "\"'“‘„«"
_LONGEST_TERM = 60
_LONGEST_STAND_IN = 25


class Place(NamedTuple):
    """Where an inline element stands."""

    parent: Element
    position: int
    before: str
    """The last few characters of the paragraph so far."""

    def neighbours(self) -> list[Node]:
        """The two nodes on each side."""
        siblings, at = self.parent.children, self.position
        return siblings[max(at - 2, 0) : at] + siblings[at + 1 : at + 3]

    def after(self) -> str:
        """The start of the text that follows within the parent, without what only opens on request."""
        following = self.parent.children[self.position + 1 : self.position + 4]
        shown = (node for node in following if isinstance(node, Text) or node.meaning not in (HIDDEN, UNSEEN, POPUP))
        return "".join(map(opening_text, shown))


def joint_before(element: Element, place: Place) -> str | None:
    """What to write before an inline element's text: mostly nothing. None if the element is not part of the sentence.

    `10<sup>6</sup>` needs `^`, and the footnote mark in `1998<sup>2</sup>` gives None.
    """
    if element.meaning == DECORATION:
        is_separator = bool(place.before) and opening_text(element) in _SEPARATORS
        return "" if is_separator or _stands_in_for_hidden_text(element, place) else None
    if element.is_raised:
        return _joint_before_superscript(element, place)
    if element.tag == "sub":
        is_between_digits = place.before[-1:].isdigit() and opening_text(element)[:1].isdigit()
        return "_" if is_between_digits else ""
    is_inserted = (test(element, place) for test in (_is_footnote, _is_popup, _is_link_hint, _is_advertisement))
    return None if place.before and any(is_inserted) else ""


def _joint_before_superscript(element: Element, place: Place) -> str | None:
    text, before = opening_text(element).strip(), place.before
    if text in _TRADE_MARKS or (before and any(_links_within_page(node) for node in glance(element))):
        return None
    if text.isdigit() and place.after().startswith(_SLASHES):
        return " " if before[-1:].isdigit() else ""  # A fraction.
    if text.isdigit() and len(text) == 2 and _PRICE.search(before):
        return "."
    if _UNIT.search(before) and text.lstrip("-−–") in ("1", "2", "3") and text != "1":
        return "" if text.isdigit() else "^"
    if _EXPONENT.fullmatch(text) and (_BASE.search(before) or _SMALL_NUMBER.search(before)):
        return "^"
    if not _FOOTNOTE_MARK.fullmatch(text):
        return None if before[-1:] in tuple(",;:!?") else ""  # Such as the letters of `1st`, or `®`.
    opens_a_word = not before[-1:].strip() and text.isdigit() and place.after()[:1].isalpha()
    return "" if opens_a_word and before else None  # The mass of an isotope stays.


def _links_within_page(node: Node) -> bool:
    return isinstance(node, Element) and node.tag == "a" and "#" in node.attributes.get("href", "")


def _is_footnote(element: Element, place: Place) -> bool:
    if element.meaning and element.meaning.kind == "footnote":
        return True
    if not _links_within_page(element):
        return False
    text = opening_text(element).strip()
    is_set_off = not place.before[-1].isspace() or not text[:1].isdigit()
    return is_set_off and bool(_FOOTNOTE_MARK.fullmatch(text))


def _is_popup(element: Element, place: Place) -> bool:
    """A name such as `tooltip` is given to the term as often as to its explanation, so the text decides."""
    parent = place.parent
    is_named = element.meaning == POPUP
    follows_its_term = place.position > 0 and not parent.is_block and _is_last_child(place)
    if not (is_named or follows_its_term):
        return False
    if is_named and _POPUP_PARTS.intersection(names.words_of(element.attributes.get("class", "")[:100])):
        return True
    if is_named and any(isinstance(node, Element) and node.meaning == POPUP for node in glance(element)[1:]):
        return False
    text = opening_text(element).lstrip(_QUOTATION_MARKS)
    is_glued = place.before[-1].isalnum() and text[:1].isalnum()
    reads_as_a_sentence = text.strip()[:1].isupper() and text.count(" ") >= 2
    if is_named:
        return is_glued or (reads_as_a_sentence and (follows_its_term or text.rstrip().endswith(".")))
    term = "".join(map(opening_text, parent.children[: min(place.position, 3)]))
    is_mid_sentence = len(place.before.strip()) > len(term.strip()) or parent.meaning == POPUP
    return is_glued and reads_as_a_sentence and is_mid_sentence and 0 < len(term.strip()) <= _LONGEST_TERM


def _is_link_hint(element: Element, place: Place) -> bool:
    """An aside at the end of a link in an element of its own, such as "(opens in a new tab)", in any language."""
    is_at_the_end = place.parent.meaning == LINK and place.position > 0 and _is_last_child(place)
    return is_at_the_end and element.tag == "span" and bool(_HINT.fullmatch(opening_text(element)[:_LONGEST_TERM]))


def _is_advertisement(element: Element, _: Place) -> bool:
    is_promotion = element.meaning is not None and element.meaning.kind == "promotion"
    return is_promotion and names.names_an_advertisement(element.attributes.get("class", ""))


def _is_last_child(place: Place) -> bool:
    following = place.parent.children[place.position + 1 : place.position + 3]
    return all(not opening_text(node).strip() for node in following)


def _stands_in_for_hidden_text(element: Element, place: Place) -> bool:
    """Some words are written twice: once for the eye, and once in a hidden element for screen readers."""
    text = opening_text(element).strip()
    if len(text) > _LONGEST_STAND_IN or "_" in text or not any(map(str.isalnum, text)):
        return False
    if _ICON.search(element.attributes.get("class", "")[:300]):
        return False
    return any(isinstance(node, Element) and node.meaning == HIDDEN for node in place.neighbours())


def is_term(button: Element, place: Place) -> bool:
    """Whether a button is a word in the middle of a sentence, which opens an explanation."""
    text, after = opening_text(button).strip(), place.after()
    goes_on = after[:1] in tuple(",.;") or after.lstrip()[:1].islower()
    return goes_on and place.before[-1:] == " " and place.before.rstrip()[-1:] not in ".!?" and text[:2].isalpha()


def is_kicker(element: Element, place: Place) -> bool:
    """Whether a label opens a line and is glued to a capital. The page's style then sets it apart."""
    return (
        names.names_a_label(element.attributes.get("class", ""))
        and place.after()[:1].isupper()
        and not opening_text(element).endswith(" ")
    )


def initial_in(node: Node) -> Text | None:
    """The letter of an element that may be a drop cap which is not shown as text: hidden, or drawn as a picture."""
    for part in glance(node):
        if isinstance(part, Text) and part.text.strip():
            return part if is_initial(opening_text(node)) else None
        if isinstance(part, Element) and part.tag == "img" and is_initial(part.attributes.get("alt", "")):
            return Text(part.attributes["alt"], 0, 0)
    return None


def is_initial(text: str) -> bool:
    letter = text.strip().lstrip("\"'“‘„«¿¡")
    return (len(letter) == 1 and letter.isupper()) or letter in ("IJ", "L’", "L'", "C’", "C'", "D’", "D'")

"""What an HTML element's name and attributes say about its text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple


class Meaning(NamedTuple):
    kind: str
    is_guess: bool = False
    """Class names and layout elements also wrap whole articles, so a guess may be overruled."""


def _names(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def _meanings(is_guess: bool, **listings: str) -> dict[str, Meaning]:
    return {name: Meaning(kind, is_guess) for kind, listing in listings.items() for name in listing.split()}


HIDDEN, LINK, MAIN, ARTICLE = Meaning("hidden"), Meaning("link"), Meaning("main"), Meaning("article")
BOLD = Meaning("bold")
ROLES = ("quotation", "item")

HEADINGS = _names("h1 h2 h3 h4 h5 h6")
VOID = _names("area base br col embed hr img input link meta param source track wbr")
BLOCKS = HEADINGS | _names(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form "
    "header hgroup hr legend li main menu nav ol p pre section summary table tbody td tfoot th thead tr ul"
)

_UNSEEN = _names(
    "script style template noscript title svg iframe object video audio canvas select button textarea dialog "
    "noembed noframes rt rp del s strike annotation"
)
_BY_TAG = _meanings(
    False,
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
) | _meanings(True, table="table", code="pre", form="form")
_BY_ROLE = _meanings(
    False,
    navigation="navigation banner contentinfo search menu",
    aside="complementary dialog alertdialog",
    heading="heading",
    photo="figure",
    main="main articlebody",
)
_BY_CLASS = _meanings(
    True,
    photo="caption figcaption credit credits copyright gallery bildunterschrift bijschrift onderschrift",
    byline="byline author authors auteur autor bio",
    timestamp="timestamp date dateline datum time published",
    related="related recommended recommendations readmore outbrain taboola trending popular gerelateerd leesook "
    "mostread morestories readnext",
    promotion="promo promotion newsletter nieuwsbrief subscribe signup cta ad ads advert advertisement advertentie "
    "anzeige werbung sponsored share sharing social donate",
    consent="cookie cookies consent gdpr onetrust didomi usercentrics cybotcookiebotdialog",
    navigation="nav navbar navigation menu breadcrumb breadcrumbs sidebar footer masthead pagination tags",
    comments="comments comment disqus kommentare reacties",
    embed="embed tweet instagram tiktok",
    heading="headline subheading crosshead kicker",
    aside="pullquote modal popup",
)
_HIDING_CLASSES = _names("hidden hide sr-only visually-hidden visuallyhidden screen-reader-text is-hidden d-none")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid)")
_CLASS_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_DESCRIBES_CONTENT = _names("has with no without is tag category topic section format type free")
_WRAPPERS = _names("html body main article")
_LONGEST_CLASS = 300


def meaning_of(tag: str, attributes: Iterable[tuple[str, str | None]]) -> Meaning | None:
    if tag in _UNSEEN:
        return HIDDEN
    by_tag = _BY_TAG.get(tag)
    by_role = by_class = None
    for name, value in attributes:
        if name in ("class", "id") and value and tag not in _WRAPPERS:
            by_class = _meaning_of_classes(value[:_LONGEST_CLASS]) or by_class
        elif name in ("role", "itemprop") and value:
            by_role = _BY_ROLE.get(value.lower()) or by_role
        elif _hides(name, value or "") and tag not in ("html", "body"):
            return HIDDEN
        if by_class is HIDDEN:
            return HIDDEN
    if by_tag and not by_tag.is_guess and by_tag.kind not in (*ROLES, "bold"):
        return by_tag
    return by_role or by_class or by_tag


def _hides(name: str, value: str) -> bool:
    if name == "style":
        return _HIDING_STYLE.search(value) is not None
    return name == "hidden" or (name == "aria-hidden" and value.lower() == "true")


@lru_cache(maxsize=2048)
def _meaning_of_classes(value: str) -> Meaning | None:
    """`related-links` names furniture; `with-sidebar` and `tag-cookies` only describe an article."""
    names = value.split()
    if not _HIDING_CLASSES.isdisjoint(names) and not _SHOWN_WHEN_WIDE.search(value):
        return HIDDEN
    for name in names:
        parts = [part.lower() for part in _CLASS_WORD.findall(name)]
        if _DESCRIBES_CONTENT.isdisjoint(parts[:1]) and "free" not in parts and "with" not in parts:
            for part in ("".join(parts), *parts):
                if part in _BY_CLASS:
                    return _BY_CLASS[part]
    return None

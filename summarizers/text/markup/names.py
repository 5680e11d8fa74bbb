"""What an element's class names and id suggest. Publishers choose these freely, so each is only a guess."""

import re
from functools import lru_cache

HIDDEN, HINT, POPUP, LEAD = "hidden", "hint", "popup", "lead"

_LONGEST_NAMES = 300
_ADVERTISEMENT = "ad ads advert advertisement advertentie anzeige werbung publicidad publicite"
_KINDS = {
    "photo": "caption figcaption credit credits copyright gallery slideshow carousel bildunterschrift bijschrift "
    "onderschrift legend legende",
    "byline": "byline author authors auteur autor bio meta metadata",
    "timestamp": "timestamp date dateline datum time published",
    "related": "related recommended recommendations readmore outbrain taboola trending popular gerelateerd leesook "
    "breakingnews breakingnewsbanner newsticker mostread morestories readnext relacionadas relacionados lireaussi",
    "promotion": f"promo promotion newsletter nieuwsbrief subscribe signup cta {_ADVERTISEMENT} sponsored share "
    "sharing social donate unauthorized",
    "consent": "cookie cookies consent gdpr onetrust didomi usercentrics cybotcookiebotdialog",
    "navigation": "nav navbar navigation menu breadcrumb breadcrumbs sidebar footer masthead pagination tags",
    "comments": "comments comment commentlist disqus kommentare reacties commentaires comentarios",
    "housekeeping": "disclaimer disclosure",
    "footnote": "footnote footnotes sidenote endnotes references bibliography",
    "embed": "embed tweet instagram tiktok transcript",
    "heading": "headline subheading crosshead kicker roofline toptitle supertitle pretitle "
    "dachzeile surtitre antetitulo volanta",
    "aside": "pullquote modal aisummary aioverview infobox infokasten factbox",
    POPUP: "tooltip tooltiptext popup popover hovercard rollover glossary",
}
_KIND_OF_WORD = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_LEAD_WORDS = frozenset(
    ("lead", "lede", "intro", "standfirst", "dek", "summary", "chapo", "chapeau", "vorspann", "entradilla")
)
_SUBTITLES = (
    "deck excerpt subtitle subtitel subhead subheader subheadline subline strapline teasertext introtext leadtext "
    "unterzeile untertitel anreisser einleitung inleiding bajada subtitulo sumario copete epigraph"
)
_STANDFIRST_WORDS = _LEAD_WORDS.union(_SUBTITLES.split())
"""Anywhere but under the headline, a subtitle is a crosshead or a teaser."""
_MEDIA = frozenset(("image", "img", "photo", "foto", "bild", "picture", "figure", "video", "player", "media"))
_DESCRIBING_PREFIXES = frozenset(
    ("has", "no", "without", "is", "tag", "category", "topic", "section", "format", "type", "after", "before")
)
_DESCRIBING_WORDS = frozenset(("free", "with", "enabled"))

_HIDING = re.compile(
    r"(?:^| )(?:[a-z]{1,4}-|!)?(?:hidden|hide|invisible|d-none|line-through)!?(?: |$)"
    r"|(?:^| )(?:(?:sm|md|lg|xl):hidden|d-(?:sm|md|lg|xl)-none)(?: |$)"  # The copy for narrow screens.
    r"|(?<!not-)\bsr[-_]?only|visually[-_]?hidden|screen[-_]?reader|show-for-sr|assistive[-_]text"
    r"|a11y[-_](?:hidden|text|only)|off[-_]?screen(?: |$)|element-invisible|(?:^| )(?:aural|unsichtbar)(?: |$)",
    re.IGNORECASE,
)
_HINT = re.compile(r"\bsr[-_]?text", re.IGNORECASE)
"""On a few words it means "for screen readers". On a block, the two letters may as well be the site's own."""
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid)")
_STORY_TEXT = re.compile(r"(?<!\S)(?:\w-)?(?:article|entry|post|story)[-_]*(?:body|content|text)(?!\S)", re.IGNORECASE)
"""Such a name outweighs the element's other names."""
_HEADLINE = re.compile(r"(?<!\S)(?:article|entry|post|story)[-_]*(?:title|headline)(?!\S)", re.IGNORECASE)
_LOGO_OR_TRAIL = re.compile(r"(?<!\S)(?:site-?(?:title|name|logo)|logo|breadcrumbs?)(?!\S)", re.IGNORECASE)
_LABEL = re.compile("label|keyword|category|topic|rubri|topline|overline|eyebrow", re.IGNORECASE)
_FOLD = re.compile("read[-_]?more", re.IGNORECASE)
_STORY_BESIDE_A_PICTURE = re.compile(r"\bwp-block-(?:cover|media-text)\b")
_SMALL_TYPE = re.compile(r"(?<!\S)(?:text-(?:xs|sm|small|muted)|small|has-small-font-size)(?!\S)")
_SEGMENT = re.compile(r"[A-Za-z\d]+")
_WORDS_AND_COUNTER = re.compile(r"([a-z]+|[A-Z]+|[A-Z]?[a-z]{2,}(?:[A-Z][a-z]{2,}|Ad)+|[A-Z][a-z]+)\d{0,2}")
_CAMEL_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_UUID = re.compile(r"[\da-f]{4}-[\da-f]{4}-[\da-f]{4}")


def suggestion_of(names: str) -> str | None:
    """A reason for exclusion, or `HIDDEN`, `HINT`, `POPUP` or `LEAD`, for the value of a `class` or `id` attribute."""
    return _suggestion_of(names[:_LONGEST_NAMES])


@lru_cache(maxsize=4096)
def _suggestion_of(names: str) -> str | None:
    """`related-links` names furniture; `with-sidebar` and `tag-cookies` only describe an article."""
    if _HIDING.search(" ".join(names.split())) and not _SHOWN_WHEN_WIDE.search(names):
        return HIDDEN
    if _STORY_TEXT.search(names):
        return None
    suggestion = LEAD if _STORY_BESIDE_A_PICTURE.search(names) else None
    for name in names.split():
        words = words_of(name)
        if not words or words[0] in _DESCRIBING_PREFIXES or not _DESCRIBING_WORDS.isdisjoint(words):
            continue
        for word in ("".join(words), *words):
            if word in _KIND_OF_WORD:
                return _KIND_OF_WORD[word]
        if words[-1] in _LEAD_WORDS:
            suggestion = LEAD
    return HINT if _HINT.search(names) else suggestion


def names_an_advertisement(names: str) -> bool:
    return not set(_ADVERTISEMENT.split()).isdisjoint(words_of(names[:_LONGEST_NAMES]))


def names_a_standfirst(names: str) -> bool:
    """Its last word tells, or its last two: `article__dek`, `sub-title` or `leadText`."""
    each = (words for words in map(words_of, names[:_LONGEST_NAMES].split()) if _MEDIA.isdisjoint(words))
    return any(not _STANDFIRST_WORDS.isdisjoint((*words[-1:], "".join(words[-2:]))) for words in each)


def names_the_headline(names: str) -> bool:
    return _HEADLINE.search(names, 0, _LONGEST_NAMES) is not None


def names_a_logo_or_trail(names: str) -> bool:
    return _LOGO_OR_TRAIL.search(names, 0, _LONGEST_NAMES) is not None


def names_other_than_a_heading(names: str) -> bool:
    """Bylines, dates and pitches are set as headings too."""
    return suggestion_of(names) in ("byline", "timestamp", "photo", "promotion", "related", "housekeeping")


def names_a_label(names: str) -> bool:
    return _LABEL.search(names, 0, _LONGEST_NAMES) is not None


def names_a_fold(names: str) -> bool:
    return _FOLD.search(names, 0, _LONGEST_NAMES) is not None


def names_small_type(names: str) -> bool:
    return _SMALL_TYPE.search(names, 0, _LONGEST_NAMES) is not None


def words_of(name: str) -> list[str]:
    """`c-RelatedLinks2` gives `c`, `related` and `links`. What a program made up, such as `ad3f91c2`, has no words."""
    if ":" in name or "[" in name or _UUID.search(name):
        return []
    segments = map(_WORDS_AND_COUNTER.fullmatch, _SEGMENT.findall(name))
    return [word.lower() for segment in segments if segment for word in _CAMEL_WORD.findall(segment[1])]

"""Restores tags that a feed has escaped (`&lt;p&gt;`), and leaves those that an article about HTML shows on purpose."""

import html
import re
from bisect import bisect_right
from itertools import islice

from summarizers.text.markup.elements import BLOCKS, VOID, tags
from summarizers.text.markup.tree import MAX_TOKENS_READ

ABOUT_MARKUP = re.compile(
    r"\b(?:X?HTML\d?|XML|CSS|[Mm]arkup|[Ss]hortcodes?|tags?|elements?|entit(?:y|ies)|escaped?|balises?|etiquetas?)\b"
)
"""Words that show that a text is about markup, which may then stand in it on purpose."""

_KNOWN = BLOCKS | VOID | tags("a b cite code em font i iframe mark picture script small span strong style sub sup u")
_CUE = re.compile(r"&(?:amp;)?(?:lt|#0?60|#x3[cC]);[a-zA-Z/!]")
_TAGS_BY_DEPTH = [
    re.compile(
        rf"&{amp}(?:lt|#0?60|#x3[cC]);(?P<inner>/?(?P<name>[a-zA-Z][a-zA-Z\d]*+|!--|!DOCTYPE|!doctype)"
        rf"(?:[^<>&]++|&(?!{amp}(?:[gl]t|#0?6[02]|#x3[ceCE]);))*+)(?:&{amp}(?:gt|#0?62|#x3[eE]);|>)"
    )
    for amp in ("", "amp;")
]
_LITERAL_TAG = re.compile(r"<(/?)(?:code|pre|kbd|samp|tt|script|textarea|style)\b|`+", re.IGNORECASE)
_REAL_TAG = re.compile(r"<[a-zA-Z][^<>]*+>")
_LONGEST_TAG = 2000
_NEARBY = 150
_AROUND_A_WORD = " \n\r\t\"'“”‘’„«»(),;:"


def with_real_tags(body: str) -> str:
    """The body with its escaped tags restored. Each is padded with spaces, so that all offsets stay as they are."""
    if "&" not in body or not _CUE.search(body):
        return body
    for pattern in _TAGS_BY_DEPTH:
        found = _escaped_tags(body, pattern)
        if found and _is_markup(body, found):
            return _restored(body, found)
    return body


def _escaped_tags(body: str, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    """Those outside code, scripts and the attributes of real tags."""
    edges = _edges_of_literals(body)
    found = []
    for tag in islice(pattern.finditer(body), MAX_TOKENS_READ):
        before = body[max(tag.start() - _LONGEST_TAG, 0) : tag.start()]
        in_attribute = before.rfind("<") > before.rfind(">") and not before.endswith("<![CDATA[")
        is_known = tag["name"].lower() in _KNOWN or tag["name"][0] == "!"
        if is_known and not in_attribute and bisect_right(edges, tag.start()) % 2 == 0:
            found.append(tag)
    return found


def _edges_of_literals(body: str) -> list[int]:
    """Where code starts and ends, in turn."""
    edges: list[int] = []
    for mark in islice(_LITERAL_TAG.finditer(body), MAX_TOKENS_READ):
        is_inside = len(edges) % 2 == 1
        if mark[0][0] == "`" or bool(mark[1]) == is_inside:
            edges.append(mark.start())
    return edges


def _is_markup(body: str, found: list[re.Match[str]]) -> bool:
    """Markup opens the text or touches the words that it marks. A tag that is talked about stands like a word."""
    used = [tag for tag in found if not _stands_like_a_word(body, tag)]
    if 2 * len(used) <= len(found):
        return False
    first = found[0]
    opens_the_text = not _REAL_TAG.sub("", body[: first.start()][:_LONGEST_TAG]).strip("\ufeff \t\r\n")
    if opens_the_text and first is used[0] and first["name"].lower() not in ("a", "b", "i", "em", "strong"):
        return True
    if sum(tag["name"].lower() == "p" for tag in used) >= 4:
        return True
    nearby = (body[max(tag.start() - _NEARBY, 0) : tag.end() + _NEARBY] for tag in found[:20])
    return not any(map(ABOUT_MARKUP.search, nearby))


def _stands_like_a_word(body: str, tag: re.Match[str]) -> bool:
    before, after = body[max(tag.start() - 2, 0) : tag.start()], body[tag.end() : tag.end() + 2]
    if len(before) < 2 or before[0] in ".!?;>\n" or before[1] == ">":  # It opens the body or a sentence.
        return after[:1] == " " and after[1:].islower()
    return before[-1] in _AROUND_A_WORD and after[:1] in _AROUND_A_WORD + ".-" and not after[1:].isupper()


def _restored(body: str, found: list[re.Match[str]]) -> str:
    parts, position = [], 0
    for tag in found:
        inner = html.unescape(html.unescape(tag["inner"])).replace(">", " ").replace("<", " ")
        closing = "/>" if inner.endswith("/") else ">"
        opening = "<?" if inner[0] == "!" else f"<{inner.removesuffix('/')}"
        parts += [body[position : tag.start()], opening.ljust(len(tag[0]) - len(closing)), closing]
        position = tag.end()
    return "".join([*parts, body[position:]])

"""Removes the markup that is still there once a body's own format has been read.

Feeds pass on what their publishing system should have replaced: entities, shortcodes, template tags, hover cards, and
the marks of an excerpt's end. The rules are the same for every format. Code is left as it is.
"""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from itertools import islice

from summarizers.text.markup.edits import Edit, edited
from summarizers.text.markup.escaped import ABOUT_MARKUP
from summarizers.text.markup.hover_cards import find_hover_cards
from summarizers.text.markup.shortcodes import find_shortcodes
from summarizers.text.visible import Region, Visible, outermost, region_at, tidy

TEMPLATE_TAG = re.compile(
    r"\{\{[^{}]{1,500}+\}\}|\{%[^{}]{1,500}(?<=%)\}|\{#[^{}\n]{1,200}(?<=#)\}|\{:[^{}\n]{1,100}+\}"
)

_ENTITY = re.compile(
    r"&(?:amp;){0,3}(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z][A-Za-z\d]{1,30};|#\d{3,5}|(?:amp|nbsp|quot)(?![\w=]))"
)
_CDATA = re.compile(r"<!\[CDATA\[(?! )|^ *<!\[CDATA\[|\]\]>(?= *$)", re.MULTILINE)
_UNSHOWN_BLOCK = re.compile(r"\{[{%][<%-]? *(?P<end>end|/ ?)?(?P<name>comment|highlight)\b")
_VALUE_TAG = re.compile(r"\{\{(?![<%#/!])|\{\{[<%] *(?:param|abbr)\b")
_FOOTNOTE_MARKS = re.compile(r"\[\^\w{1,20}\](?!:)")
_CUT_MARK = re.compile(r"\[\+?\d[\d,.]{0,9} chars\]|\[(?:…|\.\.\.|\+\d{3,7} \w{1,20})\](?= *$)", re.MULTILINE)
_STRAY_MARKS = {
    " new tab": re.compile(r"(, opens new tab\b| ?\([Oo]pens in (?:a )?new tab\))"),
    "*": re.compile(r"(?<![^\s(“\"])(\*)[^\W\d_][^*\n]{1,100}+(?<=[\w.!?])(\*)(?![\w*])"),
    "\\": re.compile(r"(\\)(?:\$(?=\d)|(?<=\d.)[.%])"),
}
"""By a text that is quick to look for. Each group is a mark that goes."""
_MOST_STRAY_MARKS = 500
_SENTENCE_EDGE = re.compile(r"(?<!\.)[.!?][\"”’»]? +(?=[^\sa-z])|[。！？]|\n\n")
_STOPS = tuple('.!?。"”»')
_REACH = 600
_NEARBY = 150


def without_leftovers(visible: Visible, is_decoded: bool) -> Visible:
    """`is_decoded` says that the body's format has entities, so any that is left was escaped twice."""
    if "&" in visible.text and (entities := list(_entities(visible, is_decoded))):
        visible = edited(visible, entities)
    if cards := [one for one in find_hover_cards(visible.text) if not region_at(visible.code, one.start, one.end)]:
        visible = edited(visible, cards)
    if strays := [one for one in _stray_marks(visible.text) if not region_at(visible.code, one.start, one.end)]:
        visible = edited(visible, strays)
    text = visible.text
    if "]" not in text and "{" not in text:
        return visible
    edits, furniture = find_shortcodes(text)
    for found in (*_template_tags(visible), *_cut_marks(text)):
        if isinstance(found, Edit):
            edits.append(found)
        else:
            furniture.append(found)
    edits += [Edit(*mark.span()) for mark in _FOOTNOTE_MARKS.finditer(text)]
    if "]]>" in text:
        edits += [Edit(*mark.span()) for mark in _CDATA.finditer(text)]
    if furniture := [region for region in furniture if not region_at(visible.code, region.start, region.end)]:
        visible = visible._replace(furniture=outermost([*visible.furniture, *furniture]))
    edits = [edit for edit in edits if not region_at(visible.code, edit.start, edit.start + 1)]
    return edited(visible, edits) if edits else visible


def _stray_marks(text: str) -> Iterator[Edit]:
    """A link's hint for screen readers, and Markdown that is too little to call the body Markdown for it."""
    for cue, pattern in _STRAY_MARKS.items():
        for found in islice(pattern.finditer(text), _MOST_STRAY_MARKS) if cue in text else ():
            yield from (Edit(*found.span(group)) for group in range(1, pattern.groups + 1))


def _entities(visible: Visible, is_decoded: bool) -> Iterator[Edit]:
    text = visible.text
    for entity in _ENTITY.finditer(text):
        start, end = entity.span()
        name = entity[1] if entity[1][0] == "#" or entity[1] in html5 else "amp;" if "&amp;" in entity[0] else None
        if not name or region_at(visible.code, start, end) or _is_talked_about(text, start, end):
            continue
        if name != entity[1]:  # As in `AT&amp;T;`
            end = entity.start(1)
        character = tidy(html.unescape(f"&{name}")).replace("\n", " ")
        # A page shows a mark that was escaped twice as `&quot;`, which is markup. A letter is kept for its word's sake.
        is_escaped_twice = is_decoded or end - start > len(name) + 1
        yield Edit(start, end, character, has_source=bool(character) and (character.isalnum() or not is_escaped_twice))


def _is_talked_about(text: str, start: int, end: int) -> bool:
    """Whether an entity stands like a word in a text about markup: "HTML writes it as &amp;"."""
    stands_alone = text[start - 1 : start] in tuple(' "“‘(') and text[end : end + 1] in tuple(' "”’).,')
    return stands_alone and bool(ABOUT_MARKUP.search(text, max(start - _NEARBY, 0), end + _NEARBY))


def _template_tags(visible: Visible) -> Iterator[Edit | Region]:
    """A tag is removed. But where it stands for words of a sentence, as in "said {{ name }}", the sentence is lost."""
    text = visible.text
    opened: dict[str, int] = {}
    for tag in TEMPLATE_TAG.finditer(text):
        start, end = tag.span()
        if region_at(visible.code, start, end):
            continue
        if block := _UNSHOWN_BLOCK.match(tag[0]):  # What stands between a pair of these is not prose.
            if block["end"]:
                start = opened.pop(block["name"], start)
            else:
                opened[block["name"]] = start
        before, after = text[max(start - 3, 0) : start].rstrip(" "), text[end : end + 3].lstrip(" ")
        is_between_sentences = (not before or before.endswith((*_STOPS, "\n", "}"))) and not after[:1].islower()
        if is_between_sentences or not _VALUE_TAG.match(tag[0]):
            yield Edit(start, end)
        else:
            yield Region(_sentence_start(text, start), _sentence_end(text, end), "template")


def _cut_marks(text: str) -> Iterator[Edit | Region]:
    """The mark at the end of an excerpt. The sentence that it cuts off is a fragment."""
    for mark in _CUT_MARK.finditer(text):
        start = mark.start() - (text[mark.start() - 1 : mark.start()] == " ")
        before = text[max(start - 3, 0) : start]
        has_ellipsis = before.endswith(("…", "..."))
        is_whole = before.endswith(_STOPS) and not has_ellipsis
        yield Edit(start, mark.end(), "" if is_whole or has_ellipsis else "…")
        if not is_whole:
            yield Region(_sentence_start(text, start - len(before)), mark.end(), "fragment")


def _sentence_start(text: str, offset: int) -> int:
    """Roughly, since sentences are split only later."""
    earliest = max(offset - _REACH, 0)
    return max((edge.end() for edge in _SENTENCE_EDGE.finditer(text, earliest, offset + 1)), default=earliest)


def _sentence_end(text: str, offset: int) -> int:
    edge = _SENTENCE_EDGE.search(text, offset, offset + _REACH)
    return edge.end() if edge else min(offset + _REACH, len(text))

"""Reads Markdown with pyromark, as the HTML elements that it stands for."""

import html
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pyromark
from pyromark import Options

from summarizers.errors import InvalidArticleError
from summarizers.text.markup.elements import CODE, LINK, UNSEEN, Element, Meaning, Text
from summarizers.text.markup.html import feed_html
from summarizers.text.markup.leftovers import TEMPLATE_TAG
from summarizers.text.markup.tree import TreeBuilder
from summarizers.text.visible import encodable

MAX_MARKS = 50_000

_MARKS = (*"\n*_[<>`#&\\|~+-", ". ", ") ", ".\t", ")\t")
_TABLE_RULE = re.compile(r"[ \t>]*+[|:-][ \t|:-]*+")
_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_GFM
)
_FRONT_MATTER = Options.ENABLE_YAML_STYLE_METADATA_BLOCKS | Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
_TAGS = {
    "Paragraph": "p",
    "Heading": "h2",
    "BlockQuote": "blockquote",
    "List": "ul",
    "Item": "li",
    "Table": "table",
    "TableCell": "td",
    "CodeBlock": "pre",
    "FootnoteDefinition": "section",
    "Emphasis": "em",
    "Strong": "strong",
    "Strikethrough": "del",
    "Link": "a",
    "Image": "picture",
    "MetadataBlock": "template",
}
_MEANINGS = {
    "Table": Meaning("table"),
    "CodeBlock": Meaning("code"),
    "FootnoteDefinition": Meaning("footnote"),
    "Link": LINK,
    "Image": UNSEEN,
    "MetadataBlock": UNSEEN,
}


def parse_markdown(body: str) -> TreeBuilder:
    skipped = len(body) - len(body.lstrip("\ufeff"))
    source = _for_the_parser(body[skipped:])
    _refuse_too_much_markup(source)
    # The parser would also take text between two rules further down for front matter.
    options = _OPTIONS | _FRONT_MATTER if source.lstrip().startswith(("---", "+++")) else _OPTIONS
    tree = TreeBuilder()
    place = _places(source, skipped)
    for event, extent in tree.within_limit(pyromark.events_with_range(source, options=options)):
        _feed(tree, event, body, place(extent["start"]), place(extent["end"]))
    return tree


def _for_the_parser(body: str) -> str:
    """Markdown of the same length, without what the parser would refuse or misread."""
    source = encodable(body).replace("\0", " ").replace("\r\n", "\0").replace("\r", "\n").replace("\0", "\r\n")
    if source.lstrip().startswith("<![CDATA["):
        source = source.replace("<![CDATA[", "\n" * len("<![CDATA["), 1).replace("]]>", "\n" * len("]]>"), 1)
    # Site generators fill in their tags before the Markdown is read, so a tag may stand for a link's address.
    return TEMPLATE_TAG.sub(lambda tag: "x" * len(tag[0]), source, count=MAX_MARKS)


def _refuse_too_much_markup(source: str) -> None:
    """The parser builds all its events at once, so what makes an event is counted first."""
    marks = sum(map(source.count, _MARKS)) if len(source) > MAX_MARKS else 0
    if marks > MAX_MARKS or marks + _table_cells(source) > MAX_MARKS:
        raise InvalidArticleError(
            f"the body has too much markup: the limit is {MAX_MARKS:,} line ends, marks and table cells"
        )


def _table_cells(source: str) -> int:
    """The most cells that the tables can have. The parser fills each short row up to the width of its table."""
    if "|" not in source:
        return 0
    cells = columns = 0
    for line in source.replace("\r", "").split("\n"):
        if not line.strip(" \t"):
            columns = 0
        elif "|" in line and _TABLE_RULE.fullmatch(line):
            columns = max(columns, line.count("|") + 1)
        cells += columns
    return cells


def _places(source: str, skipped: int) -> Callable[[int], int]:
    """From the parser's offsets, which count UTF-8 bytes, to the body's."""
    if source.isascii():
        return skipped.__add__
    starts_character = np.frombuffer(source.encode() + b" ", np.uint8) & 0xC0 != 0x80
    place: Callable[[int], int] = (starts_character.cumsum(dtype=np.int32) + (skipped - 1)).item
    return place


def _feed(tree: TreeBuilder, event: Any, body: str, start: int, end: int) -> None:
    kind, value = _split(event)
    if kind == "Text":
        tree.text(_as_shown(value, body[start:end]), start, end)
    elif kind == "Code":
        tree.add(_inline_code(body, start, end))
    elif kind == "SoftBreak":
        tree.text("\n", start, end)
    elif kind in ("HardBreak", "Rule"):
        tree.add(Element("br" if kind == "HardBreak" else "hr", {}))
    elif kind == "InlineHtml" or (kind, value) == ("Start", "HtmlBlock"):
        feed_html(tree, body, start, end)
    elif (kind, value) == ("End", "HtmlBlock"):
        tree.add(Element("hr", {}))
    elif kind == "Start":
        _open(tree, *_split(value))
    elif kind == "End":
        _close(tree, _split(value)[0])


def _as_shown(parsed: str, written: str) -> str:
    if len(parsed) == len(written):
        return written if "{" in written else parsed  # The parser was not given the template tags.
    # Browsers read `&#146;` as in Windows-1252, and the parser as a control character.
    return html.unescape(written) if "\x80" <= parsed <= "\x9f" else parsed


def _inline_code(body: str, start: int, end: int) -> Element:
    inner = body[start:end].strip("`").strip()
    at = body.index(inner, start)
    code = Element("code", {})
    code.meaning, code.children = CODE, [Text(inner.replace("\n", " ").replace("\r", " "), at, at + len(inner))]
    return code


def _open(tree: TreeBuilder, name: str, details: Any) -> None:
    if name in _TAGS:
        is_headline = name == "Heading" and details["level"] == "H1"
        element = Element("h1" if is_headline else _TAGS[name], {"href": details["dest_url"]} if name == "Link" else {})
        element.meaning = _MEANINGS.get(name, element.meaning)
        tree.open(element)


def _close(tree: TreeBuilder, name: str) -> None:
    if name in _TAGS:
        tree.close(_TAGS[name])
    if name == "Image":
        tree.add(Element("img", {}))


def _split(event: Any) -> tuple[str, Any]:
    """An event is a name, or a name with a value."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))

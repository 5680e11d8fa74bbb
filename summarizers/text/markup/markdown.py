"""Reads Markdown with pyromark, as the HTML elements that it stands for."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyromark
from pyromark import Options

from summarizers.errors import InvalidArticleError
from summarizers.text.markup.builder import Builder
from summarizers.text.markup.elements import HIDDEN, Meaning, meaning_of
from summarizers.text.markup.html import feed_html
from summarizers.text.visible import Visible, encodable

MAX_MARKS = 50_000

_MARKS = "\n*_[<>`#&\\|~+-"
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
    "TableCell": "td",
    "Emphasis": "em",
    "Strong": "strong",
    "Strikethrough": "del",
    "Link": "a",
}
_ELEMENTS = {name: (tag, meaning_of(tag, ())) for name, tag in _TAGS.items()} | {
    "Table": ("table", Meaning("table")),
    "CodeBlock": ("pre", Meaning("code")),
    "FootnoteDefinition": ("section", Meaning("footnote")),
    "Image": ("picture", HIDDEN),
    "MetadataBlock": ("template", HIDDEN),
}


def read_markdown(body: str) -> Visible:
    # The parser builds all its events at once, so what makes an event is counted first.
    if len(body) > MAX_MARKS and sum(map(body.count, (*_MARKS, ". ", ") ", "\r"))) > MAX_MARKS:
        raise InvalidArticleError(f"the body has too much markup: the limit is {MAX_MARKS:,} line ends and marks")
    skipped = len(body) - len(body.lstrip("\ufeff"))
    source = encodable(body[skipped:]).replace("\0", " ").replace("\r\n", "\0").replace("\r", "\n")
    source = source.replace("\0", "\r\n")
    # The parser would also take text between two rules further down for front matter.
    options = _OPTIONS | _FRONT_MATTER if source.lstrip().startswith(("---", "+++")) else _OPTIONS
    builder = Builder(body)
    place = _places(source, skipped)
    for event, extent in pyromark.events_with_range(source, options=options):
        _feed(builder, event, body, place(extent["start"]), place(extent["end"]))
    return builder.finish()


def _places(source: str, skipped: int) -> Callable[[int], int]:
    """From the parser's offsets, which count UTF-8 bytes, to the body's."""
    if source.isascii():
        return skipped.__add__
    starts_character = np.frombuffer(source.encode() + b" ", np.uint8) & 0xC0 != 0x80
    place: Callable[[int], int] = (starts_character.cumsum(dtype=np.int32) + (skipped - 1)).item
    return place


def _feed(builder: Builder, event: Any, body: str, start: int, end: int) -> None:
    kind, value = _split(event)
    if kind == "Text":
        builder.text(value, start, end)
    elif kind == "Code":
        inner = body[start:end].strip("`").strip()
        at = body.index(inner, start)
        builder.text(inner.replace("\n", " ").replace("\r", " "), at, at + len(inner))
    elif kind == "SoftBreak":
        builder.text("\n", start, end)
    elif kind in ("HardBreak", "Rule"):
        builder.end_line(1 if kind == "HardBreak" else 2)
    elif kind == "InlineHtml" or (kind, value) == ("Start", "HtmlBlock"):
        feed_html(builder, body, start, end)
    elif (kind, value) == ("End", "HtmlBlock"):
        builder.end_line(2)
    elif kind in ("Start", "End") and (name := _split(value)[0]) in _ELEMENTS:
        if kind == "Start":
            builder.open(*_ELEMENTS[name])
        else:
            builder.close(_ELEMENTS[name][0])
            if name == "Image":
                builder.picture()


def _split(event: Any) -> tuple[str, Any]:
    """An event is a name, or a name with a value."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))

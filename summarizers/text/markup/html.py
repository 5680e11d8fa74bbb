"""Reads HTML with turbohtml's tokenizer, which follows the WHATWG rules and reports where each token stands."""

import re
from itertools import islice

from turbohtml import Token, TokenType, tokenize

from summarizers.errors import InvalidArticleError
from summarizers.text.markup.elements import VOID, Element
from summarizers.text.markup.news_xml import NewsXml, is_news_xml
from summarizers.text.markup.tree import TreeBuilder

MAX_TOKENS = 150_000

_TEXT, _START_TAG, _END_TAG = TokenType.TEXT, TokenType.START_TAG, TokenType.END_TAG
_ENTITY = TokenType.CHARACTER_REFERENCE
_KEEP_LINE_ENDS = ("", "pre", "body", "html")
"""Outside any block, as some publishing systems store articles, line ends are all that parts paragraphs."""

# The tokenizer takes everything up to the end tag of these elements as their text, even if there is no end tag.
_RAW_TEXT_TAG = re.compile(r"<(script|style|title|textarea|iframe|noembed|noframes)(?=[ />])[^<>]*+>", re.IGNORECASE)
_MOST_RAW_TEXT_TAGS = 10_000
_SHORTEST_NOSCRIPT_STORY = 200


def parse_html(body: str) -> TreeBuilder:
    tree = TreeBuilder()
    feed_html(tree, body, 0, len(body), NewsXml(body) if is_news_xml(body) else None)
    return tree


def feed_html(tree: TreeBuilder, body: str, start: int, end: int, xml: NewsXml | None = None) -> None:
    """Adds a stretch of the body to the tree."""
    tokens = list(islice(tokenize(_for_the_tokenizer(body[start:end]), resolve_references=False), MAX_TOKENS + 1))
    if len(tokens) > MAX_TOKENS:
        raise InvalidArticleError(f"the body has too much markup: the limit is {MAX_TOKENS:,} tags, texts and entities")
    for token in tree.within_limit(tokens):
        kind = token.type
        if kind == _TEXT:
            text, at = token.data or "", start + token.col
            stop = at + len(text)
            if "<" in text and tree.current.tag == "noscript":
                _feed_noscript(tree, body, at, stop)
            else:
                tree.text(body[at:stop] if tree.block.tag in _KEEP_LINE_ENDS else text, at, stop)
        elif kind == _START_TAG:
            _open(tree, token, xml)
        elif kind == _END_TAG:
            tree.close(token.tag or "")
        elif kind == _ENTITY:
            at = start + token.col
            tree.text((token.data or "").replace("\n", " "), at, at + len(token.source or ""))


def _for_the_tokenizer(html: str) -> str:
    """HTML of the same length on one line, so that a token's column is its offset."""
    # `</>` is the only markup that the tokenizer drops without a token.
    line = html.replace("\n", " ").replace("\r", " ").replace("</>", "<?>")
    line = line.replace("<![CDATA[", "<?------>").replace("]]>", "<?>") if "<![CDATA[" in line else line
    has_end_tag: dict[str, bool] = {}

    def unless_endless(tag: re.Match[str]) -> str:
        """Feeds write `<iframe src="…"/>`, which would swallow the story."""
        name = tag[1].lower()
        if name not in has_end_tag:
            has_end_tag[name] = name in ("script", "style") or bool(re.search(f"</{name}", line, re.IGNORECASE))
        return tag[0] if has_end_tag[name] and not tag[0].endswith("/>") else "<?".ljust(len(tag[0]) - 1) + ">"

    return _RAW_TEXT_TAG.sub(unless_endless, line, count=_MOST_RAW_TEXT_TAGS)


def _feed_noscript(tree: TreeBuilder, body: str, start: int, end: int) -> None:
    """A page that scripts build may have its story here, for readers without scripts."""
    text = body[start:end].lower()
    if len(text) >= _SHORTEST_NOSCRIPT_STORY and "</p>" in text and "<noscript" not in text:
        tree.open(Element("div", {}))
        feed_html(tree, body, start, end)


def _open(tree: TreeBuilder, token: Token, xml: NewsXml | None) -> None:
    tag = token.tag or ""
    element = Element(tag, dict(token.attrs or ()))
    is_void = tag in VOID
    if xml and xml.describe(element, tree):
        is_void = False
    if tag in ("title", "meta", "style"):
        tree.about_page.append(element)
    if is_void:
        tree.add(element)
    else:
        tree.open(element)
        if token.self_closing:
            tree.close(tag)

"""Reads HTML with turbohtml's tokenizer, which follows the WHATWG rules and reports where each token stands."""

from itertools import islice

from turbohtml import Token, TokenType, tokenize

from summarizers.errors import InvalidArticleError
from summarizers.text.markup.builder import Builder
from summarizers.text.markup.elements import HIDDEN, VOID, meaning_of
from summarizers.text.visible import Visible

MAX_TOKENS = 150_000

_RAW_TEXT = ("script", "style", "title", "textarea", "iframe", "noscript", "noembed", "noframes")


def read_html(body: str) -> Visible:
    builder = Builder(body)
    feed_html(builder, body, 0, len(body))
    return builder.finish()


def feed_html(builder: Builder, body: str, start: int, end: int) -> None:
    """Gives a stretch of the body to the builder."""
    # On one line, a token's column is its offset. `</>` is the only markup that the tokenizer drops without a token.
    line = body[start:end].replace("\n", " ").replace("\r", " ").replace("</>", "<?>")
    tokens = tokenize(line, resolve_references=False)
    for token in islice(tokens, MAX_TOKENS):
        kind = token.type
        if kind == TokenType.TEXT:
            text, at = token.data or "", start + token.col
            builder.text(body[at : at + len(text)] if builder.keeps_lines else text, at, at + len(text))
        elif kind == TokenType.START_TAG:
            _open(builder, token, body, start + token.col)
        elif kind == TokenType.END_TAG:
            builder.close(token.tag or "")
        elif kind == TokenType.CHARACTER_REFERENCE:
            at = start + token.col
            builder.text((token.data or "").replace("\n", " "), at, at + len(token.source or ""))
    if next(tokens, None) is not None:
        raise InvalidArticleError(f"the body has too much markup: the limit is {MAX_TOKENS:,} tags, texts and entities")


def _open(builder: Builder, token: Token, body: str, at: int) -> None:
    tag = token.tag or ""
    if tag == "br":
        builder.end_line(1)
    elif tag == "hr":
        builder.end_line(2)
    elif tag == "img":
        builder.picture()
    elif tag == "sup" and body[at - 1 : at] in tuple(".,;:!?"):
        builder.open(tag, HIDDEN)  # A footnote's number.
    elif tag not in VOID:
        builder.open(tag, meaning_of(tag, token.attrs or ()))
        if token.self_closing and tag not in _RAW_TEXT:
            builder.close(tag)

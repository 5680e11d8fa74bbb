"""Reads a body of many blocks as one text, and finds the way back from that text to the blocks."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from summarizers.document import Article, Block, Format, Source, Span
from summarizers.errors import InvalidArticleError
from summarizers.text.markup.detection import detect_format

MAX_BLOCKS = 20_000

_BLANK_LINE = "\n\n"


class Place(NamedTuple):
    """Where one paragraph of a block stands: in the joined text, and in its block."""

    in_text: Span
    block: int
    start_in_block: int
    start_in_block_utf16: int


class Joined(NamedTuple):
    """A body as one text. `places` is None for a body that was a string already."""

    text: str
    format: Format | None
    places: Sequence[Place] | None = None


def as_one_text(article: Article) -> Joined:
    """Each block becomes a paragraph. All have one format: markup in any of them is markup in all."""
    if isinstance(article.body, str):
        return Joined(article.body, article.format)
    check_count(len(article.body))
    paragraphs = [(number, text) for number, block in enumerate(article.body) for text in _paragraphs_of(block)]
    check_count(len(paragraphs))
    format_ = article.format
    if not format_ and detect_format(_BLANK_LINE.join(text for _, text in paragraphs)) == "html":
        format_ = "html"
    opening, closing = ("<p>", "</p>") if format_ == "html" else ("", _BLANK_LINE)
    joined = "".join(opening + text + closing for _, text in paragraphs)
    return Joined(joined, format_, list(_places(paragraphs, len(opening), len(closing))))


def check_count(blocks: int) -> None:
    """Raises InvalidArticleError. Each paragraph of a block counts as a block."""
    if blocks > MAX_BLOCKS:
        raise InvalidArticleError(f"the body has {blocks:,} blocks; the limit is {MAX_BLOCKS:,}")


def _paragraphs_of(block: Block) -> Sequence[str]:
    if not block:
        return ()
    return (block,) if isinstance(block, str) else block


def _places(paragraphs: Sequence[tuple[int, str]], before: int, after: int) -> Iterator[Place]:
    """`before` and `after` count the characters that were put around each paragraph."""
    start = start_utf16 = before
    in_block = in_block_utf16 = 0
    last_block = None
    for block, text in paragraphs:
        if block != last_block:
            last_block, in_block, in_block_utf16 = block, 0, 0
        length, units = len(text), len(text.encode("utf-16-le", "surrogatepass")) // 2
        yield Place(Span(start, start + length, start_utf16, start_utf16 + units), block, in_block, in_block_utf16)
        start, start_utf16 = start + length + after + before, start_utf16 + units + after + before
        in_block, in_block_utf16 = in_block + length, in_block_utf16 + units


class BlockSource:
    """Turns spans of the joined text into spans of the blocks."""

    def __init__(self, joined: Source, places: Sequence[Place]) -> None:
        self._joined, self._places = joined, places

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        return tuple(part for span in self._joined.spans(start, end) for part in self._by_block(span))

    def _by_block(self, span: Span) -> Iterator[Span]:
        first = bisect_right(self._places, span.start, key=attrgetter("in_text.end"))
        after_last = bisect_right(self._places, span.end - 1, key=attrgetter("in_text.start"))
        for whole, block, in_block, in_block_utf16 in self._places[first:after_last]:
            shift, shift_utf16 = in_block - whole.start, in_block_utf16 - whole.start_utf16
            yield Span(
                start=max(span.start, whole.start) + shift,
                end=min(span.end, whole.end) + shift,
                start_utf16=max(span.start_utf16, whole.start_utf16) + shift_utf16,
                end_utf16=min(span.end_utf16, whole.end_utf16) + shift_utf16,
                block=block,
            )

"""Finds the texts of a body that is a list of blocks, as publishing systems store articles.

The first `*` of a path gives the blocks. A further `*` gives the pieces of one block, such as the runs of plain, bold
and linked text in a paragraph.
"""

import re
from collections.abc import Iterator, Sequence

from summarizers.document import Block
from summarizers.errors import InvalidArticleError
from summarizers.inputs.paths import EVERY_ITEM, follow
from summarizers.text.blocks import check_count

_DEEPEST_NESTING = 30
_START_OF_A_WORD = re.compile(r"(?<![^ ])(?:[A-Z]\.?|Ma?c)$")
"""A drop cap, an initial or the `Mc` of a name, whose rest may be set in another style."""
_ENDS_A_SENTENCE = re.compile(r"[^\d\s][.!?…:][\"”’»)]?$|>$")
_OPENERS = "\"“„«‘'(¿¡"


def find_blocks(items: Sequence[object], path: str) -> tuple[Block, ...]:
    """One entry for each item of the list at the path's first `*`, or at its end. Raises InvalidArticleError."""
    check_count(len(items))
    steps = path.split(".")
    if EVERY_ITEM not in steps:
        return _plain_texts(items, path)
    rest = steps[steps.index(EVERY_ITEM) + 1 :]
    blocks = tuple(_block(list(_pieces(item, rest))) for item in items)
    if all(block is None for block in blocks) and any(follow(item, rest) not in (None, []) for item in items):
        raise InvalidArticleError(f"'{path}' is not a string in any block")
    return blocks


def _plain_texts(items: Sequence[object], path: str) -> tuple[Block, ...]:
    texts = tuple(item for item in items if item is None or isinstance(item, str))
    if len(texts) < len(items):
        raise InvalidArticleError(
            f"'{path}' is not a list of strings: name the text in each item, as body={path}.*.text"
        )
    return texts


def _pieces(value: object, steps: Sequence[str], depth: int = 0) -> Iterator[str | None]:
    """The texts at the steps, in order. None stands where a paragraph certainly ends."""
    if depth > _DEEPEST_NESTING:
        raise InvalidArticleError(f"a block is nested more than {_DEEPEST_NESTING} levels deep")
    if EVERY_ITEM not in steps:
        found = follow(value, steps)
        for text in found if isinstance(found, list) else [found]:
            if isinstance(text, str):
                yield text
        return
    star = steps.index(EVERY_ITEM)
    children, rest = follow(value, steps[:star]), steps[star + 1 :]
    if not isinstance(children, list):
        return
    own = [list(_pieces(child, rest, depth + 1)) for child in children]
    is_running_text = EVERY_ITEM not in rest and any(own)
    for child, pieces in zip(children, own, strict=True):
        # A link or a list's item keeps its text one level further down, under the same names.
        yield from pieces or _pieces(child, steps, depth + 1)
        if not is_running_text:
            yield None


def _block(pieces: Sequence[str | None]) -> Block:
    """Joins the pieces into paragraphs. Nothing is added, so that offsets count the pieces' own characters."""
    paragraphs: list[list[str]] = []
    is_ended = True
    for piece in pieces:
        if piece:
            if is_ended or _starts_paragraph(paragraphs[-1][-1], piece):
                paragraphs.append([])
            paragraphs[-1].append(piece)
        is_ended = piece is None or (is_ended and not piece)
    texts = tuple(map("".join, paragraphs))
    if len(texts) > 1:
        return texts
    return "".join(texts) if any(piece is not None for piece in pieces) else None


def _starts_paragraph(before: str, piece: str) -> bool:
    """Runs of one paragraph bring their own spaces. So `ends.` and `The` are two paragraphs, and `ends. ` is none."""
    first = piece.lstrip(_OPENERS)[:1]
    if _START_OF_A_WORD.search(before[-5:]):
        return False
    if _ENDS_A_SENTENCE.search(before[-4:]):
        return first.isupper() or first.isdigit() or piece.startswith(("<p>", "<p "))
    return first.isupper() and (before[-1].isalnum() or before[-1] == ".")

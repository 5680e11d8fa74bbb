"""Checks an article that a program has made, as `events.py` does one that came as JSON."""

from collections.abc import Collection, Mapping, Sequence

from summarizers.document import Article, Block
from summarizers.errors import InvalidArticleError


def check_types(article: Article) -> None:
    """Raises InvalidArticleError. A table's empty cell often arrives as None or NaN."""
    for name in ("title", "format", "language", "publisher", "intro"):
        if (value := getattr(article, name)) and not isinstance(value, str):
            raise InvalidArticleError(f"'{name}' is not a string")
    body = article.body
    if not isinstance(body, str) and not (_is_list(body) and all(map(_is_block, body))):
        raise InvalidArticleError("'body' is neither a string nor a list of strings")


def _is_list(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, Mapping | bytes)


def _is_block(block: Block) -> bool:
    if isinstance(block, str):
        return True
    return all(isinstance(one, str) for one in block) if isinstance(block, Sequence) else not block

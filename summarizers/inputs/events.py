"""Article events: from a JSON object, in our schema or the user's own, to an `Article`."""

from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from summarizers.document import Article, Format
from summarizers.errors import InvalidArticleError

FIELDS = ("id", "body", "title", "format", "language", "revision", "metadata")


class ArticleEvent(NamedTuple):
    article: Article
    revision: Any
    metadata: Any


def parse_event(event: object, fallback_id: str | None, paths: Mapping[str, str] | None = None) -> ArticleEvent:
    """Reads a decoded JSON value. `paths` maps fields to dotted paths. Raises InvalidArticleError."""
    if not isinstance(event, dict):
        raise InvalidArticleError("the event is not a JSON object")
    paths = paths or {}
    values = {field: _follow(event, paths[field]) if field in paths else event.get(field) for field in FIELDS}
    id_ = fallback_id if values["id"] in (None, "") else values["id"]
    if id_ is None:
        raise InvalidArticleError(f"the event has no '{paths.get('id', 'id')}' and no key")
    if type(id_) not in (str, int):
        raise InvalidArticleError(f"'{paths.get('id', 'id')}' is neither a string nor an integer")
    if values["body"] is None:
        raise InvalidArticleError(f"the event has no '{paths.get('body', 'body')}'")
    for field in ("body", "title", "format", "language"):
        if not isinstance(values[field], str | None):
            raise InvalidArticleError(f"'{paths.get(field, field)}' is not a string")
    format_: Any = (values["format"] or "").strip().lower() or None
    if format_ not in (None, *get_args(Format)):
        raise InvalidArticleError(f"'{paths.get('format', 'format')}' is not one of {', '.join(get_args(Format))}")
    article = Article(id_, values["body"], values["title"], format_, values["language"])
    return ArticleEvent(article, values["revision"], values["metadata"])


def id_of(event: object, fallback_id: str) -> str | int:
    """The best name for an event that was rejected."""
    id_ = event.get("id") if isinstance(event, dict) else None
    return id_ if isinstance(id_, str | int) and not isinstance(id_, bool) and id_ != "" else fallback_id


def _follow(value: Any, path: str) -> Any:
    for step in path.split("."):
        if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value

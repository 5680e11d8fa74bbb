"""Article events: from a JSON object, in our schema or the user's own, to an `Article`."""

from typing import NamedTuple, get_args

from summarizers.document import Article, Block, Format
from summarizers.errors import InvalidArticleError
from summarizers.inputs.blocks import find_blocks
from summarizers.inputs.paths import EVERY_ITEM, Paths, follow

_FORMATS: dict[str, Format] = {name: name for name in get_args(Format)}


class ArticleEvent(NamedTuple):
    """An article, and the two JSON values that are copied to its outputs."""

    article: Article
    revision: object
    metadata: object


def parse_event(event: object, fallback_id: str | None, paths: Paths | None = None) -> ArticleEvent:
    """Reads a decoded JSON value. An event without an id gets `fallback_id`. Raises InvalidArticleError."""
    if not isinstance(event, dict):
        raise InvalidArticleError("the event is not a JSON object")
    fields = _Fields(event, paths or {})
    id_ = _required_id(fields, fallback_id)
    intro = fields.text("intro") if "intro" in fields.paths else None
    body = _body(fields, may_be_absent=bool(intro))
    title, format_name, language = fields.text("title"), fields.text("format"), fields.text("language")
    format_name = (format_name or "").strip().lower()
    if format_name and format_name not in _FORMATS:
        raise InvalidArticleError(f"'{fields.path('format')}' is not one of {', '.join(_FORMATS)}")
    article = Article(id_, body, title, _FORMATS.get(format_name), language, _publisher(fields), intro)
    return ArticleEvent(article, fields.value("revision"), fields.value("metadata"))


def read_id(event: object, paths: Paths | None = None) -> str | int | None:
    """The id of a decoded event, whatever else is wrong with it. None if it has no id that can be used."""
    return _as_name(_Fields(event, paths or {}).value("id"))


def read_publisher(event: object, paths: Paths | None = None) -> str | None:
    """The publisher of a decoded event, whatever else is wrong with it. A number is given as its digits."""
    name = _as_name(_Fields(event, paths or {}).value("publisher"))
    return None if name is None else str(name)


def _as_name(value: object) -> str | int | None:
    return value if isinstance(value, str | int) and not isinstance(value, bool) and value != "" else None


class _Fields(NamedTuple):
    """Reads the fields of one event, each at its path."""

    event: object
    paths: Paths

    def path(self, field: str) -> str:
        return self.paths.get(field, field)

    def value(self, field: str) -> object:
        """None where the path leads nowhere."""
        return follow(self.event, self.path(field).split("."))

    def text(self, field: str) -> str | None:
        value = self.value(field)
        if value is None or isinstance(value, str):
            return value
        raise InvalidArticleError(f"'{self.path(field)}' is not a string")


def _body(fields: _Fields, may_be_absent: bool) -> str | tuple[Block, ...]:
    path = fields.path("body")
    up_to_list, has_list, _ = path.partition(f".{EVERY_ITEM}")
    value = follow(fields.event, up_to_list.split("."))
    if isinstance(value, list):
        return find_blocks(value, path)
    if isinstance(value, str) and not has_list:
        return value
    if value is not None:
        raise InvalidArticleError(f"'{up_to_list}' is not a {'list' if has_list else 'string'}")
    if not may_be_absent:
        raise InvalidArticleError(f"the event has no '{up_to_list}'")
    return ""


def _publisher(fields: _Fields) -> str | None:
    """Many schemas have an object under `publisher`. That is a fault only where the user's mapping names it."""
    name = read_publisher(fields.event, fields.paths)
    if name is None and "publisher" in fields.paths and fields.value("publisher") not in (None, ""):
        raise InvalidArticleError(f"'{fields.path('publisher')}' is neither a string nor an integer")
    return name


def _required_id(fields: _Fields, fallback_id: str | None) -> str | int:
    id_ = read_id(fields.event, fields.paths)
    if id_ is not None:
        return id_
    if fields.value("id") not in (None, ""):
        raise InvalidArticleError(f"'{fields.path('id')}' is neither a string nor an integer")
    if fallback_id is None:
        raise InvalidArticleError(f"the event has no '{fields.path('id')}' and no key")
    return fallback_id

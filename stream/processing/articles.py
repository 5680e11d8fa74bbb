"""Reads the records of the article topic. Each reader raises ServiceError if it needs a registry that is down."""

from codecs import BOM_UTF8

import orjson

from stream.processing.events import output_key
from stream.processing.registry.opening import is_framed, open_registry
from stream.records import Record
from stream.settings import ClusterSettings
from summarizers.cli.settings import spelled
from summarizers.errors import InvalidArticleError
from summarizers.inputs import exact_json
from summarizers.inputs.events import ArticleEvent, parse_event, read_id, read_publisher


def decode(record: Record, settings: ClusterSettings) -> ArticleEvent:
    """The article in a record that is no tombstone. Raises InvalidArticleError."""
    return parse_event(_event(record, settings), key_text(record), settings.fields)


def article_id(record: Record, settings: ClusterSettings) -> str | int | None:
    """The best name for any record: its id, or else its key."""
    id_ = read_id(_event_if_any(record, settings), settings.fields)
    return key_text(record) if id_ is None else id_


def publisher(record: Record, settings: ClusterSettings) -> str | None:
    """The publisher that any record names, whatever else is wrong with it."""
    return read_publisher(_event_if_any(record, settings), settings.fields)


def events_key(record: Record, settings: ClusterSettings) -> bytes | None:
    """The key of a record's events. None for a record that has neither a key nor an id."""
    id_ = None if record.key else article_id(record, settings)
    return (record.key or None) if id_ is None else output_key(record, id_)


def key_text(record: Record) -> str | None:
    return record.key.decode(errors="backslashreplace") if record.key else None


def _event(record: Record, settings: ClusterSettings) -> object:
    if record.problem:
        raise InvalidArticleError(record.problem)
    framed = is_framed(record)
    if framed and (registry := open_registry(settings)):
        return registry.event(record)
    try:
        return exact_json.loads((record.value or b"").removeprefix(BOM_UTF8))
    except orjson.JSONDecodeError as error:
        advice = f"; if it is framed for a Schema Registry, set {spelled('schema_registry_url')}" if framed else ""
        raise InvalidArticleError(f"invalid JSON: {error}{advice}") from error


def _event_if_any(record: Record, settings: ClusterSettings) -> object:
    try:
        return _event(record, settings)
    except InvalidArticleError:
        return None

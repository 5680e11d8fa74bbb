"""The formats on the wire: article events in; caption events, highlight events and dead letters out."""

import hashlib
from codecs import BOM_UTF8
from collections.abc import Mapping
from typing import NamedTuple

import orjson

from stream.records import Headers, Output, Record
from summarizers.document import Summary
from summarizers.errors import InvalidArticleError
from summarizers.inputs.events import FIELDS, ArticleEvent, parse_event

SCHEMA = 1
_HEADER = "standfirst-"
_REASON_BYTES = 300


class DeadLetter(NamedTuple):
    """What a dead letter's headers say."""

    reason: str
    topic: str
    partition: int
    offset: int


def _load(record: Record) -> object:
    try:
        return orjson.loads((record.value or b"").removeprefix(BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise InvalidArticleError(f"invalid JSON: {error}") from error


def decode(record: Record, paths: Mapping[str, str]) -> ArticleEvent:
    """The article in a record that is no tombstone. Raises InvalidArticleError."""
    return parse_event(_load(record), key_text(record), paths)


def key_text(record: Record) -> str | None:
    return record.key.decode(errors="backslashreplace") if record.key else None


def id_in(event: object, paths: Mapping[str, str]) -> str | int | None:
    """A decoded event's own id, if it has a usable one, whatever else is wrong with it."""
    # Every other field is read from a stand-in, so that only the id is judged.
    only_id = dict.fromkeys(FIELDS, "absent") | {"id": f"event.{paths.get('id', 'id')}", "body": "body"}
    try:
        return parse_event({"event": event, "body": ""}, None, only_id).article.id
    except InvalidArticleError:
        return None


def article_id(record: Record, paths: Mapping[str, str]) -> str | int | None:
    """The best name for any record: its id, or else its key."""
    try:
        id_ = id_in(_load(record), paths)
    except InvalidArticleError:
        id_ = None
    return key_text(record) if id_ is None else id_


def output_key(record: Record, id_: str | int) -> bytes:
    return record.key or str(id_).encode()


def encode(record: Record, event: ArticleEvent, summary: Summary, fingerprint: str) -> tuple[bytes, bytes]:
    """The caption event and the highlight event. Raises InvalidArticleError."""
    article = event.article
    body_sha256 = hashlib.sha256(article.body.encode()).hexdigest()
    same = [fingerprint, article.id, body_sha256, article.title, article.format, article.language]
    try:
        # As deep in this list as in an event, so what can be written here can be written there.
        identity = orjson.dumps([*same, event.revision, event.metadata], option=orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError as error:
        raise InvalidArticleError("'revision' or 'metadata' is nested too deeply") from error
    envelope = {
        "schema": SCHEMA,
        "event_id": hashlib.sha256(identity).hexdigest()[:32],
        "article_id": article.id,
        "revision": event.revision,
        "metadata": event.metadata,
        "body_sha256": body_sha256,
        "source": record.source,
        "status": summary.status,
        "reason": summary.reason,
        "language": summary.language,
        "method": summary.method,
        "model": summary.model,
    }
    caption = envelope | {"caption": summary.caption and summary.caption.to_dict()}
    highlights = envelope | {"highlights": [highlight.to_dict() for highlight in summary.highlights]}
    return orjson.dumps(caption), orjson.dumps(highlights)


def source_headers(record: Record) -> Headers:
    """Where a record came from, for the outputs that have no event to say it in: tombstones and dead letters."""
    facts = {"schema": SCHEMA} | {f"source-{name}": value for name, value in record.source.items()}
    return [(_HEADER + name, str(value).encode()) for name, value in facts.items()]


def dead_letter(record: Record, reason: str, topic: str, limit: int) -> Output:
    """The record with its reason and source. What the topic cannot take is left out, and a header says so."""
    ours = [*source_headers(record), (f"{_HEADER}reason", reason.encode()[:_REASON_BYTES])]
    theirs = [header for header in record.headers if not header[0].startswith(_HEADER)]
    choices = (
        Output(topic, record.key, record.value, [*theirs, *ours]),
        Output(topic, record.key, b"", [*theirs, *ours, (f"{_HEADER}omitted", b"value")]),
    )
    bare = Output(topic, None, b"", [*ours, (f"{_HEADER}omitted", b"key,value,headers")])
    return next((choice for choice in choices if choice.fits(limit)), bare)


def read_dead_letter(record: Record) -> DeadLetter | None:
    """None for a record that something else put on the dead-letter topic."""
    headers = {name: (value or b"").decode(errors="replace") for name, value in record.headers}
    try:
        topic, partition, offset = (headers[f"{_HEADER}source-{name}"] for name in ("topic", "partition", "offset"))
        return DeadLetter(headers[f"{_HEADER}reason"], topic, int(partition), int(offset))
    except (KeyError, ValueError):
        return None

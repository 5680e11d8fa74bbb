"""What the service publishes: caption events, highlight events and dead letters."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson

from stream.records import Headers, Output, Record, Source
from summarizers.document import Article, Summary
from summarizers.errors import InvalidArticleError
from summarizers.inputs.events import ArticleEvent

SCHEMA = 1
_HEADER_PREFIX = "standfirst-"
_REASON_BYTES = 300


class DeadLetter(NamedTuple):
    """What a dead letter's headers say."""

    reason: str
    topic: str
    partition: int
    offset: int


def output_key(record: Record, id_: str | int) -> bytes:
    """The key of a record's outputs: its own key, or else the article's id."""
    return record.key or str(id_).encode()


def envelope(record: Record, event: ArticleEvent, summary: Summary, fingerprint: str) -> dict[str, Any]:
    """What an article's caption event and highlight event have in common. Raises InvalidArticleError."""
    article = event.article
    body_sha256 = article.body_sha256()
    if record.override:  # Also a decision that brings an earlier caption back gives a new id.
        fingerprint += f" {record.override.offset}"
    return {
        "schema": SCHEMA,
        "event_id": _event_id(event, body_sha256, fingerprint),
        "article_id": article.id,
        **({} if article.publisher is None else {"publisher": article.publisher}),
        "revision": event.revision,
        "metadata": event.metadata,
        "body_sha256": body_sha256,
        **({"intro_sha256": hashlib.sha256(article.intro.encode()).hexdigest()} if article.intro else {}),
        "source": record.source,
        **({"override": record.override.in_events} if record.override else {}),
        "status": summary.status,
        "reason": summary.reason,
        "language": summary.language,
        "method": summary.method,
        "model": summary.model,
    }


def caption_event(shared: Mapping[str, Any], summary: Summary) -> bytes:
    """`shared` is the envelope. An editor's decision can give the caption a status and a reason of its own."""
    return orjson.dumps({**shared, "status": summary.status, "reason": summary.reason, **summary.caption_fields()})


def highlight_event(shared: Mapping[str, Any], summary: Summary) -> bytes:
    return orjson.dumps({**shared, "highlights": [highlight.to_dict() for highlight in summary.highlights]})


def read_caption_event(value: bytes | None) -> dict[str, Any] | None:
    """None for a tombstone, and for what something else has put on the caption topic."""
    try:
        event = orjson.loads(value or b"")
    except orjson.JSONDecodeError:
        return None
    match event:
        case {"article_id": _, "caption": None | {"text": str()}, "source": {"partition": int(), "offset": int()}}:
            return dict(event)
    return None


def _event_id(event: ArticleEvent, body_sha256: str, fingerprint: str) -> str:
    """The same whenever the same article meets the same model and settings, wherever its record stands."""
    article = event.article
    identity: list[object] = [fingerprint, article.id, body_sha256, article.title, article.format, article.language]
    if later_fields := _later_fields(article):
        identity.append(later_fields)
    try:
        # The two values are as deep in this list as in an event, so what can be written here can be written there.
        written = orjson.dumps([*identity, event.revision, event.metadata], option=orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError as error:
        raise InvalidArticleError("'revision' or 'metadata' is nested too deeply") from error
    return hashlib.sha256(written).hexdigest()[:32]


def _later_fields(article: Article) -> dict[str, object]:
    """The fields that release 1.0.0 did not read. They count only in an article that has them."""
    fields = {"publisher": article.publisher, "intro": article.intro, "blocks": not isinstance(article.body, str)}
    return {name: value for name, value in fields.items() if value}


def source_headers(record: Record) -> Headers:
    """Where a record came from, for the outputs that have no event to say it in: tombstones and dead letters."""
    facts = {"schema": SCHEMA} | {f"source-{name}": value for name, value in record.source.items()}
    return [(_HEADER_PREFIX + name, str(value).encode()) for name, value in facts.items()]


def read_source(record: Record) -> Source | None:
    """The reverse of `source_headers`. None for a record without them."""
    headers = {name: (value or b"").decode(errors="replace") for name, value in record.headers}
    try:
        topic, partition, offset = (headers[f"{_HEADER_PREFIX}source-{name}"] for name in Source.__annotations__)
        return {"topic": topic, "partition": int(partition), "offset": int(offset)}
    except (KeyError, ValueError):
        return None


def dead_letter(record: Record, reason: str, topic: str, limit: int) -> Output:
    """The record with its reason and source. What was not read or does not fit is left out, and a header says so."""
    our_headers = [*source_headers(record), (f"{_HEADER_PREFIX}reason", reason.encode()[:_REASON_BYTES])]
    their_headers = [(name, value) for name, value in record.headers if not name.startswith(_HEADER_PREFIX)]
    omitted = f"{_HEADER_PREFIX}omitted"
    whole = Output(topic, record.key, record.value, [*their_headers, *our_headers])
    if whole.fits(limit) and not record.problem:
        return whole
    without_value = Output(topic, record.key, b"", [*their_headers, *our_headers, (omitted, b"value")])
    if without_value.fits(limit):
        return without_value
    return Output(topic, None, b"", [*our_headers, (omitted, b"key,value,headers")])


def read_dead_letter(record: Record) -> DeadLetter | None:
    """None for a record that something else put on the dead-letter topic."""
    reason, source = dict(record.headers).get(f"{_HEADER_PREFIX}reason"), read_source(record)
    return DeadLetter(reason.decode(errors="replace"), **source) if source and reason is not None else None

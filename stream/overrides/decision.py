"""One decision of an editor, as a record on the override topic. docs/editors.md describes the format."""

import hashlib
from typing import Literal, NamedTuple

from pydantic import BaseModel, NonNegativeInt, ValidationError

from stream.monitoring.logs import log
from stream.records import Record
from summarizers.document import Format

PARTITION = 0
"""All decisions stand on this one, whatever others the topic has. So one offset says how far a reader has come."""

Action = Literal["pin", "ban", "suppress", "clear"]


class Whereabouts(BaseModel, frozen=True):
    """Where the article's record is, so that a worker finds it without a search."""

    topic: str
    partition: NonNegativeInt
    offset: NonNegativeInt
    newest_up_to: NonNegativeInt
    """Before this offset, the partition has no newer revision that got a caption event."""


class ArticleCopy(BaseModel, frozen=True):
    """The article as the editor saw it. Grades are worth keeping for longer than the article topic keeps a record."""

    title: str | None
    body: str
    format: Format | None
    language: str | None


class Decision(BaseModel, frozen=True):
    version: Literal[1] = 1
    action: Action
    article_id: str | int
    text: str = ""
    """The pinned caption, or the banned sentence."""
    body_sha256: str | None = None
    source: Whereabouts
    replaced: str | None = None
    """The caption that the article had, unless an editor wrote it."""
    article: ArticleCopy | None = None

    def record_key(self, article_key: bytes) -> bytes:
        """Compaction keeps an article's last pin or suppression, its last clearing, and each of its bans.

        So two editors who ban at the same moment do not overwrite each other.
        """
        digest = hashlib.sha256(self.text.encode()).hexdigest()[:16]
        subject = {"ban": f"ban-{digest}", "clear": "clear"}.get(self.action, "caption")
        return f"{subject}:".encode() + article_key


class Stored(NamedTuple):
    """A decision as it was read from the topic."""

    decision: Decision
    key: bytes
    """The key of the article's events."""
    offset: int
    timestamp_ms: int


def read_decision(record: Record) -> Stored | None:
    """None for a tombstone, which only erases what a `clear` has ended, and for a record that is no decision."""
    if record.value is None:
        return None
    _, _, key = (record.key or b"").partition(b":")
    try:
        decision = Decision.model_validate_json(record.value)
    except ValidationError:
        decision = None
    if not decision or not key or (decision.action in ("pin", "ban") and not decision.text):
        log.error("decision_unreadable", source=record.source)
        return None
    return Stored(decision, key, record.offset, record.timestamp_ms)

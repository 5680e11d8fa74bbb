"""Reads the dead-letter topic."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TypedDict

from stream.kafka.cluster import CLIENT_ID
from stream.kafka.reader import read_all
from stream.kafka.topics import Topics
from stream.processing.articles import article_id, key_text
from stream.processing.events import DeadLetter, read_dead_letter
from stream.records import Record, Source
from stream.settings import ClusterSettings


class Line(TypedDict):
    """One line of `standfirst dead-letters --json`."""

    time: str
    article_id: str | int | None
    source: Source
    reason: str
    key: str | None
    value: str | None


def read(settings: ClusterSettings, topics: Topics, group: str = CLIENT_ID) -> Iterator[tuple[Record, DeadLetter]]:
    """Each dead letter once, though delivery may have repeated it."""
    topic = settings.dead_letter_topic
    seen = set()
    for record in read_all(settings, topic, group, topics.partitions(topic)):
        if (letter := read_dead_letter(record)) and letter not in seen:
            seen.add(letter)
            yield record, letter


def listing(settings: ClusterSettings) -> Iterator[Line]:
    for record, letter in read(settings, Topics(settings)):
        yield {
            "time": datetime.fromtimestamp(record.timestamp_ms // 1000, UTC).isoformat(),
            "article_id": article_id(record, settings),
            "source": {"topic": letter.topic, "partition": letter.partition, "offset": letter.offset},
            "reason": letter.reason,
            "key": key_text(record),
            "value": None if record.value is None else record.value.decode(errors="backslashreplace"),
        }

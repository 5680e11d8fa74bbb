"""Finds an article's caption event: the one that an editor decides about, and the one that follows the decision."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any, NamedTuple

from confluent_kafka import murmur2

from stream.errors import ServiceError
from stream.kafka.backwards import stretches_from_the_end
from stream.kafka.reader import Offsets, Reader
from stream.kafka.topics import Topics
from stream.processing.events import read_caption_event, read_source
from stream.records import Record, Source
from stream.settings import CaptionSettings


class Published(NamedTuple):
    """A record of the caption topic."""

    record: Record
    source: Source
    event: dict[str, Any]
    """Empty for a tombstone."""

    @property
    def key(self) -> bytes:
        return self.record.key or b""

    @property
    def caption(self) -> dict[str, Any]:
        """Empty if the article has none."""
        return self.event.get("caption") or {}

    @property
    def decision_offset(self) -> int:
        """The offset of the newest decision that it follows, or -1."""
        return int(self.event.get("override", {}).get("offset", -1))


def _read(records: Iterable[Record]) -> list[Published]:
    """Leaves out what something else has put on the topic."""
    found = [(record, read_caption_event(record.value) or {}) for record in records]
    with_sources = [(record, event.get("source") or read_source(record), event) for record, event in found]
    return [Published(record, source, event) for record, source, event in with_sources if source]


def _newest(found: list[Published]) -> Published | None:
    """A repeat can stand after a newer event. Only offsets of the same partition can be compared."""
    if not found:
        return None
    last = max(reversed(found), key=lambda one: one.record.timestamp_ms)
    comparable = [one for one in found if _partition(one.source) == _partition(last.source)]
    return sorted(comparable, key=lambda one: (one.source["offset"], one.decision_offset))[-1]


def _partition(source: Source) -> tuple[str, int]:
    return source["topic"], source["partition"]


class CaptionTopic:
    def __init__(self, settings: CaptionSettings, topics: Topics) -> None:
        self._settings, self._topic = settings, settings.caption_topic
        self._partitions = topics.partitions(self._topic)

    def find_by_key(self, key: bytes) -> Published | None:
        """Reads only the key's own partition, from its end back to the event."""
        return _newest(self._search([self._partition_of(key)], lambda record: record.key == key))

    def find_by_id(self, article_id: str) -> Published | None:
        """For articles whose key is not their id. It has to read every partition."""

        def has_the_id(record: Record) -> bool:
            event = read_caption_event(record.value)
            return event is not None and str(event["article_id"]) == article_id

        keys = sorted({one.key for one in self._search(self._partitions, has_the_id)})
        if len(keys) > 1:
            listed = ", ".join(key.decode(errors="backslashreplace") for key in keys[:10])
            raise ServiceError(f"several articles have the id '{article_id}': name one by its key ({listed})")
        # Once more by its key, since a tombstone has no id.
        return _newest(self._search(self._partitions, lambda record: record.key == keys[0])) if keys else None

    def end_for(self, key: bytes) -> dict[int, int]:
        """The place after which the key's next event will stand."""
        with closing(Offsets(self._settings, self._topic, self._settings.group)) as offsets:
            return offsets.ends([self._partition_of(key)])

    def wait_for(self, key: bytes, start: dict[int, int], decision_offset: int, wait_s: float) -> Published | None:
        """The key's first event that follows the decision at that offset. None if it does not come in time."""
        give_up = time.monotonic() + wait_s
        with closing(Reader(self._settings, self._topic, self._settings.group, start)) as reader:
            while time.monotonic() < give_up:
                for one in _read(record for record in reader.poll(0.05) if record.key == key):
                    if one.decision_offset >= decision_offset:
                        return one
        return None

    def _partition_of(self, key: bytes) -> int:
        return murmur2(key, len(self._partitions))

    def _search(self, partitions: list[int], matches: Callable[[Record], bool]) -> list[Published]:
        """The matches in the newest stretch that has any."""
        for stretch in stretches_from_the_end(self._settings, self._topic, self._settings.group, partitions):
            if found := _read(filter(matches, stretch)):
                return found
        return []

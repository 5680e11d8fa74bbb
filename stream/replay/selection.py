"""Which records a replay is asked for, and which of those retention has removed."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime

from stream.kafka.topics import Topics
from stream.processing.articles import article_id, publisher
from stream.records import Record
from stream.replay import dead_letters
from stream.replay.settings import OPEN_END, ReplaySettings
from summarizers.cli.settings import spelled
from summarizers.errors import ConfigurationError
from summarizers.inputs.profiles import publisher_key


def _milliseconds(time: datetime | None) -> int | None:
    return None if time is None else max(round(time.timestamp() * 1000), 0)


def _ids(settings: ReplaySettings) -> frozenset[str] | None:
    if not settings.ids_file:
        return frozenset(settings.ids) or None
    try:
        lines = settings.ids_file.read_text("utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise ConfigurationError(f"{spelled('ids_file')}: cannot read it as UTF-8: {error}") from error
    return frozenset(filter(None, map(str.strip, lines))) | frozenset(settings.ids)


class Selection:
    def __init__(self, settings: ReplaySettings, topics: Topics) -> None:
        self._settings = settings
        self.since_ms, self._until_ms = _milliseconds(settings.since), _milliseconds(settings.until)
        self.ids = _ids(settings)
        self.ids_found: set[str] = set()
        self.publishers = frozenset(map(publisher_key, settings.publishers))
        self.publishers_found: set[str] = set()
        self.all_partitions = topics.partitions(settings.article_topic)
        self._ranges = defaultdict(list)
        for partition, first, last in settings.offsets:
            self._ranges[partition].append(range(first, last + 1))
        if unknown := sorted({*self._ranges, *settings.partitions} - {*self.all_partitions}):
            raise ConfigurationError(f"topic '{settings.article_topic}' has no partition {unknown[0]}")
        self.partitions = [
            partition
            for partition in self.all_partitions
            if partition % settings.shards == settings.shard
            and (not settings.partitions or partition in settings.partitions)
            and (not settings.offsets or partition in self._ranges)
        ]
        self._dead: defaultdict[int, set[int]] = defaultdict(set)
        if settings.dead_letters:
            for _, letter in dead_letters.read(settings, topics, settings.group):
                if letter.topic == settings.article_topic and self._in_ranges(letter.partition, letter.offset):
                    self._dead[letter.partition].add(letter.offset)

    @property
    def names_its_start(self) -> bool:
        """Without one, a replay takes what the topic still has, and what went before is no failure."""
        return bool(self._settings.offsets or self._settings.since or self._settings.dead_letters)

    def _in_ranges(self, partition: int, offset: int) -> bool:
        return not self._settings.offsets or any(offset in span for span in self._ranges[partition])

    def start(self, partition: int, by_time: Mapping[int, int], firsts: Mapping[int, int]) -> int:
        """The lowest offset that may be wanted, whether or not it is still there."""
        starts = [min((span.start for span in self._ranges[partition]), default=0)]
        if self._settings.dead_letters:
            starts.append(min(self._dead[partition], default=OPEN_END))
        # If the oldest record left is already late enough, so may be those that were removed.
        if partition in by_time and by_time[partition] > firsts[partition]:
            starts.append(by_time[partition])
        return max(starts)

    def count_between(self, partition: int, start: int, end: int) -> int:
        """How many offsets of a stretch were asked for, as far as that can be told without their records."""
        if self._settings.dead_letters:
            return sum(start <= offset < end for offset in self._dead[partition])
        count = 0
        for span in sorted(self._ranges[partition], key=lambda span: span.start) or [range(end)]:
            count += max(min(span.stop, end) - max(span.start, start), 0)
            start = max(start, span.stop)
        return count

    def wants(self, record: Record) -> bool:
        if (
            not self._in_ranges(record.partition, record.offset)
            or (self._settings.dead_letters and record.offset not in self._dead[record.partition])
            or (self.since_ms is not None and record.timestamp_ms < self.since_ms)
            or (self._until_ms is not None and record.timestamp_ms >= self._until_ms)
        ):
            return False
        return self._is_by_a_publisher(record) and self._has_an_id(record)

    def _is_by_a_publisher(self, record: Record) -> bool:
        if not self.publishers:
            return True
        name = publisher_key(publisher(record, self._settings) or "")
        if name not in self.publishers:
            return False
        self.publishers_found.add(name)
        return True

    def _has_an_id(self, record: Record) -> bool:
        if self.ids is None:
            return True
        id_ = article_id(record, self._settings)
        if id_ is None or str(id_) not in self.ids:
            return False
        self.ids_found.add(str(id_))
        return True

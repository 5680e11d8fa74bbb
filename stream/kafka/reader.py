"""Reads stretches of a topic outside any group's membership: for replay, the dead-letter list and the demo."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any

from confluent_kafka import OFFSET_BEGINNING, OFFSET_END, KafkaError, KafkaException, Message, TopicPartition

from stream.errors import ServiceError
from stream.kafka.asking import PATIENCE_S, ask, kafka_errors
from stream.kafka.cluster import ANSWER_S, new_client
from stream.kafka.receiver import FETCH_OPTIONS, READ_OPTIONS, Receiver
from stream.records import Record
from stream.settings import ClusterSettings

_CHUNK = 256


def new_consumer(settings: ClusterSettings, group: str, own: Mapping[str, Any] = {}) -> Any:
    """It commits only when told to, and joins nothing."""
    options = FETCH_OPTIONS | READ_OPTIONS | {"group.id": group, "fetch.wait.max.ms": 50, **own}
    return new_client(settings, "consumer", options)


class Offsets:
    """Looks up offsets, on a connection of its own: behind a fetch, the question would wait for its long poll."""

    def __init__(self, settings: ClusterSettings, topic: str, group: str, with_open_transactions: bool = False) -> None:
        self._topic = topic
        isolation = "read_uncommitted" if with_open_transactions else "read_committed"
        self._consumer = new_consumer(settings, group, {"isolation.level": isolation})

    def at(self, partitions: Iterable[int], timestamp_ms: int) -> dict[int, int]:
        """The first offset from that time on; negative where there is none."""
        questions = [TopicPartition(self._topic, partition, timestamp_ms) for partition in partitions]
        answers = ask(
            f"look up offsets in topic '{self._topic}'",
            lambda: self._consumer.offsets_for_times(questions, timeout=ANSWER_S) if questions else [],
        )
        return {answer.partition: answer.offset for answer in answers}

    def firsts(self, partitions: Iterable[int]) -> dict[int, int]:
        return self.at(partitions, OFFSET_BEGINNING)

    def ends(self, partitions: Iterable[int]) -> dict[int, int]:
        """Where a reader of committed records stops for now; `with_open_transactions`, where the partitions end."""
        return self.at(partitions, OFFSET_END)

    def close(self) -> None:
        self._consumer.close()


def _raise_read_error(message: Message) -> None:
    error: Any = message.error()
    # librdkafka looks for the group's coordinator, though reading needs none.
    if error.code() != KafkaError.GROUP_AUTHORIZATION_FAILED:
        raise KafkaException(error)


class Reader:
    """Reads on from `starts`, which maps partitions to offsets."""

    def __init__(self, settings: ClusterSettings, topic: str, group: str, starts: Mapping[int, int]) -> None:
        self._topic = topic
        self._consumer = new_consumer(settings, group)
        self._receiver = Receiver(self._consumer, settings, topic, _raise_read_error)
        self.restart_at(starts)

    @property
    def positions(self) -> dict[int, int]:
        return self._receiver.positions

    def restart_at(self, starts: Mapping[int, int]) -> None:
        self._receiver.start_at(starts)

    def poll(self, timeout_s: float) -> list[Record]:
        with kafka_errors(f"read topic '{self._topic}'"):
            return self._receiver.records(self._consumer.consume(_CHUNK, timeout_s))

    def until(self, ends: Mapping[int, int]) -> Iterator[list[Record]]:
        """Reads until every partition has reached its end. The last lists may hold records beyond it."""
        moved_at = time.monotonic()
        while any(self.positions[partition] < end for partition, end in ends.items()):
            before = dict(self.positions)
            records = self.poll(0.02)
            if self.positions != before:
                yield records
                moved_at = time.monotonic()
            elif time.monotonic() - moved_at > PATIENCE_S:
                raise ServiceError(f"cannot read topic '{self._topic}': no answer in {PATIENCE_S} s")

    def within(self, spans: Mapping[int, range]) -> Iterator[Record]:
        """The records at these offsets. It fetches from no partition for longer than it has to."""
        starts = {partition: span.start for partition, span in spans.items() if span}
        while starts:
            self.restart_at(starts)
            for records in self.until({partition: spans[partition].stop for partition in starts}):
                yield from (record for record in records if record.offset in spans[record.partition])
                if any(at >= spans[partition].stop for partition, at in self.positions.items()):
                    break
            starts = {partition: at for partition, at in self.positions.items() if at < spans[partition].stop}
        self.restart_at({})

    def close(self) -> None:
        self._consumer.close()


def read_all(settings: ClusterSettings, topic: str, group: str, partitions: Iterable[int]) -> Iterator[Record]:
    """What the topic holds now."""
    with closing(Offsets(settings, topic, group)) as offsets:
        firsts = offsets.firsts(partitions)
        ends = offsets.ends(firsts)
    with closing(Reader(settings, topic, group, firsts)) as reader:
        for records in reader.until(ends):
            yield from (record for record in records if record.offset < ends[record.partition])

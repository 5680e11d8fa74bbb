"""Reads stretches of a topic outside any group's membership: for replay, the dead-letter list and the demo."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from confluent_kafka import OFFSET_BEGINNING, OFFSET_END, Consumer, KafkaError, KafkaException, TopicPartition

from stream.errors import ServiceError
from stream.kafka.cluster import client_config
from stream.kafka.topics import reason
from stream.records import Record
from stream.settings import ClusterSettings

_CHUNK = 256
PATIENCE_S = 120
_REFUSALS = (KafkaError.GROUP_AUTHORIZATION_FAILED, KafkaError.TOPIC_AUTHORIZATION_FAILED, KafkaError._AUTHENTICATION)


def new_consumer(settings: ClusterSettings, group: str) -> Any:
    """It commits only when told to, and joins nothing."""
    options = {
        "group.id": group,
        "enable.auto.commit": False,
        "enable.partition.eof": True,
        "auto.offset.reset": "error",
        "isolation.level": "read_committed",
        "fetch.wait.max.ms": 50,
        "fetch.queue.backoff.ms": 10,
        "queued.max.messages.kbytes": 8192,
    }
    return Consumer(client_config(settings) | options)


@contextmanager
def kafka_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except KafkaException as error:
        raise ServiceError(f"cannot {doing}: {reason(error)}") from error


def ask(doing: str, request: Callable[[], list[TopicPartition]]) -> list[TopicPartition]:
    """An answer for each partition. It asks again unless refused: a broker's restart shows as any of many errors."""
    give_up = time.monotonic() + PATIENCE_S
    with kafka_errors(doing):
        while True:
            try:
                answers = request()
                if errors := [answer.error for answer in answers if answer.error]:
                    raise KafkaException(errors[0])
                return answers
            except KafkaException as error:
                if error.args[0].code() in _REFUSALS or time.monotonic() > give_up:
                    raise
            time.sleep(0.5)


class Offsets:
    """Looks up offsets, on a connection of its own: behind a fetch, the question would wait for its long poll."""

    def __init__(self, settings: ClusterSettings, topic: str, group: str) -> None:
        self._topic = topic
        self._consumer = new_consumer(settings, group)

    def at(self, partitions: Iterable[int], timestamp_ms: int) -> dict[int, int]:
        """The first offset from that time on; negative where there is none."""
        questions = [TopicPartition(self._topic, partition, timestamp_ms) for partition in partitions]
        answers = ask(
            f"look up offsets in topic '{self._topic}'",
            lambda: self._consumer.offsets_for_times(questions, timeout=PATIENCE_S) if questions else [],
        )
        return {answer.partition: answer.offset for answer in answers}

    def firsts(self, partitions: Iterable[int]) -> dict[int, int]:
        return self.at(partitions, OFFSET_BEGINNING)

    def ends(self, partitions: Iterable[int]) -> dict[int, int]:
        """Where a reader of committed records stops, for now."""
        return self.at(partitions, OFFSET_END)

    def close(self) -> None:
        self._consumer.close()


class Reader:
    """Reads on from `starts`, which maps partitions to offsets."""

    def __init__(self, settings: ClusterSettings, topic: str, group: str, starts: Mapping[int, int]) -> None:
        self._topic = topic
        self._consumer = new_consumer(settings, group)
        self.restart_at(starts)

    def restart_at(self, starts: Mapping[int, int]) -> None:
        self.positions = dict(starts)
        self._consumer.assign([TopicPartition(self._topic, partition, at) for partition, at in starts.items()])

    def poll(self, timeout_s: float) -> list[Record]:
        records = []
        with kafka_errors(f"read topic '{self._topic}'"):
            for message in self._consumer.consume(_CHUNK, timeout_s):
                partition, offset, error = message.partition(), message.offset(), message.error()
                if error and error.code() == KafkaError.GROUP_AUTHORIZATION_FAILED:
                    continue  # librdkafka looks for the group's coordinator, though reading needs none.
                if error and error.code() != KafkaError._PARTITION_EOF:
                    raise KafkaException(error)
                self.positions[partition] = offset if error else offset + 1
                if not error:
                    content = (message.key(), message.value(), message.headers() or ())
                    records.append(Record(self._topic, partition, offset, message.timestamp()[1], *content))
        return records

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

"""Turns a consumer's messages into records. No record, whatever it holds, stops the reading."""

from collections.abc import Callable, Mapping
from operator import methodcaller
from typing import Any

from confluent_kafka import OFFSET_BEGINNING, KafkaError, Message, TopicPartition

from stream.monitoring.logs import log
from stream.records import Headers, Record
from stream.settings import ClusterSettings
from summarizers.cli.settings import spelled

LARGEST_RECORD = 16_000_000
"""Once decompressed. Reading JSON can take forty times its size in memory."""

FETCH_OPTIONS = {
    "fetch.max.bytes": 2_000_000,
    "max.partition.fetch.bytes": 500_000,  # The broker still sends a batch that is larger.
    "queued.max.messages.kbytes": 2000,
    "fetch.queue.backoff.ms": 10,
    "fetch.wait.max.ms": 100,
}
READ_OPTIONS = {
    "enable.auto.commit": False,
    "enable.auto.offset.store": False,
    "enable.partition.eof": True,  # The only sign of the transaction markers at a partition's end.
    "auto.offset.reset": "error",
    "isolation.level": "read_committed",
}

_read_headers = methodcaller("headers")
"""For a name that is not UTF-8, the client sets an error and still returns a half-built list, which crashes the process
when it is read. Python notices that error here, but not in a plain `message.headers()` that has run often."""


class Receiver:
    """Calls `on_error` with each message that is an error of the client or the broker."""

    def __init__(
        self, consumer: Any, settings: ClusterSettings, topic: str, on_error: Callable[[Message], None]
    ) -> None:
        self._consumer, self._topic, self._on_error = consumer, topic, on_error
        self._largest = max(LARGEST_RECORD, settings.max_message_bytes)
        self.positions: dict[int, int] = {}
        """For each partition, the offset after all that was received: records, gaps and transaction markers."""

    def start_at(self, starts: Mapping[int, int]) -> None:
        """Reads these partitions, and no others. A start may be OFFSET_BEGINNING."""
        self.positions = dict(starts)
        self._consumer.assign([TopicPartition(self._topic, partition, at) for partition, at in starts.items()])

    def rewind(self, partition: int) -> None:
        """To its oldest record. A partition whose offset was out of range takes no `seek`."""
        self.start_at(self.positions | {partition: OFFSET_BEGINNING})

    def records(self, messages: list[Message]) -> list[Record]:
        records, moved = [], set()
        for message in messages:
            partition: Any = message.partition()
            offset: Any = message.offset()
            error = message.error()
            if error and error.code() not in (KafkaError._PARTITION_EOF, KafkaError._BAD_COMPRESSION):
                self._on_error(message)
            elif partition in moved or partition not in self.positions:
                continue
            elif error and error.code() == KafkaError._BAD_COMPRESSION:
                records.append(self._step_over(partition, offset))
                moved.add(partition)
            elif error:
                self.positions[partition] = max(offset, self.positions[partition])
            elif offset >= self.positions[partition]:
                records.append(self._record(message, partition, offset))
                self.positions[partition] = offset + 1
        return records

    def _record(self, message: Message, partition: int, offset: int) -> Record:
        key, value = message.key(), message.value()
        place = (self._topic, partition, offset, message.timestamp()[1])
        headers = self._headers(message)
        size = len(key or b"") + len(value or b"") + sum(len(name) + len(text or b"") for name, text in headers)
        if size <= self._largest:
            return Record(*place, key, value, headers)
        problem = f"the record has {size} bytes; raise {spelled('max_message_bytes')} to read over {self._largest}"
        return Record(*place, key if len(key or b"") < 1000 else None, b"", problem=problem)

    def _headers(self, message: Message) -> Headers:
        """The client gives all of them or none, and an article can do without."""
        try:
            headers: Any = _read_headers(message)
        except (UnicodeDecodeError, SystemError):
            source = {"topic": self._topic, "partition": message.partition(), "offset": message.offset()}
            log.warning("headers_dropped", source=source)
            return ()
        return headers or ()

    def _step_over(self, partition: int, batch_offset: int) -> Record:
        """The client would fetch this batch for ever. It names only its first offset, so each gets its own turn."""
        offset = max(batch_offset, self.positions[partition])
        self.positions[partition] = offset + 1
        self._consumer.seek(TopicPartition(self._topic, partition, offset + 1))
        problem = "the record's batch cannot be decompressed: it is damaged, or larger than receive.message.max.bytes"
        return Record(self._topic, partition, offset, 0, None, b"", problem=problem)

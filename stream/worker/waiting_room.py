"""The records that a worker has fetched and not yet put into a batch. Bounded in bytes, and fair to all partitions."""

from collections.abc import Callable, Mapping
from typing import Any

from confluent_kafka import Message, TopicPartition

from stream.kafka.receiver import Receiver
from stream.processing.batcher import Batcher
from stream.records import Record
from stream.settings import WorkerSettings

_CHUNK = 64
_MOST_WAITING_RECORDS = 10_000
_MOST_WAITING_BYTES = 16_000_000
_PAUSE_ABOVE_BYTES = 8_000_000
"""A partition with so much waiting is paused, or the client's one queue would hold little else."""
_RESUME_BELOW_BYTES = 3_000_000


class WaitingRoom:
    """The consumer runs its rebalance callbacks inside `receive` and `wait_for_record`, and those may call `clear`."""

    def __init__(self, consumer: Any, settings: WorkerSettings, on_error: Callable[[Message], None]) -> None:
        self._consumer, self._topic = consumer, settings.article_topic
        self._receiver = Receiver(consumer, settings, self._topic, on_error)
        self._batcher = Batcher(settings.batch_size, settings.batch_wait_ms / 1000)
        self._paused: set[int] = set()

    @property
    def received_up_to(self) -> Mapping[int, int]:
        """For each partition that is being read, the next offset to arrive."""
        return self._receiver.positions

    def start_at(self, starts: Mapping[int, int]) -> None:
        self._receiver.start_at(starts)

    def rewind(self, partition: int) -> None:
        self._receiver.rewind(partition)

    def has_records(self) -> bool:
        return self._batcher.count > 0

    def is_batch_due(self) -> bool:
        return self._batcher.due_in_s() == 0

    def take_batch(self) -> tuple[list[Record], dict[int, int]]:
        """Its records, and for each partition the first offset that is still to do after them."""
        records = self._batcher.take()
        return records, self._receiver.positions | self._batcher.first_offsets()

    def clear(self) -> None:
        """Forgets the records, and takes no new ones until `start_at`."""
        self._batcher.clear()
        self._pause_crowding_partitions()
        self._receiver.positions = {}

    def wait_for_record(self, timeout_s: float) -> None:
        """Returns sooner if a batch becomes due."""
        message = self._consumer.poll(min(timeout_s, self._batcher.due_in_s()))
        self._batcher.add(self._receiver.records([] if message is None else [message]))

    def receive(self) -> None:
        """Takes what the client has fetched, as far as there is room."""
        while True:
            self._pause_crowding_partitions()
            if self._is_full():
                return
            messages = self._consumer.consume(_CHUNK, 0)
            self._batcher.add(self._receiver.records(messages))
            if len(messages) < _CHUNK:
                return

    def _is_full(self) -> bool:
        waiting_bytes = self._batcher.bytes_by_partition.total()
        return self._batcher.count >= _MOST_WAITING_RECORDS or waiting_bytes >= _MOST_WAITING_BYTES

    def _pause_crowding_partitions(self) -> None:
        crowding = {
            partition
            for partition, size in self._batcher.bytes_by_partition.items()
            if size > (_RESUME_BELOW_BYTES if partition in self._paused else _PAUSE_ABOVE_BYTES)
        }
        for change, partitions in (
            (self._consumer.pause, crowding - self._paused),
            (self._consumer.resume, self._paused - crowding),
        ):
            if partitions:
                change([TopicPartition(self._topic, partition) for partition in partitions])
        self._paused = crowding

"""Cuts records into batches, bounded in number and in bytes."""

import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from stream.kafka.claim import Claim, Positions
from stream.records import Record

BATCH_BYTES = 2_000_000


class Batch(NamedTuple):
    """Records that are processed and committed together."""

    records: Sequence[Record]
    positions: Positions
    """Where the group stands once these records are done. A batch with records has at least one."""
    claim: Claim


def size_of(record: Record) -> int:
    return len(record.key or b"") + len(record.value or b"") + sum(len(value or b"") for _, value in record.headers)


def in_batches(records: Iterable[Record], batch_size: int) -> Iterator[list[Record]]:
    """In the order given. A batch ends with the record that fills it, and no record is read ahead."""
    batch: list[Record] = []
    batch_bytes = 0
    for record in records:
        batch.append(record)
        batch_bytes += size_of(record)
        if len(batch) == batch_size or batch_bytes >= BATCH_BYTES:
            yield batch
            batch, batch_bytes = [], 0
    if batch:
        yield batch


class Batcher:
    """Holds the records that wait for a batch. Partitions take turns, so a backlog on one does not hold up another."""

    def __init__(self, batch_size: int, wait_s: float) -> None:
        self._batch_size, self._wait_s = batch_size, wait_s
        self._queues: dict[int, deque[Record]] = {}
        """The partition whose turn it is comes first. No queue is empty."""
        self.count = 0
        self.bytes_by_partition: Counter[int] = Counter()
        self._waiting_since = 0.0

    def add(self, records: Iterable[Record]) -> None:
        if not self.count:
            self._waiting_since = time.monotonic()
        for record in records:
            self._queues.setdefault(record.partition, deque()).append(record)
            self.count += 1
            self.bytes_by_partition[record.partition] += size_of(record)

    def due_in_s(self) -> float:
        """How long the next batch should still wait for more records."""
        if not self.count:
            return float("inf")
        if self.count >= self._batch_size or self.bytes_by_partition.total() >= BATCH_BYTES:
            return 0
        return max(self._waiting_since + self._wait_s - time.monotonic(), 0)

    def take(self) -> list[Record]:
        return next(in_batches(self._in_turns(), self._batch_size), [])

    def _in_turns(self) -> Iterator[Record]:
        while self._queues:
            partition = next(iter(self._queues))
            queue = self._queues.pop(partition)
            record = queue.popleft()
            if queue:
                self._queues[partition] = queue
            self.count -= 1
            self.bytes_by_partition[partition] -= size_of(record)
            yield record

    def first_offsets(self) -> dict[int, int]:
        """Of the partitions that have records waiting."""
        return {partition: queue[0].offset for partition, queue in self._queues.items()}

    def clear(self) -> None:
        self._queues.clear()
        self.bytes_by_partition.clear()
        self.count = 0

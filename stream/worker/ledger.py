"""The commit ledger: for each partition, the lowest offset whose outputs the broker has not confirmed."""

import threading
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping

from stream.errors import ServiceError
from stream.records import Record


class Ledger:
    """Counts on the offsets that were fetched, not on their being consecutive.

    Compaction and transactions leave gaps, and with nothing pending the commit follows the consumer's position
    past a closing transaction marker. Safe to use from several threads.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pending: defaultdict[int, deque[int]] = defaultdict(deque)
        self._positions: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        self._committed: dict[int, int] = {}

    def fetched(self, records: Iterable[Record], positions: Mapping[int, int], ends: Mapping[int, int]) -> None:
        """`positions` says where each partition's next fetch starts, and `ends` where its log ends."""
        with self._lock:
            for record in records:
                self._pending[record.partition].append(record.offset)
            self._positions.update(positions)
            self._ends.update(ends)

    def ack(self, records: Iterable[Record]) -> None:
        with self._lock:
            for record in records:
                pending = self._pending[record.partition]
                if not pending or pending[0] != record.offset:
                    raise ServiceError(f"offset {record.offset} of partition {record.partition} finished out of turn")
                pending.popleft()

    def is_settled(self) -> bool:
        with self._lock:
            return not any(self._pending.values())

    def committable(self) -> dict[int, int]:
        """The offsets that have moved since they were last committed."""
        with self._lock:
            safe = {partition: self._first_unconfirmed(partition) for partition in self._positions}
            return {partition: offset for partition, offset in safe.items() if self._committed.get(partition) != offset}

    def _first_unconfirmed(self, partition: int) -> int:
        pending = self._pending[partition]
        return pending[0] if pending else self._positions[partition]

    def committed(self, offsets: Mapping[int, int]) -> None:
        with self._lock:
            self._committed.update(offsets)

    def lag(self) -> dict[int, int]:
        """For each partition, the offsets between its last commit and its end."""
        with self._lock:
            return {p: max(self._ends[p] - at, 0) for p, at in sorted(self._committed.items()) if p in self._ends}

    def reset(self) -> None:
        with self._lock:
            for table in (self._pending, self._positions, self._ends, self._committed):
                table.clear()

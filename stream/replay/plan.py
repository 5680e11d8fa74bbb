"""The first pass: of the records that are asked for, which are the newest of their key?"""

from array import array
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stream.processing.events import article_id, output_key
from stream.records import Record

Ints = NDArray[np.int64]


def key_hash(record: Record, paths: Mapping[str, str]) -> int:
    """64 bits that stand for the key of a record's outputs. Valid in this process only."""
    if record.key:
        return hash(record.key)
    id_ = article_id(record, paths)
    return hash((record.partition, record.offset) if id_ is None else output_key(record, id_))


class Plan(NamedTuple):
    offsets: dict[int, Ints]
    """For each partition, the offsets to replay, rising."""
    keys: dict[int, Ints]
    superseded: int

    @property
    def size(self) -> int:
        return sum(map(len, self.offsets.values()))


class Index:
    """Four numbers for each record that is scanned, and nothing of its content."""

    def __init__(self, paths: Mapping[str, str]) -> None:
        self._paths = paths
        self._rows: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))
        self.keyless_since_ms: int | None = None
        """The time of the oldest wanted record without a key, whose revisions may be on any partition."""

    def add(self, record: Record, wanted: bool) -> None:
        self._rows[record.partition].extend((key_hash(record, self._paths), record.offset, record.timestamp_ms, wanted))
        if wanted and not record.key and (self.keyless_since_ms is None or record.timestamp_ms < self.keyless_since_ms):
            self.keyless_since_ms = max(record.timestamp_ms, 0)

    def plan(self) -> Plan:
        """Within a partition the higher offset is the newer; between partitions, the later timestamp."""
        asked, newest = 0, {}
        while self._rows:
            partition, flat = self._rows.popitem()
            rows = np.frombuffer(flat, np.int64).reshape(-1, 4)
            asked += int(rows[:, 3].sum())
            newest[partition] = rows[_is_last(rows[:, 0], rows[:, 1])]
        keys, times = (np.concatenate([_NONE, *(rows[:, column] for rows in newest.values())]) for column in (0, 2))
        wins, offsets, planned_keys = _is_last(keys, times), {}, {}
        for partition, rows in newest.items():
            chosen, wins = rows[wins[: len(rows)] & (rows[:, 3] == 1)], wins[len(rows) :]
            chosen = chosen[np.argsort(chosen[:, 1])]
            planned_keys[partition], offsets[partition] = chosen[:, 0].copy(), chosen[:, 1].copy()
        return Plan(offsets, planned_keys, asked - sum(map(len, offsets.values())))


_NONE = np.empty(0, np.int64)


def _is_last(keys: Ints, ranks: Ints) -> NDArray[np.bool_]:
    """Marks the highest rank of each key."""
    order = np.lexsort((ranks, keys))
    ordered = keys[order]
    last = np.ones(len(keys), np.bool_)
    last[order[:-1]] = ordered[:-1] != ordered[1:]
    return last

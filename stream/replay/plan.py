"""The first pass of a replay: of the records that are asked for, which are the newest of their key?"""

from array import array
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stream.processing.articles import events_key
from stream.records import Record
from stream.settings import ClusterSettings

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]


def key_hash(record: Record, settings: ClusterSettings) -> int:
    """64 bits that stand for the key of a record's outputs. Valid in this process only."""
    return hash(events_key(record, settings) or (record.partition, record.offset))


class Plan(NamedTuple):
    offsets: dict[int, Ints]
    """For each partition, the offsets to replay, rising."""
    keys: dict[int, Ints]
    """The key hashes of those records, in the same order."""
    superseded: int
    """How many records were asked for, but have a newer revision."""

    @property
    def size(self) -> int:
        return sum(map(len, self.offsets.values()))


class _Rows(NamedTuple):
    """Scanned records of one partition. Each array has one value for each record."""

    keys: Ints
    offsets: Ints
    timestamps_ms: Ints
    wanted: Mask

    def take(self, chosen: Mask | Ints) -> "_Rows":
        return _Rows(self.keys[chosen], self.offsets[chosen], self.timestamps_ms[chosen], self.wanted[chosen])


class _GrowingRows:
    """`_Rows` while the scan still adds to them. Lists would take several times the memory."""

    def __init__(self) -> None:
        self._keys, self._offsets, self._timestamps_ms, self._wanted = array("q"), array("q"), array("q"), array("b")

    def add(self, key: int, record: Record, wanted: bool) -> None:
        self._keys.append(key)
        self._offsets.append(record.offset)
        self._timestamps_ms.append(record.timestamp_ms)
        self._wanted.append(wanted)

    def finish(self) -> _Rows:
        return _Rows(
            keys=np.frombuffer(self._keys, np.int64),
            offsets=np.frombuffer(self._offsets, np.int64),
            timestamps_ms=np.frombuffer(self._timestamps_ms, np.int64),
            wanted=np.frombuffer(self._wanted, np.bool_),
        )


class Index:
    """Keeps four numbers for each record that is scanned, and nothing of its content."""

    def __init__(self, settings: ClusterSettings) -> None:
        self._settings = settings
        self._partitions: defaultdict[int, _GrowingRows] = defaultdict(_GrowingRows)
        self.keyless_since_ms: int | None = None
        """The time of the oldest wanted record without a key, whose revisions may be on any partition."""

    def add(self, record: Record, wanted: bool) -> None:
        """A record that is not `wanted` is never replayed, but it may supersede one that is."""
        self._partitions[record.partition].add(key_hash(record, self._settings), record, wanted)
        if wanted and not record.key and (self.keyless_since_ms is None or record.timestamp_ms < self.keyless_since_ms):
            self.keyless_since_ms = max(record.timestamp_ms, 0)

    def plan(self) -> Plan:
        """Empties the index. Within a partition the higher offset is newer; between partitions, the later timestamp."""
        asked_for = 0
        newest_in_partition: dict[int, _Rows] = {}
        while self._partitions:  # One at a time, so that each partition's memory is freed before the next.
            partition, growing = self._partitions.popitem()
            rows = growing.finish()
            asked_for += int(rows.wanted.sum())
            newest_in_partition[partition] = rows.take(_is_newest(rows.keys, rows.offsets))

        offsets, keys = {}, {}
        for partition, rows in _newest_in_topic(newest_in_partition).items():
            wanted = rows.take(rows.wanted)
            in_order = wanted.take(np.argsort(wanted.offsets))
            offsets[partition], keys[partition] = in_order.offsets, in_order.keys
        return Plan(offsets, keys, superseded=asked_for - sum(map(len, offsets.values())))


def _newest_in_topic(partitions: Mapping[int, _Rows]) -> dict[int, _Rows]:
    """Of a key that stands on several partitions, keeps only the record with the latest timestamp."""
    if not partitions:
        return {}
    all_rows = partitions.values()
    is_newest = _is_newest(
        np.concatenate([rows.keys for rows in all_rows]), np.concatenate([rows.timestamps_ms for rows in all_rows])
    )
    masks = np.split(is_newest, np.cumsum([len(rows.keys) for rows in all_rows])[:-1])
    return {partition: rows.take(mask) for (partition, rows), mask in zip(partitions.items(), masks, strict=True)}


def _is_newest(keys: Ints, times: Ints) -> Mask:
    """Marks the highest time of each key: keys `[7, 7, 8]` and times `[2, 1, 1]` give `[True, False, True]`."""
    by_key_then_time = np.lexsort((times, keys))
    sorted_keys = keys[by_key_then_time]
    is_newest = np.ones(len(keys), np.bool_)
    is_newest[by_key_then_time[:-1]] = sorted_keys[:-1] != sorted_keys[1:]
    return is_newest

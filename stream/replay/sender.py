"""The second pass: sends the planned records through the batcher, while watching the live end of the topic."""

import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from stream.kafka.publisher import Publisher
from stream.kafka.reader import Offsets, Reader
from stream.monitoring.health import Watchdog
from stream.monitoring.monitor import log_rejections
from stream.processing.batcher import Batcher
from stream.processing.engine import Engine
from stream.records import Record, Result, Status
from stream.replay.checkpoint import Checkpoint
from stream.replay.plan import Ints, Plan, key_hash
from stream.replay.progress import progress
from stream.replay.settings import ReplaySettings

_SEEK_GAP = 2000
"""Offsets between two wanted records beyond which seeking beats reading on."""
_REPAIR_ROUNDS = 10
"""A key that is still being rewritten after so many rounds is in the live workers' hands."""


class _Sent(NamedTuple):
    key: int
    record: Record
    """Without its value and headers, which are no longer needed."""


class Sender:
    """A live worker may caption a newer revision at any moment, and the replay must not have the last word.

    So before each chunk it reads what has arrived since its fixed end. A key found there is dropped if it has not
    been sent yet. If it was sent so lately that it may have landed second, the newer record is sent after it.
    """

    def __init__(
        self,
        settings: ReplaySettings,
        engine: Engine,
        publisher: Publisher,
        checkpoint: Checkpoint,
        offsets: Offsets,
        ends: Mapping[int, int],
    ) -> None:
        self._settings, self._checkpoint, self._offsets, self._ends = settings, checkpoint, offsets, ends
        self._tail = Reader(settings, settings.article_topic, checkpoint.group, ends)
        self._watchdog = Watchdog(settings.stuck_timeout_s)
        self._batcher = Batcher(settings, engine, publisher, self._on_confirmed)
        self._newer: set[int] = set()
        """The keys that have arrived since the fixed end."""
        self._unsettled: deque[_Sent] = deque()
        self._confirmed = self._settled = 0
        self.statuses: Counter[Status] = Counter()
        self.repaired = 0

    def run(self, plan: Plan, left: Mapping[int, range], resumed: bool) -> None:
        self._watchdog.start(lambda: self._batcher.activity() or "waiting for the broker")
        # A run that was killed may have sent these, and never have looked for newer ones.
        reach = self._batcher.capacity + self._batcher.room if resumed else 0
        self._settle(doubtful={key for keys in plan.keys.values() for key in keys[:reach].tolist()})
        passed = 0
        with progress(self._settings, "replay", plan.size) as report:
            for chunk in self._paced(self._read(plan)):
                self._batcher.wait_for_room()
                self._settle()
                self._send(record for record in chunk if self._key(record) not in self._newer)
                passed += len(chunk)
                report(passed - self._under_way)
            self._batcher.wait_until_idle()
            self._settle()
            report(plan.size)
        self._checkpoint.save({partition: range(span.stop, span.stop) for partition, span in left.items()})

    @property
    def _under_way(self) -> int:
        return self._settled + len(self._unsettled) - self._confirmed

    def _key(self, record: Record) -> int:
        return key_hash(record, self._settings)

    def _is_planned(self, record: Record) -> bool:
        return record.offset < self._ends[record.partition]

    def _read(self, plan: Plan) -> Iterator[Record]:
        """A planned record that compaction has removed meanwhile has a successor, and is not missed."""
        reader = Reader(self._settings, self._settings.article_topic, self._checkpoint.group, {})
        for partition, offsets in sorted(plan.offsets.items()):
            for run in _runs(offsets):
                reader.restart_at({partition: int(run[0])})
                for records in reader.until({partition: int(run[-1]) + 1}):
                    self._watchdog.progress()
                    places = np.searchsorted(run, [record.offset for record in records]).clip(max=len(run) - 1)
                    yield from (record for record, at in zip(records, run[places], strict=True) if record.offset == at)

    def _paced(self, records: Iterator[Record]) -> Iterator[list[Record]]:
        """Chunks that the batcher has room for, no faster than `--rate`."""
        rate = self._settings.rate
        size = min(self._batcher.room, max(int(rate / 10), 1)) if rate else self._batcher.room
        due = time.monotonic()
        while chunk := list(islice(records, size)):
            if rate:
                pause = max(due - time.monotonic(), 0)
                self._watchdog.progress(grace_s=pause)
                time.sleep(pause)
                due = time.monotonic() + len(chunk) / rate
            yield chunk

    def _send(self, records: Iterable[Record]) -> None:
        chosen = list(records)
        self._unsettled.extend(_Sent(self._key(record), record._replace(value=None, headers=())) for record in chosen)
        self._batcher.add(chosen)

    def _on_confirmed(self, records: Sequence[Record], result: Result) -> None:
        log_rejections(records, result)
        for record, outcome in zip(records, result.outcomes, strict=True):
            if self._is_planned(record):
                self.statuses[outcome.status] += 1
        self._confirmed += len(records)
        self._watchdog.progress()

    def _settle(self, doubtful: Iterable[int] = ()) -> None:
        """A record is settled if it was confirmed before a look at the live end that found nothing newer."""
        for _ in range(_REPAIR_ROUNDS):
            confirmed = self._confirmed
            repairs = self._catch_up({sent.key for sent in self._unsettled}.union(doubtful))
            if not repairs:
                break
            self._send(repairs)
            self.repaired += len(repairs)
            self._batcher.wait_until_idle()
        settled = [self._unsettled.popleft().record for _ in range(confirmed - self._settled)]
        self._settled = confirmed
        self._checkpoint.save(
            {r.partition: range(r.offset + 1, self._ends[r.partition]) for r in settled if self._is_planned(r)}
        )

    def _catch_up(self, exposed: set[int]) -> list[Record]:
        """Notes the keys that have arrived, and returns the newest record of each that is `exposed`."""
        repairs = {}
        for records in self._tail.until(self._offsets.ends(self._ends)):
            self._watchdog.progress()
            for record in records:
                self._newer.add(key := self._key(record))
                if key in exposed:
                    repairs[key] = record
        return list(repairs.values())


def _runs(offsets: Ints) -> list[Ints]:
    """Splits rising offsets at each gap that is faster to seek over than to read."""
    after_gaps = np.flatnonzero(np.diff(offsets) > _SEEK_GAP) + 1
    return np.split(offsets, after_gaps) if len(offsets) else []

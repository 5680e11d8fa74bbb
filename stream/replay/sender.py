"""The second pass: processes and commits the planned records, while watching the live end of the topic."""

import math
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from stream.errors import ServiceError
from stream.kafka.commit import Committer
from stream.kafka.reader import Offsets, Reader
from stream.monitoring.captions import log_articles
from stream.monitoring.health import Watchdog
from stream.monitoring.monitor import log_rejections
from stream.overrides.in_force import InForce
from stream.processing.batcher import Batch, in_batches
from stream.processing.engine import Engine
from stream.processing.outbox import Outbox
from stream.records import Record, Result, Status
from stream.replay.checkpoint import Checkpoint, position
from stream.replay.plan import Ints, Plan, key_hash
from stream.replay.previous import Previous
from stream.replay.progress import progress
from stream.replay.reading import read_planned
from stream.replay.settings import ReplaySettings

_SAFETY_FACTOR = 2
"""Doubting too many records of a killed run only costs a repair, while doubting too few leaves an old caption."""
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
    Likewise, an article is sent again if an editor has decided about it just as it was sent.
    """

    def __init__(
        self,
        settings: ReplaySettings,
        engine: Engine,
        committer: Committer,
        checkpoint: Checkpoint,
        offsets: Offsets,
        decisions: InForce | None,
    ) -> None:
        self._settings, self._checkpoint, self._offsets = settings, checkpoint, offsets
        self._engine, self._limits = engine, committer.limits
        self._decisions = decisions
        self._plan = Plan({}, {}, 0)
        self._ends: Mapping[int, int] = {}
        self._tail = Reader(settings, settings.article_topic, checkpoint.group, {})
        self._watchdog = Watchdog(settings.stuck_timeout_s)
        self._outbox = Outbox(committer, engine.slots, self._on_committed)
        self._newer: set[int] = set()
        """The keys that have arrived since the fixed end."""
        self._sent_instead: dict[int, Record] = {}
        """By key, the records that have arrived since, and were sent after the planned one."""
        self._decided: set[int] = set()
        """The keys that editors have decided about since the last look."""
        self._unsettled: deque[_Sent] = deque()
        self._sent_up_to: dict[int, int] = {}
        self._settled_up_to: dict[int, int] = {}
        self._counted_up_to: dict[int, int] = {}
        self._confirmed = self._settled = 0
        self.statuses: Counter[Status] = Counter()
        self.repaired = self.unchanged = 0

    def begin(self, left: Mapping[int, range]) -> None:
        """Saves the range, so that a run that is cut short from now on resumes up to the same end."""
        published = self._checkpoint.published_up_to
        self._ends = {partition: span.stop for partition, span in left.items()}
        self._settled_up_to = {partition: span.start for partition, span in left.items()}
        self._sent_up_to = {p: min(max(span.start, published.get(p, 0)), span.stop) for p, span in left.items()}
        self._counted_up_to = dict(self._sent_up_to)
        self._watchdog.start(lambda: self._outbox.activity() or "waiting for the broker")
        self._save()
        self._watchdog.progress(grace_s=math.inf)  # The scan has its own patience.

    def run(self, plan: Plan, ends: Mapping[int, int], resumed: bool, unless_same_as: Previous | None) -> int:
        """Watches the topic from `ends` on. Returns how many of the planned records were still to be sent."""
        self._plan, self._ends = plan, ends
        self._tail.restart_at(ends)
        self._watchdog.progress()
        # A run that was killed has sent these, or may have, and has never looked for newer ones.
        most_uncommitted = self._outbox.capacity * self._settings.batch_size
        reach = _SAFETY_FACTOR * most_uncommitted if resumed else 0
        published = {p: int(np.searchsorted(at, self._sent_up_to.get(p, 0))) for p, at in plan.offsets.items()}
        doubtful = {key for p, keys in plan.keys.items() for key in keys[: published[p] + reach].tolist()}
        # Nor has it looked for decisions, and which of them it knew is not stored.
        self._decided = set(map(hash, self._decisions.by_key)) if self._decisions and resumed else set()
        self._settle(doubtful)
        unsent = {partition: offsets[published[partition] :] for partition, offsets in plan.offsets.items()}
        passed, total = 0, sum(map(len, unsent.values()))
        with progress(self._settings, "replay", total) as report:
            for chunk in self._paced(self._read(unsent)):
                self._settle()
                self._outbox.wait_for(self._outbox.has_room)
                self._send([record for record in chunk if self._key(record) not in self._newer], unless_same_as)
                passed += len(chunk)
                report(passed - self._under_way)
            self.finish_batches()
            self._settle()
            report(total)
        self._sent_up_to = self._settled_up_to = {partition: self._ends[partition] for partition in self._sent_up_to}
        self._save()
        return total

    def finish_batches(self) -> None:
        self._outbox.wait_for(self._outbox.is_empty)
        self._check_claim()

    def _check_claim(self) -> None:
        if self._checkpoint.claim.lost:
            raise ServiceError(f"another run of this replay has moved the checkpoint in '{self._checkpoint.group}'")

    def _save(self) -> None:
        if self._sent_up_to:
            self._start([])
            self.finish_batches()

    @property
    def _under_way(self) -> int:
        return self._settled + len(self._unsettled) - self._confirmed

    def _key(self, record: Record) -> int:
        return key_hash(record, self._settings)

    def _is_planned(self, record: Record) -> bool:
        return record.offset < self._ends[record.partition]

    def _read(self, planned: Mapping[int, Ints]) -> Iterator[Record]:
        return read_planned(self._settings, self._checkpoint.group, planned, self._watchdog.progress)

    def _paced(self, records: Iterator[Record]) -> Iterator[list[Record]]:
        """Batches, no faster than `--rate`."""
        rate = self._settings.rate
        size = min(self._settings.batch_size, max(int(rate / 10), 1)) if rate else self._settings.batch_size
        due = time.monotonic()
        for chunk in in_batches(records, size):
            if rate:
                pause = max(due - time.monotonic(), 0)
                self._watchdog.progress(grace_s=pause)
                time.sleep(pause)
                due = time.monotonic() + len(chunk) / rate
            yield chunk

    def _send(self, records: Iterable[Record], unless_same_as: Previous | None = None) -> None:
        if self._decisions:
            records = self._decisions.applied_to(records)
        for batch in in_batches(records, self._settings.batch_size):
            self._unsettled.extend(_Sent(self._key(r), r._replace(value=None, headers=())) for r in batch)
            self._move_on(self._sent_up_to, batch)
            self._start(batch, unless_same_as)

    def _move_on(self, up_to: dict[int, int], records: Iterable[Record]) -> None:
        """Never back: a record can be sent twice."""
        for record in filter(self._is_planned, records):
            up_to[record.partition] = max(up_to[record.partition], record.offset + 1)

    def _start(self, records: Sequence[Record], unless_same_as: Previous | None = None) -> None:
        """The checkpoint is committed with the records' outputs."""
        self._check_claim()
        positions = {p: position(at, self._ends[p], self._settled_up_to[p]) for p, at in self._sent_up_to.items()}
        batch = Batch(records, positions, self._checkpoint.claim)
        result = self._engine.start(records, self._limits)
        self._outbox.commit_when_done(batch, unless_same_as.only_changes(records, result) if unless_same_as else result)

    def _on_committed(self, records: Sequence[Record], result: Result) -> None:
        log_rejections(records, result)
        log_articles(records, result)
        for record, outcome in zip(records, result.outcomes, strict=True):
            if self._is_planned(record) and record.offset >= self._counted_up_to[record.partition]:
                self._counted_up_to[record.partition] = record.offset + 1
                self.statuses[outcome.status] += 1
                self.unchanged += outcome.status == "dead_letter" or not outcome.outputs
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
            self.finish_batches()
        settled = [self._unsettled.popleft().record for _ in range(confirmed - self._settled)]
        self._settled = confirmed
        self._move_on(self._settled_up_to, settled)

    def _catch_up(self, exposed: set[int]) -> list[Record]:
        """Notes the keys that have arrived, and returns the newest record of each that is `exposed`."""
        repairs = {}
        for records in self._tail.until(self._offsets.ends(self._ends)):
            self._watchdog.progress()
            for record in records:
                self._newer.add(key := self._key(record))
                if key in exposed:
                    repairs[key] = record
        self._sent_instead |= repairs
        return [*repairs.values(), *self._overruled(exposed - repairs.keys())]

    def _overruled(self, exposed: set[int]) -> list[Record]:
        """The records of the `exposed` keys that were sent without a decision that has arrived since."""
        if not self._decisions:
            return []
        keys = exposed & self._decided.union(hash(stored.key) for stored in self._decisions.catch_up())
        self._decided = set()
        if not keys:
            return []
        planned = {
            partition: at[np.isin(self._plan.keys[partition], list(keys - self._newer)) & (at < up_to)]
            for partition, up_to in self._sent_up_to.items()
            if (at := self._plan.offsets.get(partition)) is not None
        }
        return [*self._read(planned), *(self._sent_instead[key] for key in keys & self._sent_instead.keys())]

"""Commits batches in their order, on a thread of its own, while the engine works on the next ones."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from itertools import takewhile
from typing import NamedTuple

from stream.kafka.claim import ClaimLostError, Position
from stream.kafka.commit import Committer
from stream.monitoring.logs import log
from stream.processing.batcher import Batch
from stream.records import Record, Result

MAX_UNCOMMITTED = 4
"""How many finished batches may wait for the broker before the work stops."""

OnCommitted = Callable[[Sequence[Record], Result], None]


class _Entry(NamedTuple):
    batch: Batch
    result: Future[Result]


class Outbox:
    """Calls `on_committed` for each batch that has records, in the order of `commit_when_done`.

    All batches that are done share one commit, so a slow broker makes commits larger instead of the work slower.
    A batch whose claim is lost is dropped. After any other failure nothing more is committed, and `check` raises.
    """

    def __init__(self, committer: Committer, slots: int, on_committed: OnCommitted) -> None:
        self._committer, self._slots, self._on_committed = committer, slots, on_committed
        self._changed = threading.Condition()
        self._entries: deque[_Entry] = deque()
        self._failure: BaseException | None = None
        threading.Thread(target=self._run, name="outbox", daemon=True).start()

    @property
    def capacity(self) -> int:
        """The most batches that are uncommitted at a time, for a caller that heeds `has_room`."""
        return self._slots * (1 + MAX_UNCOMMITTED)

    def commit_when_done(self, batch: Batch, result: Future[Result]) -> None:
        with self._changed:
            self._entries.append(_Entry(batch, result))
        result.add_done_callback(lambda _: self.wake())

    def has_room(self) -> bool:
        """Whether the engine could start on another batch now."""
        with self._changed:
            working = sum(not entry.result.done() for entry in self._entries)
            return working < self._slots and len(self._entries) < self.capacity

    def is_empty(self) -> bool:
        return not self._entries

    def wait_for(self, condition: Callable[[], object], timeout_s: float | None = None) -> None:
        """Looks at the condition whenever a batch is done or committed, and at each `wake`."""
        with self._changed:
            self._changed.wait_for(lambda: self._failure or condition(), timeout_s)
        self.check()

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def check(self) -> None:
        """Raises the failure that has stopped the commits, if there is one."""
        if self._failure:
            raise self._failure

    def activity(self) -> str | None:
        """What it is waiting for, in words, for the report on a stuck run."""
        for batch, result in list(self._entries)[:1]:
            if result.done() or not batch.records:
                return "waiting for the broker to confirm outputs"
            first = batch.records[0]
            return f"processing {len(batch.records)} records from partition {first.partition}, offset {first.offset}"
        return None

    def _run(self) -> None:
        try:
            while True:
                with self._changed:
                    self._changed.wait_for(lambda: self._entries and self._entries[0].result.done())
                    entries = self._ready()
                self._commit(entries)
                with self._changed:
                    for _ in entries:
                        self._entries.popleft()
                    self._changed.notify_all()
        except BaseException as error:  # noqa: BLE001 - handed to the thread that ends the run.
            self._failure = error
            self.wake()

    def _ready(self) -> list[_Entry]:
        """The oldest batches that can share a commit. Raises the engine's error once its batch is the oldest."""
        oldest = self._entries[0]
        oldest.result.result()

        def can_join(entry: _Entry) -> bool:
            return entry.batch.claim is oldest.batch.claim and entry.result.done() and not entry.result.exception()

        return list(takewhile(can_join, self._entries))

    def _commit(self, entries: Sequence[_Entry]) -> None:
        started, claim = time.perf_counter(), entries[0].batch.claim
        results = [entry.result.result() for entry in entries]
        outputs = [output for result in results for outcome in result.outcomes for output in outcome.outputs]
        positions: dict[int, Position] = {}
        for entry in entries:
            positions.update(entry.batch.positions)
        try:
            self._committer.commit(outputs, positions, claim)
        except ClaimLostError:
            log.warning("commit_refused", offsets={partition: at.offset for partition, at in positions.items()})
            return
        seconds_each = (time.perf_counter() - started) / len(entries)
        for entry, result in zip(entries, results, strict=True):
            if entry.batch.records:
                result.seconds["deliver"] = seconds_each
                self._on_committed(entry.batch.records, result)

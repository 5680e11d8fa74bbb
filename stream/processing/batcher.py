"""Batch, process, deliver, confirm: in order, with several batches under way, on one thread."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from stream.kafka.publisher import Publisher, Receipt
from stream.processing.engine import Engine
from stream.records import Record, Result
from stream.settings import ProcessingSettings

BATCH_BYTES = 2_000_000
MAX_UNCONFIRMED = 4
_POLL_S = 0.005
_IDLE_S = 0.5

OnConfirmed = Callable[[Sequence[Record], Result], None]


class _Waiting(NamedTuple):
    record: Record
    since: float


class _Started(NamedTuple):
    """A batch that the engine is working on. `finish` waits for its result."""

    records: Sequence[Record]
    finish: Callable[[], Result]


class _Sent(NamedTuple):
    """A batch whose outputs the broker has yet to confirm."""

    records: Sequence[Record]
    result: Result
    receipt: Receipt
    at: float


class Batcher:
    """Calls `on_confirmed` for each batch, in the order of `add`, once the broker has all of its outputs.

    After any failure it confirms nothing more, and `check` raises. The batcher's own thread also reads the
    broker's answers: another thread would wait for the interpreter's lock once for every record.
    """

    def __init__(
        self, settings: ProcessingSettings, engine: Engine, publisher: Publisher, on_confirmed: OnConfirmed
    ) -> None:
        self._engine, self._publisher, self._on_confirmed = engine, publisher, on_confirmed
        self._size, self._wait_s = settings.batch_size, settings.batch_wait_ms / 1000
        self.room = self._size * (engine.slots + 1)
        """How many records may wait; also the most that a caller should add at a time."""
        self._changed = threading.Condition()
        self._waiting: deque[_Waiting] = deque()
        self._waiting_bytes = self._under_way = 0
        self._started: deque[_Started] = deque()
        self._sent: deque[_Sent] = deque()
        self._failure: BaseException | None = None
        threading.Thread(target=self._run, name="batcher", daemon=True).start()

    @property
    def capacity(self) -> int:
        """The most records that are unconfirmed at a time, for a caller that heeds `room`."""
        return 2 * self.room + self._size * (self._engine.slots + MAX_UNCONFIRMED + 1)

    def add(self, records: Iterable[Record]) -> None:
        with self._changed:
            now = time.monotonic()
            for record in records:
                self._waiting.append(_Waiting(record, now))
                self._waiting_bytes += len(record.value or b"")
            self._changed.notify_all()

    def drop_waiting(self) -> None:
        """Forgets the records on which no work has begun."""
        with self._changed:
            self._waiting.clear()
            self._waiting_bytes = 0
            self._changed.notify_all()

    def has_room(self) -> bool:
        return len(self._waiting) < self.room and self._waiting_bytes < BATCH_BYTES * (self._engine.slots + 1)

    def wait_for_room(self) -> None:
        self._wait_for(self.has_room)

    def wait_until_idle(self) -> None:
        self._wait_for(lambda: not self._waiting and not self._under_way)

    def _wait_for(self, condition: Callable[[], bool]) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._failure or condition())
        self.check()

    def check(self) -> None:
        """Raises the failure that has stopped the batcher or its engine, if there is one."""
        if self._failure:
            raise self._failure
        self._engine.check()

    def activity(self) -> str | None:
        """What it is waiting for, in words, for the report on a stuck run."""
        sent, started = list(self._sent), list(self._started)
        if started and len(sent) <= MAX_UNCONFIRMED:
            records = started[0].records
            first = records[0]
            return f"processing {len(records)} records from partition {first.partition}, offset {first.offset}"
        return "waiting for the broker to confirm outputs" if sent else None

    def _run(self) -> None:
        try:
            while True:
                self._start_batches()
                self._send_oldest()
                self._confirm()
        except BaseException as error:  # noqa: BLE001 - handed to the thread that ends the run.
            with self._changed:
                self._failure = error
                self._changed.notify_all()

    def _start_batches(self) -> None:
        while len(self._started) < self._engine.slots:
            patience = 0 if self._started else _POLL_S if self._sent else _IDLE_S
            if not (records := self._take(patience)):
                return
            self._started.append(_Started(records, self._engine.start(records, self._publisher.limits)))

    def _take(self, patience_s: float) -> list[Record]:
        """A batch that is full or has waited its time; nothing, if there is none within `patience_s`."""
        give_up = time.monotonic() + patience_s
        with self._changed:
            while len(self._waiting) < self._size and self._waiting_bytes < BATCH_BYTES:
                now = time.monotonic()
                due = self._waiting[0].since + self._wait_s if self._waiting else float("inf")
                if now >= due:
                    break
                if now >= give_up:
                    return []
                self._changed.wait(min(due, give_up) - now)
            records: list[Record] = []
            batch_bytes = 0
            while self._waiting and len(records) < self._size and batch_bytes < BATCH_BYTES:
                records.append(self._waiting.popleft().record)
                batch_bytes += len(records[-1].value or b"")
            self._waiting_bytes -= batch_bytes
            self._under_way += 1
            self._changed.notify_all()
            return records

    def _send_oldest(self) -> None:
        if self._started:
            records, finish = self._started[0]
            result = finish()
            self._confirm()  # Nothing more is published after a record that the broker refused.
            receipt = self._publisher.send(output for outcome in result.outcomes for output in outcome.outputs)
            self._sent.append(_Sent(records, result, receipt, time.perf_counter()))
            self._started.popleft()

    def _confirm(self) -> None:
        self._publisher.poll(0)
        while self._sent:
            if self._sent[0].receipt.confirmed():
                records, result, _, sent_at = self._sent.popleft()
                result.seconds["deliver"] = time.perf_counter() - sent_at
                self._on_confirmed(records, result)
                with self._changed:
                    self._under_way -= 1
                    self._changed.notify_all()
            elif len(self._sent) > MAX_UNCONFIRMED:
                self._publisher.poll(_IDLE_S)
            else:
                return

"""Faust's consumer, committing from the ledger. The only file that touches the internals of Faust and aiokafka.

Faust's own bookkeeping acks records that it drops, stalls at gaps in the offsets, and reads aborted transactions.
Its dispatch also costs a good part of what an article does, so one Faust event carries the records of one fetch.
"""

import asyncio
import logging
from typing import Any, NamedTuple

import faust
from aiokafka import TopicPartition
from aiokafka.errors import CommitFailedError, IllegalStateError, KafkaError
from faust.app.base import BootStrategy
from faust.transport.drivers import aiokafka as driver
from faust.types import TP, ConsumerMessage

from stream.errors import ServiceError
from stream.monitoring.health import Watchdog
from stream.monitoring.logs import log
from stream.processing.batcher import Batcher
from stream.records import Record
from stream.settings import WorkerSettings
from stream.worker.ledger import Ledger

_POLL_MS = 500
_AT_ONCE = (1, 100)
"""A fetch's least bytes and longest wait in ms. A busy partition waits behind the long poll for the idle ones."""
_GATHERED = (250_000, 30)
"""The same for a steady stream: a fetch and a batch cost as much as several articles, so the broker collects some."""


class _Fetch(NamedTuple):
    assignment: Any
    records: list[Record]
    positions: dict[int, int]
    ends: dict[int, int]
    answered_at: int | None
    """When a broker last answered a fetch; None for a spare worker, which has no partitions."""


def _report_resets(line: logging.LogRecord) -> bool:
    """aiokafka mentions only in passing that it skips records which retention removed before they were read."""
    match line.args:
        case (int(offset), TopicPartition(partition=partition)) if "out of range" in line.msg:
            log.error("offset_out_of_range", partition=partition, offset=offset)
    return line.levelno >= logging.WARNING


class _Thread(driver.AIOKafkaConsumerThread):
    """Its coroutines run on the consumer's own event loop, through `call_thread`."""

    def _create_worker_consumer(self, transport: Any) -> Any:
        consumer = super()._create_worker_consumer(transport)
        consumer._isolation_level = "read_committed"
        consumer._fetch_min_bytes, consumer._fetch_max_wait_ms = _AT_ONCE  # Faust fixes the wait at 1.5 s.
        return consumer

    def current_assignment(self) -> Any:
        subscription = self._ensure_consumer()._subscription.subscription
        return subscription and subscription.assignment

    async def fetch(self, most: int) -> _Fetch:
        consumer = self._ensure_consumer()
        fetched = await consumer.getmany(timeout_ms=_POLL_MS, max_records=most)
        records = [
            Record(r.topic, r.partition, r.offset, r.timestamp, r.key, r.value, r.headers)
            for partition in fetched.values()
            for r in partition
        ]
        fetcher = consumer._fetcher
        fetcher._fetch_min_bytes, fetcher._fetch_max_wait_ms = _GATHERED if len(records) > 1 else _AT_ONCE
        assignment = self.current_assignment()
        states = {tp.partition: assignment.state_value(tp) for tp in assignment.tps}
        positions = {p: state.position for p, state in states.items() if state.has_valid_position}
        ends = {p: state.lso for p, state in states.items() if state.lso is not None}
        answered_at = max((state.timestamp or 0 for state in states.values()), default=None)
        return _Fetch(assignment, records, positions, ends, answered_at)

    async def commit_now(self, offsets: dict[TopicPartition, int]) -> None:
        # A refusal to let us into the group otherwise waits for a fetch, which never comes.
        self._ensure_consumer()._coordinator.check_errors()
        if offsets:
            await self._ensure_consumer().commit(offsets)

    def verify_event_path(self, now: float, tp: TP) -> None:
        """Faust's warnings about idle partitions would be wrong here; the watchdog does this job."""


class LedgerConsumer(driver.Consumer):
    _thread: _Thread

    def attach(self, settings: WorkerSettings, ledger: Ledger, batcher: Batcher, watchdog: Watchdog) -> None:
        self._settings, self._ledger, self._batcher, self._watchdog = settings, ledger, batcher, watchdog
        self._commit_lock = asyncio.Lock()
        self._given_up: Any = None
        self._finishing = self.joined = False
        self.failure: Exception | None = None
        fetcher_log = logging.getLogger("aiokafka.consumer.fetcher")
        fetcher_log.setLevel(logging.INFO)
        fetcher_log.addFilter(_report_resets)

    def _new_consumer_thread(self) -> _Thread:
        return _Thread(self, loop=self.loop, beacon=self.beacon)

    async def perform_seek(self) -> None:
        """aiokafka starts each assignment at the committed offsets. Seeking again would repeat a fetch."""

    async def _drain_messages(self, fetcher: Any) -> None:
        answered_at: int | None = 0
        try:
            while not self._finishing:
                if not self._batcher.has_room():
                    await asyncio.to_thread(self._batcher.wait_for_room)
                fetch: _Fetch = await self._thread.call_thread(self._thread.fetch, self._batcher.room)
                await self.can_resume_flow.wait()
                if self._finishing or fetch.assignment is self._given_up or not fetch.assignment.active:
                    continue
                in_touch = fetch.records or fetch.answered_at is None or fetch.answered_at != answered_at
                if in_touch and self._ledger.is_settled():
                    self._watchdog.progress()
                answered_at = fetch.answered_at
                self._ledger.fetched(fetch.records, fetch.positions, fetch.ends)
                if fetch.records:
                    await self.callback(self._event(fetch.records))
        except Exception as error:  # noqa: BLE001 - the worker's main loop reports it and ends the run.
            self._fail(error)

    def _event(self, records: list[Record]) -> ConsumerMessage:
        topic, partition, offset, timestamp_ms, *_ = records[0]
        value: Any = records
        generation = self.app.consumer_generation_id
        return ConsumerMessage(
            topic, partition, offset, timestamp_ms / 1000, 0, None, None, value, None, generation_id=generation
        )

    def _fail(self, error: Exception) -> None:
        if isinstance(error, KafkaError):
            error = ServiceError(f"group '{self._settings.group}' cannot consume: {error}")
        self.failure = self.failure or error

    async def force_commit(self, topics: Any = None, start_new_transaction: bool = True) -> bool:
        async with self._commit_lock:
            offsets = self._ledger.committable()
            by_partition = {TopicPartition(self._settings.article_topic, p): at for p, at in offsets.items()}
            try:
                async with asyncio.timeout(self._settings.stuck_timeout_s):
                    await self._thread.call_thread(self._thread.commit_now, by_partition)
            except (CommitFailedError, IllegalStateError):
                log.warning("commit_refused", offsets=offsets)
            except TimeoutError:
                self._fail(ServiceError(f"no answer to a commit in {self._settings.stuck_timeout_s:g} s"))
            except KafkaError as error:
                self._fail(error)
            else:
                self._ledger.committed(offsets)
                return True
            return False

    async def wait_empty(self) -> None:
        """Before partitions are given up: finishes the batches under way, and commits."""
        self._given_up = self._thread.current_assignment()
        self._batcher.drop_waiting()
        try:
            await asyncio.to_thread(self._batcher.wait_until_idle)
        except Exception as error:  # noqa: BLE001 - what was confirmed before it is still worth committing.
            self._fail(error)
        await self.force_commit()
        async with self._commit_lock:
            self._ledger.reset()

    async def finish(self) -> None:
        """Takes no more records. Faust's `stop` comes after it, since a rebalance during that skips the commit."""
        self._finishing = True
        self.app.flow_control.clear()
        await self.wait_empty()

    async def on_partitions_revoked(self, revoked: set[TP]) -> None:
        # The group may wait a whole session for a member that has died.
        self._watchdog.progress(grace_s=self._settings.session_timeout_s)
        await super().on_partitions_revoked(revoked)
        if revoked:
            log.info("partitions_revoked", partitions=sorted(tp.partition for tp in revoked))

    async def on_partitions_assigned(self, assigned: set[TP], generation_id: int = 0) -> None:
        # Faust empties the agent's queue when it resumes, but does not stop a worker that had no partitions.
        self.stop_flow()
        await super().on_partitions_assigned(assigned, generation_id)
        self._watchdog.progress()
        self.joined = True
        log.info("partitions_assigned", partitions=sorted(tp.partition for tp in assigned))


class _Transport(driver.Transport):
    Consumer = LedgerConsumer


class _Boot(BootStrategy):
    enable_kafka_producer = False


class LedgerApp(faust.App):
    """A Faust app that only consumes, and writes nothing to disk."""

    BootStrategy = _Boot

    def _new_transport(self) -> _Transport:
        return _Transport(self.conf.broker_consumer, self)

    def _create_directories(self) -> None:
        """There are no tables, and the root file system may be read-only."""

    async def _producer_flush(self, logger: Any) -> None:
        """Faust's producer never starts."""

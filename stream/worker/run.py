"""A worker's life: probes, a warm model, the topics, then Faust until a signal or a failure."""

import asyncio
import contextlib
import gc
import signal
import sys
import time
from collections.abc import Sequence
from typing import cast

from stream.errors import ServiceError
from stream.kafka.publisher import Publisher
from stream.kafka.topics import Topics
from stream.monitoring import health
from stream.monitoring.logs import log
from stream.monitoring.monitor import Metrics, Monitor, log_start
from stream.processing.batcher import Batcher
from stream.processing.engine import Engine
from stream.records import Record, Result
from stream.settings import WorkerSettings
from stream.worker.agent import create_app
from stream.worker.consumer import LedgerApp, LedgerConsumer
from stream.worker.ledger import Ledger

_TICK_S = 0.2
_LEAVE_S = 10
_SWITCH_INTERVAL_S = 0.001


class Worker:
    def __init__(self, settings: WorkerSettings) -> None:
        self._settings = settings
        self._ledger, self._metrics = Ledger(), Metrics()
        self._watchdog = health.Watchdog(settings.stuck_timeout_s)
        self._consumer: LedgerConsumer | None = None
        self._stop_signal: str | None = None

    def run(self) -> None:
        """Returns after SIGTERM or SIGINT, drained and committed. Leaves threads behind: the process should end."""
        settings = self._settings
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._on_signal)
        self._serve_probes()
        with contextlib.closing(Engine(settings)) as engine:
            topics = Topics(settings)
            topics.ensure([settings.article_topic, *settings.output_topics])
            publisher = Publisher(settings, topics.limits(settings.output_topics), settings.stuck_timeout_s)
            del topics  # Closes the admin client's connections.
            self._monitor = Monitor(self._metrics, engine.summarizer, engine.device.memory_bytes)
            self._batcher = Batcher(settings, engine, publisher, self._on_confirmed)
            log_start("worker", settings, engine.summarizer)
            # Full collections would walk torch's objects for a tenth of a second, in the middle of a batch.
            gc.freeze()
            # A fetch takes the interpreter's lock from the batcher several times, by default after 5 ms each.
            sys.setswitchinterval(_SWITCH_INTERVAL_S)
            # Not `asyncio.run`, whose clean-up waits for tasks that a dead broker would hold for ever.
            asyncio.new_event_loop().run_until_complete(self._consume())
        log.info("stopped", total=self._monitor.total)

    def _on_signal(self, number: int, _frame: object) -> None:
        self._stop_signal = signal.Signals(number).name

    def _is_ready(self) -> bool:
        return bool(self._consumer and self._consumer.joined and not self._stop_signal)

    def _serve_probes(self) -> None:
        self._metrics.ready.set_function(self._is_ready)
        self._metrics.live.set_function(self._watchdog.is_live)
        if self._settings.http_port:
            probes = {"/healthz": self._watchdog.is_live, "/readyz": self._is_ready}
            health.serve(self._settings.http_host, self._settings.http_port, probes, self._metrics.registry)

    def _on_confirmed(self, records: Sequence[Record], result: Result) -> None:
        self._ledger.ack(records)
        self._watchdog.progress()
        self._monitor.batch(records, result)

    async def _consume(self) -> None:
        app = create_app(self._settings, self._batcher)
        consumer = cast(LedgerConsumer, app.consumer)
        consumer.attach(self._settings, self._ledger, self._batcher, self._watchdog)
        self._consumer = consumer
        self._watchdog.start(
            lambda: self._batcher.activity() or f"waiting for the {'group' if app.rebalancing else 'broker'}",
            grace_s=self._settings.session_timeout_s,
        )
        starting = asyncio.create_task(app.start())
        try:
            await self._supervise(app, consumer, starting)
            log.info("stopping", signal=self._stop_signal)
            if consumer.joined:
                await consumer.finish()
            if consumer.failure:
                raise consumer.failure
        finally:
            # Leaving hands the partitions on at once, instead of after the session timeout.
            self._watchdog.progress(grace_s=_LEAVE_S)
            await asyncio.wait([asyncio.create_task(_leave(app, consumer))], timeout=_LEAVE_S)

    async def _supervise(self, app: LedgerApp, consumer: LedgerConsumer, starting: asyncio.Task[None]) -> None:
        next_heartbeat = time.monotonic() + self._settings.heartbeat_s
        while not self._stop_signal:
            await asyncio.sleep(_TICK_S)
            self._batcher.check()
            if consumer.failure:
                raise consumer.failure
            if crash := app.crash_reason or (starting.done() and starting.exception()):
                raise ServiceError(f"Faust stopped: {crash!r}")
            self._monitor.set_lag(self._ledger.lag())
            if time.monotonic() >= next_heartbeat:
                next_heartbeat = time.monotonic() + self._settings.heartbeat_s
                self._monitor.heartbeat()


async def _leave(app: LedgerApp, consumer: LedgerConsumer) -> None:
    if consumer.joined:
        await consumer.finish()
        await app.stop()

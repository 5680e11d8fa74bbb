"""A worker's life: probes, a warm model, the topics, then Faust until a signal or a failure."""

import asyncio
import contextlib
import signal
import sys
import time
import uuid
from collections.abc import Sequence

from stream.kafka.commit import Committer
from stream.kafka.delivery import open_committer
from stream.kafka.topics import Topics
from stream.monitoring import health
from stream.monitoring.logs import log
from stream.monitoring.monitor import Metrics, Monitor, log_start
from stream.processing.engine import Engine
from stream.processing.outbox import Outbox
from stream.records import Record, Result
from stream.settings import WorkerSettings
from stream.worker.agent import create_app
from stream.worker.identity import TopicIdentity
from stream.worker.member import Member
from stream.worker.revisits import Revisits
from summarizers.cli.collector import freeze_loaded_objects

_TICK_S = 0.2
_LEAVE_S = 10
_SWITCH_INTERVAL_S = 0.001


class Worker:
    def __init__(self, settings: WorkerSettings) -> None:
        self._settings = settings
        self._metrics = Metrics()
        self._load_watchdog = health.Watchdog(settings.load_timeout_s)
        self._watchdog = health.Watchdog(settings.stuck_timeout_s)
        self._member: Member | None = None
        self._stop_signal: str | None = None

    def run(self) -> None:
        """Returns after SIGTERM or SIGINT, drained and committed. Leaves threads behind: the process should end."""
        settings = self._settings
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._on_signal)
        self._serve_probes()
        with contextlib.closing(self._load_engine()) as engine:
            topics = Topics(settings)
            topics.ensure([settings.article_topic, *settings.output_topics])
            # With an id that lasts, a worker that starts again ends the transaction that its kill left open.
            transactional_id = f"{settings.group}-{settings.instance_id or uuid.uuid4().hex}"
            committer = open_committer(settings, topics, transactional_id, settings.session_timeout_s)
            identity = TopicIdentity(settings, has_ids=topics.is_full_kafka)
            revisits = Revisits(settings, settings.override_topic, topics) if settings.override_topic else None
            del topics  # Closes its connections.
            self._monitor = Monitor(self._metrics, engine.summarizer, engine.device.memory_bytes)
            self._metrics.exactly_once.set(committer.delivery == "exactly-once")
            log_start("worker", settings, engine.summarizer, committer.delivery)
            # Full collections would walk torch's objects for a tenth of a second, in the middle of a batch.
            freeze_loaded_objects()
            # Fetching and committing take the interpreter's lock from the engine often, by default after 5 ms each.
            sys.setswitchinterval(_SWITCH_INTERVAL_S)
            # Not `asyncio.run`, whose clean-up waits for threads that a dead broker would hold for ever.
            asyncio.new_event_loop().run_until_complete(self._consume(engine, committer, identity, revisits))
            self._monitor.heartbeat()  # For the articles since the last one.
        log.info("stopped", total=self._monitor.total)

    def _load_engine(self) -> Engine:
        self._load_watchdog.start(lambda: "loading the model")
        try:
            return Engine(self._settings)
        finally:
            self._load_watchdog.stop()

    def _on_signal(self, number: int, _frame: object) -> None:
        self._stop_signal = signal.Signals(number).name

    def _is_live(self) -> bool:
        return self._load_watchdog.is_live() and self._watchdog.is_live()

    def _is_ready(self) -> bool:
        return bool(self._member and self._member.has_joined and not self._stop_signal)

    def _serve_probes(self) -> None:
        self._metrics.ready.set_function(self._is_ready)
        self._metrics.live.set_function(self._is_live)
        if self._settings.http_port:
            probes = {"/healthz": self._is_live, "/readyz": self._is_ready}
            health.serve(self._settings.http_host, self._settings.http_port, probes, self._metrics.registry)

    def _on_committed(self, records: Sequence[Record], result: Result) -> None:
        self._watchdog.progress()
        self._monitor.batch(records, result)

    async def _consume(
        self, engine: Engine, committer: Committer, identity: TopicIdentity, revisits: Revisits | None
    ) -> None:
        outbox = Outbox(committer, engine.slots, self._on_committed)
        member = self._member = Member(self._settings, identity, outbox, self._watchdog, revisits)
        self._watchdog.start(
            lambda: outbox.activity() or f"waiting for the {'broker' if member.assignment else 'group'}",
            grace_s=self._settings.session_timeout_s,
        )
        running = asyncio.create_task(create_app(self._settings, member, engine, committer, outbox).run())
        try:
            await self._supervise(running, member, engine)
            log.info("stopping", signal=self._stop_signal)
            member.leave()
            await running
        except Exception:
            # Leaving hands the partitions on at once, instead of after the session timeout.
            self._watchdog.progress(grace_s=_LEAVE_S)
            member.leave()
            await asyncio.wait([asyncio.create_task(_leave_after_failure(running, member))], timeout=_LEAVE_S)
            raise

    async def _supervise(self, running: asyncio.Task[None], member: Member, engine: Engine) -> None:
        """Returns at a signal. Raises whatever has failed."""
        next_heartbeat = time.monotonic() + self._settings.heartbeat_s
        while not self._stop_signal:
            await asyncio.wait([running], timeout=_TICK_S)
            if running.done():
                running.result()
            engine.check()
            self._monitor.set_lag(member.lag)
            if time.monotonic() >= next_heartbeat:
                next_heartbeat = time.monotonic() + self._settings.heartbeat_s
                self._monitor.heartbeat()


async def _leave_after_failure(running: asyncio.Task[None], member: Member) -> None:
    """The first failure is the one to report, so those of the way out are dropped."""
    with contextlib.suppress(Exception):
        await running
    with contextlib.suppress(Exception):
        await asyncio.to_thread(member.close)

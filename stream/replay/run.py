"""A replay from start to end: fix the range, scan it, send it, count."""

import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager

from stream.errors import InterruptedRunError
from stream.kafka.delivery import open_committer
from stream.kafka.reader import Offsets, Reader
from stream.kafka.topics import Topics
from stream.monitoring.logs import log, short
from stream.monitoring.monitor import by_status, log_start
from stream.overrides.in_force import InForce
from stream.processing.engine import Engine
from stream.records import Record, Status
from stream.replay.checkpoint import Checkpoint
from stream.replay.diff import Diff
from stream.replay.differences import Difference, warn_of_other_settings
from stream.replay.plan import Index, Plan
from stream.replay.previous import Previous
from stream.replay.progress import progress
from stream.replay.selection import Selection
from stream.replay.sender import Sender
from stream.replay.settings import ReplaySettings

Counts = dict[str, bool | int | float]
"""What a replay prints when it ends."""


@contextmanager
def _ended_by_signals() -> Iterator[None]:
    """A signal raises InterruptedRunError, also where the code that it interrupts makes another error of that."""
    received: list[signal.Signals] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(signal.Signals(number))
        raise InterruptedRunError(received[0])

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, interrupt)
    try:
        yield
    except Exception as error:
        if received:
            raise InterruptedRunError(received[0]) from error
        raise


def replay(settings: ReplaySettings) -> Counts:
    """Returns the counts. `complete` is false if something that was asked for got no caption and needs a look."""
    started = time.monotonic()
    with _ended_by_signals(), ExitStack() as stack:
        engine = None if settings.dry_run and not settings.diff else stack.enter_context(closing(Engine(settings)))
        job = _Job(settings)
        counts = (job.diff(engine) if settings.diff else job.send(engine)) if engine else job.count()
    counts |= {"dry_run": settings.dry_run or settings.diff, "seconds": round(time.monotonic() - started, 1)}
    log.info("replay_finished", **counts)
    return counts


class _Job:
    def __init__(self, settings: ReplaySettings) -> None:
        self._settings, self._topics = settings, Topics(settings)
        self._selection = Selection(settings, self._topics)
        self._offsets = Offsets(settings, settings.article_topic, settings.group)
        # Never created here: a misspelt topic would hold no decisions, and the replay would undo them all.
        self._decisions = InForce(settings, settings.override_topic, self._topics) if settings.override_topic else None
        self._left: dict[int, range] = {}
        """For each partition, the offsets that this run still has to look at."""
        self._ends: dict[int, int] = {}
        """For each partition, the offset at which the replay stops. Later records are the live workers' job."""
        self._resumed, self._removed = False, 0

    def count(self) -> Counts:
        """A dry run: says what `send` would do."""
        self._fix_range({})
        plan = self._plan()
        return self._counts(plan.size, plan.superseded)

    def diff(self, engine: Engine) -> Counts:
        """Says what `send` would change. It leaves no trace on the cluster."""
        settings = self._settings
        self._fix_range({})
        plan = self._plan()
        previous, differences = self._compare(plan, engine)
        diff = Diff(settings, engine, self._topics.limits(settings.output_topics), previous, self._decisions)
        diff.write(plan, differences, sys.stdout.buffer)
        counts = self._counts_with(diff.statuses, plan.superseded)
        return counts | {"changed": diff.changed, "unchanged": diff.statuses.total() - diff.changed}

    def send(self, engine: Engine) -> Counts:
        settings = self._settings
        self._topics.ensure(settings.output_topics)
        partitions = self._selection.partitions
        checkpoint = Checkpoint(settings, self._selection.ids, engine.summarizer.settings_fingerprint)
        # Before the checkpoint is read: this ends the transaction that a killed run has left open.
        committer = open_committer(settings, self._topics, checkpoint.transactional_id(partitions))
        log_start("replay", settings, engine.summarizer, committer.delivery)
        self._fix_range(checkpoint.unfinished(partitions, settings.restart))
        sender = Sender(settings, engine, committer, checkpoint, self._offsets, self._decisions)
        sender.begin(self._left)
        plan = self._plan()
        previous, _ = self._compare(plan, engine)
        try:
            to_send = sender.run(plan, self._ends, self._resumed, previous if settings.only_changed else None)
        except InterruptedRunError:
            sender.finish_batches()  # A transaction that is left open would hold up the readers.
            raise
        sent = sender.statuses.total()
        counts = self._counts_with(sender.statuses, plan.superseded + to_send - sent)
        if settings.only_changed:
            counts |= {"changed": sent - sender.unchanged, "unchanged": sender.unchanged}
        return counts | {"repaired": sender.repaired}

    def _compare(self, plan: Plan, engine: Engine) -> tuple[Previous, list[Difference]]:
        """Before anything is published, it reads the events that would be replaced, and says how they were made."""
        previous = Previous(self._settings, plan, self._topics)
        return previous, warn_of_other_settings(previous, engine.summarizer, self._settings)

    def _fix_range(self, saved: Mapping[int, range]) -> None:
        """Sets what is left of each partition: from the checkpoint if `saved` has it, else from the selection."""
        selection, partitions = self._selection, self._selection.partitions
        firsts, ends = self._offsets.firsts(partitions), self._offsets.ends(partitions)
        found = {} if selection.since_ms is None else self._offsets.at(partitions, selection.since_ms)
        by_time = {partition: ends[partition] if at < 0 else at for partition, at in found.items()}
        for partition in partitions:
            asked = saved.get(partition, range(selection.start(partition, by_time, firsts), ends[partition]))
            first, end = firsts[partition], max(min(asked.stop, ends[partition]), firsts[partition])
            if removed := selection.count_between(partition, asked.start, min(first, asked.stop)):
                log.warning("range_removed", partition=partition, offsets=removed, first_retained=first)
                self._removed += removed
            self._left[partition], self._ends[partition] = range(min(max(asked.start, first), end), end), end
        self._resumed = bool(saved)
        ranges = {partition: [span.start, span.stop] for partition, span in self._left.items()}
        log.info("replay_range", resumed=self._resumed, ranges=ranges)

    def _plan(self) -> Plan:
        """Scans to the end of each partition, also past `--until`: a newer revision may be anywhere."""
        index = Index(self._settings)
        self._scan(self._left, lambda record: index.add(record, self._selection.wants(record)))
        if index.keyless_since_ms is not None:
            everywhere = self._selection.all_partitions
            self._ends = self._offsets.ends(everywhere) | self._ends
            unread = self._ends | {partition: span.start for partition, span in self._left.items()}
            starts = self._offsets.at(everywhere, index.keyless_since_ms)
            others = {partition: range(at, unread[partition]) for partition, at in starts.items() if at >= 0}
            self._scan(others, lambda record: index.add(record, wanted=False))
        return index.plan()

    def _scan(self, ranges: Mapping[int, range], visit: Callable[[Record], None]) -> None:
        settings, spans = self._settings, {partition: span for partition, span in ranges.items() if span}
        starts = {partition: span.start for partition, span in spans.items()}
        with (
            closing(Reader(settings, settings.article_topic, settings.group, starts)) as reader,
            progress(settings, "scan", sum(map(len, spans.values()))) as report,
        ):
            for records in reader.until({partition: span.stop for partition, span in spans.items()}):
                for record in records:
                    if record.offset in spans[record.partition]:
                        visit(record)
                report(sum(min(reader.positions[p], span.stop) - span.start for p, span in spans.items()))

    def _counts_with(self, statuses: Counter[Status], superseded: int) -> Counts:
        counts = self._counts(statuses.total(), superseded) | by_status(statuses.elements())
        return counts | {"complete": counts["complete"] and not statuses["dead_letter"]}

    def _counts(self, articles: int, superseded: int) -> Counts:
        selection, not_found = self._selection, []
        # An id that this run has not seen may be another shard's, or done before the interruption.
        if not self._resumed and selection.partitions == selection.all_partitions:
            not_found = sorted((selection.ids or frozenset()) - selection.ids_found)
            if unseen := sorted(selection.publishers - selection.publishers_found):
                log.warning("publishers_not_found", publishers=unseen)
        if not_found:
            log.warning("ids_not_found", count=len(not_found), first=[short(id_) for id_ in not_found[:20]])
        lost = self._removed and (selection.names_its_start or self._resumed)
        return {
            "complete": not (lost or not_found),
            "resumed": self._resumed,
            "articles": articles,
            "superseded": superseded,
            "removed": self._removed,
            "ids_not_found": len(not_found),
        }

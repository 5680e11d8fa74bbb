"""`replay --diff`: captions the planned articles, and lists those whose caption would change."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from stream.errors import ServiceError
from stream.monitoring.monitor import log_rejections
from stream.overrides.in_force import InForce
from stream.processing.articles import key_text
from stream.processing.batcher import in_batches
from stream.processing.engine import Engine
from stream.processing.processor import Limits
from stream.records import Outcome, Record, Result, Status
from stream.replay.differences import Difference
from stream.replay.plan import Plan
from stream.replay.previous import Previous, caption_event_of, shown
from stream.replay.progress import progress
from stream.replay.reading import read_planned
from stream.replay.settings import ReplaySettings
from summarizers.cli.templates import templates_in

VERSION = 1
MOST_ON_A_PAGE = 2000

Change = dict[str, Any]
"""One line of the list."""


class Diff:
    def __init__(
        self, settings: ReplaySettings, engine: Engine, limits: Limits, previous: Previous, decisions: InForce | None
    ) -> None:
        self._settings, self._engine, self._limits = settings, engine, limits
        self._previous, self._decisions = previous, decisions
        self.statuses: Counter[Status] = Counter()
        self.changed = 0

    def write(self, plan: Plan, differences: Sequence[Difference], file: BinaryIO) -> None:
        changes = self._changes(plan)
        if self._settings.diff_format == "json":
            file.writelines(orjson.dumps(change, option=orjson.OPT_APPEND_NEWLINE) for change in changes)
            return
        listed = list(islice(changes, MOST_ON_A_PAGE))
        deque(changes, maxlen=0)  # The rest are only counted.
        counts = {"changed": self.changed, "articles": self.statuses.total(), "failed": self.statuses["dead_letter"]}
        page = templates_in(Path(__file__).parent).get_template("diff.html")
        file.write(page.render(changes=listed, differences=differences, **counts).encode())

    def _changes(self, plan: Plan) -> Iterator[Change]:
        with progress(self._settings, "diff", plan.size) as report:
            for records, result in self._results(plan):
                log_rejections(records, result)
                self.statuses.update(outcome.status for outcome in result.outcomes)
                for record, outcome in zip(records, result.outcomes, strict=True):
                    if self._previous.would_change(record, outcome):
                        self.changed += 1
                        yield self._change(record, outcome)
                report(self.statuses.total())

    def _results(self, plan: Plan) -> Iterator[tuple[Sequence[Record], Result]]:
        """In order, with as many batches under way as the engine can work on."""
        settings = self._settings
        under_way: deque[tuple[Sequence[Record], Future[Result]]] = deque()
        for batch in in_batches(read_planned(settings, settings.group, plan.offsets), settings.batch_size):
            records = self._decisions.applied_to(batch) if self._decisions else batch
            under_way.append((records, self._engine.start(records, self._limits)))
            if len(under_way) > self._engine.slots:
                oldest, result = under_way.popleft()
                yield oldest, self._when_done(result)
        yield from ((records, self._when_done(result)) for records, result in under_way)

    def _when_done(self, result: Future[Result]) -> Result:
        if not wait([result], self._settings.stuck_timeout_s).done:
            raise ServiceError(f"a batch was not done in {self._settings.stuck_timeout_s:g} s")
        return result.result()

    def _change(self, record: Record, outcome: Outcome) -> Change:
        return {
            "version": VERSION,
            "article_id": outcome.article_id,
            "key": key_text(record) or str(outcome.article_id),
            "publisher": outcome.caption and outcome.caption.publisher,
            "source": record.source,
            "old": self._previous.shown_for(record),
            "new": shown(caption_event_of(outcome)),
        }

"""How far a pass is, and how long it has to go: a bar on a terminal, log lines elsewhere."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from stream.monitoring.logs import is_console, log
from stream.settings import ClusterSettings

_LOG_EVERY_S = 5


@contextmanager
def progress(settings: ClusterSettings, phase: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes how much is done."""
    if is_console(settings):
        with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as bar:
            task = bar.add_task(phase, total=total)
            yield lambda done: bar.update(task, completed=done)
        return
    started, logged_at = time.monotonic(), float("-inf")

    def report(done: int) -> None:
        nonlocal logged_at
        now = time.monotonic()
        if done and now - logged_at >= _LOG_EVERY_S:
            logged_at, rate = now, done / (now - started)
            left = round((total - done) / rate)
            log.info("replay_progress", phase=phase, done=done, total=total, per_second=round(rate), seconds_left=left)

    yield report

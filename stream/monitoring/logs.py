"""One log, on standard error: a JSON object a line, or colour on a terminal. Libraries write to it too."""

import difflib
import logging
import os
import sys
import time

import orjson
import structlog
from structlog.typing import EventDict

from stream.errors import describe
from stream.settings import LogSettings
from summarizers.cli.settings import PREFIX

log = structlog.get_logger()
library_log = logging.getLogger("librdkafka")

QUIET_S = 10
_ID_CHARS = 200


class _Stderr:
    """One write for each line, so that the lines of several threads and processes stay whole."""

    def msg(self, line: str) -> None:
        sys.stderr.write(line + "\n")
        sys.stderr.flush()

    debug = info = warning = error = msg


class _Libraries(logging.Handler):
    """Logs a library's line as the event `library`. In an outage they repeat ten times a second: those are counted."""

    def __init__(self) -> None:
        super().__init__()
        self._last: dict[tuple[str, int], tuple[float, int]] = {}

    def emit(self, record: logging.LogRecord) -> None:
        place, now = (record.name, record.lineno), time.monotonic()
        logged_at, held_back = self._last.get(place, (-QUIET_S, 0))
        if now - logged_at < QUIET_S:
            self._last[place] = (logged_at, held_back + 1)
            return
        self._last[place] = (now, 0)
        error = record.exc_info and record.exc_info[1]
        cause = {"error": describe(error)} if error else {}
        log.warning("library", logger=record.name, message=record.getMessage()[:1000], repeats=held_back, **cause)


def _json(_logger: object, _level: str, event: EventDict) -> str:
    first = {key: event[key] for key in ("timestamp", "level", "event")}
    return orjson.dumps({**first, **event}, default=str, option=orjson.OPT_NON_STR_KEYS).decode()


def is_console(settings: LogSettings) -> bool:
    return settings.log_format == "console" or (settings.log_format == "auto" and sys.stderr.isatty())


def configure(settings: LogSettings) -> None:
    # With `repr`, an id cannot carry control characters to the terminal.
    console = structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty(), repr_native_str=True, sort_keys=False)
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso"),
            console if is_console(settings) else _json,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(settings.log_level),
        logger_factory=_Stderr,
    )
    # Libraries stay at warnings whatever the level: their debug lines hold articles and passwords.
    logging.basicConfig(handlers=[_Libraries()], level=logging.WARNING, force=True)
    logging.captureWarnings(True)


def warn_of_misspelt_variables(known: set[str]) -> None:
    """Only near misses: Kubernetes adds variables of its own that start with a service's name."""
    for variable in sorted(name for name in os.environ if name.upper().startswith(PREFIX)):
        name = variable.upper().removeprefix(PREFIX).lower()
        if name not in known and (close := difflib.get_close_matches(name, known, n=1, cutoff=0.85)):
            log.warning("unknown_setting", variable=variable, did_you_mean=PREFIX + close[0].upper())


def short(article_id: str | int | None) -> str | int | None:
    return article_id[:_ID_CHARS] if isinstance(article_id, str) else article_id

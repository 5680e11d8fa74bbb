"""The entry point: the library's commands and the service's. Each imports what is heavy only when it runs."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import orjson
import typer
from rich.console import Console

from stream.cli import override
from stream.replay.settings import ReplaySettings
from stream.serve.settings import ServeSettings
from stream.settings import ClusterSettings, LogSettings, WorkerSettings
from summarizers.cli.app import app
from summarizers.cli.display import safe
from summarizers.cli.flags import Command, clear_errors, with_settings
from summarizers.cli.settings import SummarizerSettings
from summarizers.errors import ConfigurationError
from summarizers.inputs.files import read_entries
from summarizers.inputs.paths import advice_on

_FILES = typer.Argument(
    metavar="FILE...",
    help="Events (.jsonl, .json), articles (.txt, .html, .xml, .md), or -.",
    allow_dash=True,
    readable=False,
)


def _start_log(settings: LogSettings) -> None:
    from stream.monitoring import logs

    logs.configure(settings)
    kinds = (WorkerSettings, ReplaySettings, ServeSettings)
    logs.warn_of_misspelt_variables({name for kind in kinds for name in kind.model_fields})


@contextmanager
def _logged_errors() -> Iterator[None]:
    try:
        yield
    except ConfigurationError as error:
        from stream.monitoring import logs

        logs.configure(LogSettings.model_construct())
        logs.log.error("failed", error=str(error))
        raise typer.Exit(2) from error


def _with_service_settings(command: Command) -> Command:
    """A service speaks in log lines, also about the settings from which its log would be set up."""
    return with_settings(command, on_errors=_logged_errors)


def _run_service(settings: LogSettings, run: Callable[[], int | None]) -> NoReturn:
    """Runs a command that speaks in log lines, and then ends the process, whatever its threads are waiting for."""
    from stream.errors import InterruptedRunError, describe
    from stream.monitoring.logs import log

    _start_log(settings)
    if advice := advice_on(settings.fields):
        log.warning("body_is_one_item", advice=advice)
    try:
        status = run() or 0
    except Exception as error:  # noqa: BLE001 - a traceback would break the log's format, and may quote an article.
        log.error("failed", error=describe(error))
        status = 2 if isinstance(error, ConfigurationError) else 1
        if isinstance(error, InterruptedRunError):
            status = error.status
    sys.stdout.flush()
    os._exit(status)


@app.command()
@_with_service_settings
def worker(settings: WorkerSettings) -> None:
    """Read article events from Kafka; publish caption and highlight events."""

    def run() -> None:
        from stream.worker.run import Worker

        Worker(settings).run()

    _run_service(settings, run)


@app.command()
@_with_service_settings
def serve(settings: ServeSettings) -> None:
    """Answer POST /v1/summarize, and show editors a preview page. Needs no broker."""

    def run() -> None:
        from stream.serve.run import serve_until_stopped

        serve_until_stopped(settings)

    _run_service(settings, run)


@app.command()
@with_settings
def demo(settings: SummarizerSettings, files: Annotated[list[Path] | None, _FILES] = None) -> None:
    """Run the real worker on an embedded broker, over sample articles or your own."""
    from stream.cli.demo import SAMPLES, run

    _start_log(LogSettings.model_construct(log_level="error"))
    console = Console()
    if not files:  # The samples have the standard schema.
        settings = settings.model_copy(update={"fields": {}})
    elif advice := advice_on(settings.fields):
        typer.echo(f"standfirst: {advice}", err=True)
    with clear_errors():
        counts = run(read_entries(files or [SAMPLES], settings.fields), settings, console)
    console.print(safe(", ".join(f"{count} {status}" for status, count in counts.most_common()) or "No articles."))
    # The samples hold a bad record on purpose.
    raise typer.Exit(int(bool(files and (counts["rejected"] or counts["dead letter"]))))


@app.command()
@with_settings
def publish(settings: ClusterSettings, files: Annotated[list[Path], _FILES]) -> None:
    """Put the articles in the files on the article topic, keyed by their ids."""
    from stream.cli.publish import publish as publish_entries

    errors, rejected = Console(stderr=True, soft_wrap=True), 0

    def on_rejected(place: str, reason: str) -> None:
        nonlocal rejected
        rejected += 1
        errors.print(safe(f"standfirst: {place}: {reason}"))

    _start_log(settings)
    with clear_errors():
        published = publish_entries(settings, read_entries(files, settings.fields), on_rejected)
    typer.echo(f"{published} published to {settings.article_topic}, {rejected} rejected")
    raise typer.Exit(int(bool(rejected)))


@app.command()
@_with_service_settings
def replay(settings: ReplaySettings) -> None:
    """Caption a range of the article topic again, beside the live workers. Prints its counts as JSON."""

    def run() -> int:
        from stream.replay.run import replay as replay_range

        counts = replay_range(settings)
        if not settings.diff:  # Its output is the list alone; the log has the counts.
            typer.echo(orjson.dumps(counts))
        return int(not counts["complete"])

    _run_service(settings, run)


@app.command()
@with_settings
def dead_letters(
    settings: ClusterSettings,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line each, with the original record.")] = False,
) -> None:
    """List the dead letters: time, source, article id and reason."""
    from stream.replay.dead_letters import listing

    _start_log(settings)
    console = Console(soft_wrap=True)
    with clear_errors():
        for letter in listing(settings):
            if as_json:
                typer.echo(orjson.dumps(letter))
            else:
                source = "{topic}:{partition}:{offset}".format(**letter["source"])
                console.print(safe(f"{letter['time']}  {source}  {letter['article_id']}  {letter['reason']}"))


app.add_typer(override.app, name="override")


def main() -> None:
    app()

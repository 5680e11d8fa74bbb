"""`standfirst summarize` as a user runs it, beside lede: the installed command, its defaults and a clean environment.

python -m benchmarks.command CORPUS
"""

import html
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import typer

from benchmarks.library import as_event, cpu_seconds_of, read_articles
from benchmarks.peers import PEERS
from summarizers import Article
from summarizers.cli.summarize import BATCH

ROUNDS = 3
_SUMMARIZE = [str(Path(sys.executable).with_name("standfirst")), "summarize", "--json"]
_ENVIRONMENT = {name: os.environ[name] for name in ("PATH", "HOME", "PYTHONPATH") if name in os.environ}
"""Without `OMP_NUM_THREADS` and its like, which a user does not set."""
_SEVERAL_CAPTIONS = ("--captions", "push=90,card=160,newsletter=400", "--alternatives", "2")


class Command:
    """A running `standfirst summarize --json -`, which is given one batch at a time."""

    def __init__(self, flags: Sequence[str], events: Sequence[bytes]) -> None:
        self._events = events
        self.process = subprocess.Popen(
            [*_SUMMARIZE, *flags, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=_ENVIRONMENT
        )

    def summarize(self, batch: slice) -> None:
        with ThreadPoolExecutor(1) as writer:  # Or both pipes could fill, and each side would wait for the other.
            writer.submit(self._write, self._events[batch])
            for _ in self._events[batch]:
                if not self.process.stdout.readline():
                    raise RuntimeError("the command ended early")

    def _write(self, events: Sequence[bytes]) -> None:
        self.process.stdin.writelines(event + b"\n" for event in events)
        self.process.stdin.flush()

    def cpu_seconds(self) -> float:
        return cpu_seconds_of(self.process.pid)

    def peak_megabytes(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def _as_page(article: Article) -> str:
    """The body as a publishing system writes it: a figure, and paragraphs with entities and now and then a link."""
    parts = ['<div class="story-body"><figure><img src="/a.jpg" alt=""><figcaption>File photo</figcaption></figure>']
    for number, paragraph in enumerate(article.body.split("\n\n")):
        words = html.escape(paragraph).split()
        if number % 3 == 1 and len(words) > 8:
            words[3:5] = [f'<a href="/topics/{number}" class="inline-link">{words[3]} {words[4]}</a>']
        parts.append(f'<p class="paragraph">{" ".join(words)}</p>')
    return "\n".join([*parts, "</div>"])


def _cpu_ms(articles: Sequence[Article]) -> dict[str, float]:
    """Each system's time for an article, once it has started. They take turns, since a machine's speed drifts."""
    events = [as_event(article) for article in articles]
    pages = [as_event(article, body=_as_page(article), format=None, language=None) for article in articles]
    runs = {
        "default": ((), events),
        "three lengths and two alternatives": (_SEVERAL_CAPTIONS, events),
        "HTML, with no format or language given": ((), pages),
        "--highlight-words 50": (("--highlight-words", "50"), events),
    }
    batches = [slice(start, start + BATCH) for start in range(0, len(articles) - BATCH + 1, BATCH)] * ROUNDS
    with ExitStack() as running:
        commands = {name: Command(*run) for name, run in runs.items()}
        for command in commands.values():
            running.enter_context(command.process)
            command.summarize(batches[0])
        PEERS["lede"](articles[0].body)

        at_start = {name: command.cpu_seconds() for name, command in commands.items()}
        seconds = {"lede": 0.0}
        for batch in batches:
            started = time.process_time()
            for article in articles[batch]:
                PEERS["lede"](article.body)
            seconds["lede"] += time.process_time() - started
            for command in commands.values():
                command.summarize(batch)
        seconds |= {name: command.cpu_seconds() - at_start[name] for name, command in commands.items()}
    return {name: 1000 * spent / (len(batches) * BATCH) for name, spent in seconds.items()}


def _speed_rows(articles: Sequence[Article]) -> Iterator[str]:
    ms = _cpu_ms(articles)
    lede, default = ms.pop("lede"), ms.pop("default")
    yield f"| lede | {lede:.2f} | |"
    yield f"| default | {default:.2f} | {lede / default:.2f} times the speed of lede |"
    for name, spent in ms.items():
        yield f"| {name} | {spent:.2f} | {spent / default:.2f} times the default's cost |"


def _start_row(method: str, articles: Sequence[Article]) -> str:
    """From starting the command until its first batch is done."""
    started = time.perf_counter()
    command = Command(("--method", method), [as_event(article) for article in articles[:BATCH]])
    with command.process:
        command.summarize(slice(BATCH))
        return f"| {method} | {time.perf_counter() - started:.1f} | {command.peak_megabytes():.0f} |"


def main(corpus: Path) -> None:
    """Prints two Markdown tables. CORPUS holds English articles, a batch of them or more."""
    articles = read_articles(corpus)
    if len(articles) < BATCH:
        raise typer.BadParameter(f"{corpus} has {len(articles)} articles; the benchmark needs {BATCH}")
    print("| System | CPU ms an article | |\n| --- | ---: | --- |", *_speed_rows(articles), sep="\n")
    print("\n| Method | Seconds until the first batch is done | MB |\n| --- | ---: | ---: |")
    print(*(_start_row(method, articles) for method in ("lead", "lexrank", "rnn")), sep="\n")


if __name__ == "__main__":
    typer.run(main)

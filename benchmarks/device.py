"""A worker's engine without a broker: articles a second for each device, method and number of processes.

python -m benchmarks.device CORPUS --device cuda --processes 1 --processes 8 --method rnn --method rnn-seq2seq
"""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path
from typing import Annotated

import orjson
import typer

from benchmarks.library import as_event, read_articles
from stream.processing.engine import Engine
from stream.records import Record, Result
from stream.settings import ProcessingSettings
from summarizers.cli.flags import clear_errors


def _results(engine: Engine, settings: ProcessingSettings, records: Sequence[Record]) -> Iterator[Result]:
    """Keeps as many batches under way as a worker does."""
    limits = dict.fromkeys(settings.output_topics, 2**30)
    started: deque[Future[Result]] = deque()
    for start in range(0, len(records), settings.batch_size):
        started.append(engine.start(records[start : start + settings.batch_size], limits))
        if len(started) == engine.slots:
            yield started.popleft().result()
    yield from (result.result() for result in started)


def _picks(results: Iterator[Result]) -> list[object]:
    """Where each article's caption and highlights stand."""
    picks: list[object] = []
    for outcome in (outcome for result in results for outcome in result.outcomes):
        events = [orjson.loads(output.value or b"{}") for output in outcome.outputs]
        picks.append([(e.get("caption"), [h["spans"] for h in e.get("highlights", [])]) for e in events])
    return picks


def _row(settings: ProcessingSettings, records: Sequence[Record], on_cpu: Sequence[object], seconds: float) -> str:
    with closing(Engine(settings)) as engine:
        picks = _picks(_results(engine, settings, records))
        same = sum(one == other for one, other in zip(picks, on_cpu, strict=True)) / len(records)
        done, started = 0, time.perf_counter()
        while (elapsed := time.perf_counter() - started) < seconds:
            done += sum(len(result.outcomes) for result in _results(engine, settings, list(records) * engine.slots))
        memory = engine.device.memory_bytes()
    gpu = "" if memory is None else f"{memory / 2**20:.0f}"
    figures = f"{done / elapsed:.0f} | {same:.1%} | {gpu}"
    return f"| {settings.method} | {engine.device.name} | {settings.processes} | {figures} |"


def main(
    corpus: Path,
    device: str = "auto",
    methods: Annotated[list[str] | None, typer.Option("--method", help="Default: rnn.")] = None,
    processes: Annotated[list[int] | None, typer.Option(help="Default: 1 and 2.")] = None,
    batch_size: int = 64,
    seconds: float = 10,
    judge: str = "quick",
    model: Path | None = None,
    articles: Annotated[int | None, typer.Option(help="Read only this many.")] = None,
) -> None:
    """Prints a Markdown table of wall-clock rates."""
    with clear_errors():
        events = map(as_event, read_articles(corpus, articles))
        records = [Record("articles", 0, offset, 0, None, event) for offset, event in enumerate(events)]
        print("| Method | Device | Processes | Articles a second | Same picks as the CPU | GPU MB |")
        print("| --- | --- | ---: | ---: | ---: | ---: |")
        for method in methods or ["rnn"]:
            plain = ProcessingSettings.load(
                method=method, judge=judge, model=model, device="cpu", processes=1, batch_size=batch_size
            )
            with closing(Engine(plain)) as engine:
                on_cpu = _picks(_results(engine, plain, records))
            for count in processes or [1, 2]:
                settings = plain.model_copy(update={"device": device, "processes": count})
                print(_row(settings, records, on_cpu, seconds), flush=True)


if __name__ == "__main__":
    typer.run(main)

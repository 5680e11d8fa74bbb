"""Where the library spends its time, how that grows, and its graph methods beside their peers.

python -m benchmarks.library CORPUS
"""

import gc
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import orjson
import typer
from threadpoolctl import threadpool_limits

from benchmarks.peers import PEERS
from summarizers import Article, Summarizer, pipeline
from summarizers.captions.judge.judge import Judge
from summarizers.captions.pick import Picker
from summarizers.cli.summarize import BATCH
from summarizers.inputs.corpora import read_records
from summarizers.inputs.events import parse_event
from summarizers.rankers.rnn import scorer as ranker

ROUNDS = 7
_SLOW_PEER_ARTICLES = 200

Job = Callable[[], object]


def read_articles(corpus: Path, limit: int | None = None) -> list[Article]:
    return list(islice((article for record in read_records([corpus]) for article in record.articles), limit))


def as_event(article: Article, **fields: Any) -> bytes:
    event = {"id": article.id, "title": article.title, "body": article.body, "language": article.language}
    return orjson.dumps(event | {"format": "text"} | fields)


def json_to_json(summarizer: Summarizer, events: Sequence[bytes], batch: int = BATCH) -> None:
    for start in range(0, len(events), batch):
        articles = [parse_event(orjson.loads(event), None).article for event in events[start : start + batch]]
        for summary in summarizer.summarize(articles):
            orjson.dumps(summary.to_dict())


def cpu_seconds_of(pid: int) -> float:
    """Of all its threads, also those that only spin."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def cpu_ms(jobs: Mapping[str, Job], articles: int, rounds: int = ROUNDS) -> dict[str, float]:
    """Each job's median milliseconds an article. The jobs take turns, so a busy machine slows all of them alike."""
    gc.freeze()  # As `standfirst summarize` and the worker do. It helps the peers too.
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            started = time.process_time()
            job()
            times[name].append((time.process_time() - started) * 1000 / articles)
    return {name: sorted(values)[rounds // 2] for name, values in times.items()}


def _peer(name: str, articles: Sequence[Article]) -> Job:
    summarize = PEERS[name]
    summarize(articles[0].body)
    return lambda: [summarize(article.body) for article in articles]


def _batch_sizes(articles: Sequence[Article]) -> Iterator[tuple[str, float, str]]:
    run = partial(json_to_json, Summarizer(device="cpu"), [as_event(article) for article in articles])
    ms = cpu_ms({"batched": run, "alone": partial(run, 1)}, len(articles), 3)
    yield "rnn", ms["batched"], ""
    yield "rnn, batches of one", ms["alone"], f"{ms['alone'] / ms['batched']:.1f} times the cost"


def _stages(articles: Sequence[Article]) -> Iterator[tuple[str, float, str]]:
    """Where the default method's time goes: the time spent inside each step, during one ordinary pass."""
    summarizer, events = Summarizer("rnn", device="cpu"), [as_event(article) for article in articles]
    seconds: Counter[str] = Counter()

    def timed(name: str, step: Callable[..., object]) -> Callable[..., object]:
        def run(*arguments: object) -> object:
            started = time.process_time()
            result = step(*arguments)
            seconds[name] += time.process_time() - started
            return result

        return run

    steps = [
        ("cleaning, splitting, furniture", pipeline, "prepare"),
        ("the ranker's inputs", ranker, "index"),
        ("the ranker's inputs", ranker, "encode"),
        ("the ranker's network", summarizer.resources.device, "run"),
        ("picking highlights", ranker, "forecasts"),
        ("picking highlights", pipeline, "_summary"),
        ("judging sentences", Judge, "verdicts"),
        ("picking and shortening the caption", Picker, "captions"),
    ]
    with ExitStack() as stack:
        for name, owner, attribute in steps:
            stack.enter_context(patch.object(owner, attribute, timed(name, getattr(owner, attribute))))
        timed("all", json_to_json)(summarizer, events)
    total = seconds.pop("all")
    seconds["JSON and the rest"] = total - seconds.total()
    for name, spent in seconds.items():
        yield f"rnn: {name}", spent * 1000 / len(events), f"{spent / total:.0%}"


def _graphs_beside_sumy(articles: Sequence[Article]) -> Iterator[tuple[str, float, str]]:
    events = [as_event(article) for article in articles]
    for method in ("textrank", "lexrank"):
        peer = f"sumy {method}"
        jobs = {peer: _peer(peer, articles), method: partial(json_to_json, Summarizer(method, device="cpu"), events)}
        ms = cpu_ms(jobs, len(articles), 3)
        yield peer, ms[peer], ""
        yield method, ms[method], f"{ms[peer] / ms[method]:.1f} times the speed of sumy"
    yield "summa", cpu_ms({"summa": _peer("summa", articles)}, len(articles), 1)["summa"], ""


def _long_articles(articles: Sequence[Article]) -> Iterator[tuple[str, float, str]]:
    """The same text each time, joined into fewer and longer articles."""
    run = partial(json_to_json, Summarizer("rnn", device="cpu"))
    bodies = [article.body for article in articles[: len(articles) // 100 * 100]]
    joined = {size: ["\n\n".join(bodies[i : i + size]) for i in range(0, len(bodies), size)] for size in (1, 10, 100)}
    jobs = {str(size): partial(run, [as_event(articles[0], body=b) for b in long]) for size, long in joined.items()}
    ms = cpu_ms(jobs, len(bodies), 3)
    for size in (10, 100):
        cost = ms[str(size)] * size
        yield f"rnn, articles {size} times as long", cost, f"{cost / ms['1']:.1f} times the cost"


def main(corpus: Path) -> None:
    """Prints a Markdown table. CORPUS holds 100 or more English articles."""
    threadpool_limits(1)  # For the peers, whose idle threads would count against them.
    articles = read_articles(corpus)
    if len(articles) < 100:
        raise typer.BadParameter(f"{corpus} has {len(articles)} articles; the benchmark needs 100")
    print("| System | CPU ms an article | |\n| --- | ---: | --- |")
    for rows in (
        _batch_sizes(articles),
        _stages(articles),
        _long_articles(articles),
        _graphs_beside_sumy(articles[:_SLOW_PEER_ARTICLES]),
    ):
        for name, ms, remark in rows:
            print(f"| {name} | {ms:.2f} | {remark} |", flush=True)


if __name__ == "__main__":
    typer.run(main)

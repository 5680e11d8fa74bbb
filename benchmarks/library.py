"""CPU time of the library beside its peers, on one core and the same articles.

python -m benchmarks.library CORPUS
"""

import gc
import html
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
import torch
import typer
from threadpoolctl import threadpool_limits

from benchmarks.peers import PEERS
from summarizers import Article, Summarizer, pipeline
from summarizers.cli.summarize import BATCH
from summarizers.inputs.corpora import read_records
from summarizers.inputs.events import parse_event
from summarizers.rankers.rnn import scorer as ranker

ROUNDS = 7
_TURN = 128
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


def _as_page(article: Article) -> str:
    """The body as a publishing system writes it: a figure, and paragraphs with entities and now and then a link."""
    parts = ['<div class="story-body"><figure><img src="/a.jpg" alt=""><figcaption>File photo</figcaption></figure>']
    for number, paragraph in enumerate(article.body.split("\n\n")):
        words = html.escape(paragraph).split()
        if number % 3 == 1 and len(words) > 8:
            words[3:5] = [f'<a href="/topics/{number}" class="inline-link">{words[3]} {words[4]}</a>']
        parts.append(f'<p class="paragraph">{" ".join(words)}</p>')
    return "\n".join([*parts, "</div>"])


def _peer(name: str, articles: Sequence[Article]) -> Job:
    summarize = PEERS[name]
    summarize(articles[0].body)
    return lambda: [summarize(article.body) for article in articles]


def _default_beside_lede(articles: Sequence[Article]) -> Iterator[tuple[str, float, str]]:
    run = partial(json_to_json, Summarizer("rnn", device="cpu"))
    events = [as_event(article) for article in articles]
    pages = [as_event(article, body=_as_page(article), format=None, language=None) for article in articles]
    by_words = partial(json_to_json, Summarizer("rnn", device="cpu", highlight_words=50))
    ms: Counter[str] = Counter()
    # Short turns, since a shared machine's speed drifts from second to second.
    for turn in (slice(start, start + _TURN) for start in range(0, len(articles), _TURN)):
        jobs = {"lede": _peer("lede", articles[turn]), "text": partial(run, events[turn])}
        jobs |= {"html": partial(run, pages[turn]), "words": partial(by_words, events[turn])}
        ms.update(cpu_ms(jobs, len(articles)))
    yield "lede", ms["lede"], ""
    yield "rnn", ms["text"], f"{ms['lede'] / ms['text']:.2f} times the speed of lede"
    yield "rnn, HTML, no format or language", ms["html"], f"{ms['html'] / ms['text']:.2f} times the cost of text"
    yield "rnn, --highlight-words 50", ms["words"], ""
    yield "rnn, batches of one", cpu_ms({"alone": partial(run, events, 1)}, len(articles), 1)["alone"], ""


def _stages(articles: Sequence[Article]) -> Iterator[tuple[str, float, str]]:
    """Where the default method's time goes: the time spent inside each step, during one ordinary pass."""
    summarizer, events = Summarizer("rnn", device="cpu"), [as_event(article) for article in articles]
    seconds: Counter[str] = Counter()

    def timed(name: str, step: Callable[..., object], *arguments: object) -> object:
        started = time.process_time()
        result = step(*arguments)
        seconds[name] += time.process_time() - started
        return result

    steps = [
        ("cleaning, splitting, furniture", pipeline, "prepare"),
        ("the network's inputs", ranker, "index"),
        ("the network's inputs", ranker, "encode"),
        ("the network", summarizer.resources.device, "run"),
        ("highlights, caption, spans", ranker, "forecasts"),
        ("highlights, caption, spans", pipeline, "_summary"),
    ]
    with ExitStack() as stack:
        for name, owner, attribute in steps:
            stack.enter_context(patch.object(owner, attribute, partial(timed, name, getattr(owner, attribute))))
        timed("all", json_to_json, summarizer, events)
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
    torch.set_num_threads(1)
    threadpool_limits(1)
    articles = read_articles(corpus)
    if len(articles) < 100:
        raise typer.BadParameter(f"{corpus} has {len(articles)} articles; the benchmark needs 100")
    print("| System | CPU ms an article | |\n| --- | ---: | --- |")
    for rows in (
        _default_beside_lede(articles),
        _stages(articles),
        _long_articles(articles),
        _graphs_beside_sumy(articles[:_SLOW_PEER_ARTICLES]),
    ):
        for name, ms, remark in rows:
            print(f"| {name} | {ms:.2f} | {remark} |", flush=True)


if __name__ == "__main__":
    typer.run(main)

"""A worker on Apache Kafka: its rate beside the library's, its memory, its latency at half load, and two processes.

python -m benchmarks.worker CORPUS          (Linux, with two cores or more)
"""

import gc
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson
import torch
import typer
from confluent_kafka import Consumer, TopicPartition
from threadpoolctl import threadpool_limits

from benchmarks.library import as_event, cpu_seconds_of, json_to_json, read_articles
from deploy.kafka.broker import Broker
from summarizers import Article, Summarizer
from summarizers.options import DEFAULT_METHOD
from tests.stream.rig import PATIENCE_S, Process, Rig, proc_bytes

PARTITIONS = 6
WARM_UP = 0.1
"""The share of each run that is not measured."""
_MB = 1e6
_PROBE = 128


class Sample(NamedTuple):
    articles: int
    wall_s: float
    cpu_s: float
    parent_cpu_s: float
    rss_mb: float


class Drain(NamedTuple):
    per_second: float
    cpu_ms: float
    parent_cpu_ms: float
    rss_mb: list[float]
    """After the warm-up, halfway, and at the end."""


def _stolen_s() -> float:
    """For how long a virtual machine's cores were kept waiting by its host, summed over the cores."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def _sample(worker: Process, articles: int, meanwhile: Callable[[], object]) -> Sample:
    while worker.finished() < articles:
        worker.check()
        meanwhile()
    pids = [worker.popen.pid, *worker.children()]
    cpu = list(map(cpu_seconds_of, pids))
    return Sample(worker.finished(), time.monotonic(), sum(cpu), cpu[0], sum(map(proc_bytes, pids)) / _MB)


def drain(
    rig: Rig, articles: int, method: str, processes: int, meanwhile: Callable[[], object], delivery: str = "auto"
) -> Drain:
    """A new group works through the first `articles` of the backlog."""
    group = f"{rig.group}-{time.monotonic_ns()}"
    worker = rig.start("worker", method=method, processes=processes, delivery=delivery, group=group)
    first, middle, last = (_sample(worker, round(articles * share), meanwhile) for share in (WARM_UP, 0.5, 1))
    worker.stop()
    done, wall_s, cpu_s, parent_s, _ = (b - a for a, b in zip(first, last, strict=True))
    return Drain(done / wall_s, cpu_s * 1000 / done, parent_s * 1000 / done, [s.rss_mb for s in (first, middle, last)])


def _give_own_core(worker: int, *others: int) -> None:
    """As where the broker and its other clients are on other machines. The others stay confined."""
    own, *rest = os.sched_getaffinity(0)
    for pid in (worker, *others):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(ProcessLookupError):
                os.sched_setaffinity(int(thread.name), [own] if pid == worker else rest)


def _latencies_ms(rig: Rig, corpus: Sequence[Article], rate: float, seconds: float) -> list[float]:
    """From just before an article is produced until its caption has been consumed, at a steady rate."""
    count, producer = round(rate * seconds), rig.producer(linger_ms=0, socket_nagle_disable=True)

    def produce() -> None:
        started = time.monotonic()
        for number in range(count):
            time.sleep(max(started + number / rate - time.monotonic(), 0))
            event = as_event(corpus[number % len(corpus)], id=number, metadata=time.monotonic())
            producer.produce(rig.articles, event, str(number))
            producer.poll(0)
        producer.flush(PATIENCE_S)

    with closing(Consumer(rig.client | {"group.id": "latency", "enable.auto.commit": False})) as consumer:
        consumer.assign([TopicPartition(rig.captions, partition, 0) for partition in range(PARTITIONS)])
        # A new producer takes up to a second to connect, which would open the run with a backlog.
        producer.produce(rig.articles, as_event(corpus[0]), "first")
        consumer.poll(PATIENCE_S)
        threading.Thread(target=produce, daemon=True).start()
        sent_at = (orjson.loads(consumer.poll(PATIENCE_S).value())["metadata"] for _ in range(count))
        return [(time.monotonic() - at) * 1000 for at in sent_at][round(count * WARM_UP) :]


def latency(rig: Rig, corpus: Sequence[Article], rate: float, seconds: float) -> str:
    """Of the worker that runs on `rig`, as a line to print."""
    before = _stolen_s()
    p50, p99 = np.percentile(_latencies_ms(rig, corpus, rate, seconds), [50, 99])
    return f"p50 {p50:.0f} ms, p99 {p99:.0f} ms; {(_stolen_s() - before) / seconds:.0%} of a core stolen by the host"


def _torch_mb() -> float:
    script = "import torch; print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        rss = proc_bytes(process.pid)
        process.communicate(b"\n")
    return rss / _MB


def measure(corpus: Sequence[Article], articles: int, seconds: float, method: str, folder: Path) -> dict[str, str]:
    summarizer, events = Summarizer(method, device="cpu"), [as_event(article) for article in corpus]
    starts, library = cycle(range(0, len(events), _PROBE)), []

    def time_the_library() -> None:
        """In short bursts all through the worker's run, since a shared machine's speed drifts by the minute."""
        some = events[(start := next(starts)) : start + _PROBE]
        started = time.thread_time()
        json_to_json(summarizer, some)
        library.append((time.thread_time() - started, len(some)))
        time.sleep(1)

    torch.set_num_threads(1)
    threadpool_limits(1)
    gc.freeze()  # As the worker does; else the library alone would pay for collections among torch's objects.
    with Broker(folder) as broker:
        with closing(Rig(broker.address, folder).create_topics(PARTITIONS)) as rig:
            rig.send((str(n), as_event(corpus[n % len(corpus)], id=n)) for n in range(articles))
            one = drain(rig, articles, method, 1, time_the_library)
            library_ms = 1000 * np.divide(*np.sum(library, axis=0))
            two = drain(rig, min(articles, 50_000), method, 2, partial(time.sleep, 1))
        latencies, rate = {}, one.per_second / 2
        for own_core in (False, True):
            with closing(Rig(broker.address, folder).create_topics(PARTITIONS)) as rig:
                worker = rig.start("worker", method=method)
                worker.wait_for("partitions_assigned")
                if own_core:
                    _give_own_core(worker.popen.pid, broker.process.pid, os.getpid())
                name = f"latency at {rate:.0f} a second, {'own core' if own_core else 'shared cores'}"
                latencies[name] = latency(rig, corpus, rate, seconds)
    torch_mb = _torch_mb()
    return {
        "library, CPU an article": f"{library_ms:.2f} ms",
        "worker, CPU an article": f"{one.cpu_ms:.2f} ms: {library_ms / one.cpu_ms:.0%} of the library's rate",
        "worker, draining": f"{one.per_second:.0f} articles a second",
        **latencies,
        f"memory at 10%, 50%, 100% of {articles}": ", ".join(f"{mb:.0f} MB" for mb in one.rss_mb),
        "memory above importing torch": f"{max(one.rss_mb) - torch_mb:.0f} MB (torch: {torch_mb:.0f} MB)",
        "two processes, draining": f"{two.per_second:.0f} a second: {two.per_second / one.per_second:.2f} times",
        "two processes, CPU an article": f"{two.cpu_ms:.2f} ms, {two.parent_cpu_ms:.2f} ms of it in the parent",
        "two processes, memory": f"{max(two.rss_mb):.0f} MB in all",
    }


def main(corpus: Path, articles: int = 200_000, latency_seconds: float = 60, method: str = DEFAULT_METHOD) -> None:
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(read_articles(corpus, 2000), articles, latency_seconds, method, Path(folder))
    for name, figure in figures.items():
        print(f"{name:<40}{figure}")


if __name__ == "__main__":
    typer.run(main)

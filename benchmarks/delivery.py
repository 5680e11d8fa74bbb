"""What exactly-once delivery costs: a worker's rate and latency with transactions and without, in one run.

python -m benchmarks.delivery CORPUS          (Linux)
"""

import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import typer

from benchmarks.library import as_event, read_articles
from benchmarks.worker import PARTITIONS, drain, latency
from deploy.kafka.broker import Broker
from summarizers import Article
from summarizers.options import DEFAULT_METHOD
from tests.stream.rig import Rig

DELIVERIES = ("exactly-once", "at-least-once")
A_MILLION_A_DAY = 1e6 / 86_400


def rates(rig: Rig, corpus: Sequence[Article], articles: int, method: str) -> dict[str, list[float]]:
    """Each drains the same backlog twice, in an order that evens out a drift of the machine's speed."""
    rig.send((str(n), as_event(corpus[n % len(corpus)], id=n)) for n in range(articles))
    found: dict[str, list[float]] = {delivery: [] for delivery in DELIVERIES}
    for delivery in (*DELIVERIES, *reversed(DELIVERIES)):
        run = drain(rig, articles, method, 1, partial(time.sleep, 0.1), delivery=delivery)
        found[delivery].append(run.per_second)
    return found


def main(corpus: Path, articles: int = 20_000, latency_seconds: float = 60, method: str = DEFAULT_METHOD) -> None:
    some = read_articles(corpus, 2000)
    with tempfile.TemporaryDirectory() as name, Broker(folder := Path(name)) as broker:
        with closing(Rig(broker.address, folder).create_topics(PARTITIONS)) as rig:
            per_second = rates(rig, some, articles, method)
        for delivery in DELIVERIES:
            with closing(Rig(broker.address, folder).create_topics(PARTITIONS)) as rig:
                rig.start("worker", method=method, delivery=delivery).wait_for("partitions_assigned")
                at_low_rate = latency(rig, some, A_MILLION_A_DAY, latency_seconds)
            draining = " and ".join(f"{rate:.0f}" for rate in per_second[delivery])
            print(f"{delivery:<16}drains {draining} a second; at 12 a second {at_low_rate}")
    print(f"exactly-once drains at {np.divide(*(np.mean(per_second[name]) for name in DELIVERIES)):.0%} of the other")


if __name__ == "__main__":
    typer.run(main)

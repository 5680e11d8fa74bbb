"""Two workers on Apache Kafka, killed again and again, and the broker restarted: is every article still captioned?

python -m benchmarks.chaos CORPUS
"""

import random
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import typer

from benchmarks.library import as_event, read_articles
from deploy.kafka.broker import Broker
from summarizers import Article
from summarizers.options import DEFAULT_METHOD
from tests.stream.rig import Process, Rig, wait_for

REVISIONS = 10
PARTITIONS = 6


def _load(rig: Rig, corpus: Sequence[Article], numbers: range) -> None:
    """Neighbours are revisions of one article, so a batch that is repeated or late would show in their order."""
    keys = {number: f"k{number // REVISIONS}" for number in numbers}
    rig.send((key, as_event(corpus[number % len(corpus)], id=key, revision=number)) for number, key in keys.items())


def _wait_until_sharing(workers: Sequence[Process]) -> None:
    def holds_a_share(worker: Process) -> bool:
        worker.check()
        return 0 < len(worker.partitions() or ()) < PARTITIONS

    wait_for(lambda: all(map(holds_a_share, workers)), "both workers to hold partitions")


def measure(corpus: Sequence[Article], articles: int, kills: int, method: str, folder: Path) -> dict[str, int]:
    """Each fault strikes a worker or the broker in the middle of a fresh share of the articles."""
    chance, started = random.Random(0), time.monotonic()
    faults = ["kill"] * kills
    faults.insert(kills // 2, "restart")
    with Broker(folder) as broker, closing(Rig(broker.address, folder).create_topics(PARTITIONS)) as rig:
        workers = [rig.start("worker", method=method) for _ in range(2)]
        for turn, fault in enumerate(faults):
            _wait_until_sharing(workers)
            victim = chance.randrange(len(workers))
            before = workers[victim].finished()
            _load(rig, corpus, range(articles * turn // len(faults), articles * (turn + 1) // len(faults)))
            workers[victim].wait_until_finished(before + 1)
            time.sleep(chance.uniform(0, 0.5))
            if fault == "kill":
                workers[victim].kill()
                workers[victim] = rig.start("worker", method=method)
            else:
                broker.stop()
                broker.start()
        rig.drain(*workers)
        counts = {"articles": sum(rig.ends(rig.articles).values()), "kills": kills, "broker_restarts": 1}
        counts |= rig.audit()._asdict() | {"dead_letters": len(rig.read(rig.dead_letters))}
    return counts | {"seconds": round(time.monotonic() - started)}


def main(corpus: Path, articles: int = 50_000, kills: int = 20, method: str = DEFAULT_METHOD) -> None:
    with tempfile.TemporaryDirectory() as folder:
        counts = measure(read_articles(corpus, articles), articles, kills, method, Path(folder))
    for name, count in counts.items():
        print(f"{name.replace('_', ' '):<16}{count:>8}")
    raise typer.Exit(int(any(counts[name] for name in ("lost", "out_of_order", "changed_repeats", "unexpected"))))


if __name__ == "__main__":
    typer.run(main)

"""Three workers on three brokers, struck by one fault after another: does a reader get every caption exactly once?

python -m benchmarks.chaos CORPUS
"""

import random
import signal
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer
from confluent_kafka import KafkaException
from confluent_kafka.admin import AdminClient

from benchmarks.library import as_event, read_articles
from deploy.kafka.broker import Broker, three_brokers
from summarizers import Article
from summarizers.options import DEFAULT_METHOD
from tests.stream.rig import Audit, Process, Rig, wait_for

WORKERS = 3
PARTITIONS = 6
REVISIONS = 10
DELETE_EVERY = 4
"""One key in so many is deleted, just after the fault has struck."""


class Chaos:
    """Each fault strikes in the middle of a fresh share of the articles, and lasts until the others have done it."""

    def __init__(self, rig: Rig, brokers: Sequence[Broker], settings: Mapping[str, str]) -> None:
        self._rig, self._brokers, self._settings = rig, brokers, settings
        self._chance = random.Random(0)
        self._all_started: list[Process] = []
        self._workers = [self._start_worker() for _ in range(WORKERS)]
        self._keys: list[str] = []
        self.deletions = 0

    def _start_worker(self) -> Process:
        self._all_started.append(self._rig.start("worker", **self._settings))
        return self._all_started[-1]

    def times_logged(self, event: str) -> int:
        return sum(len(worker.logged(event)) for worker in self._all_started)

    def strike(self, fault: "Fault", corpus: Sequence[Article], numbers: range) -> float:
        """Returns the seconds that it took to catch up."""
        wait_for(self._all_workers_share, "every worker to hold partitions")
        if fault in (Chaos.kill_broker, Chaos.silence_broker):  # Three nodes can spare only one.
            wait_for(lambda: self._replicas_in_sync(self._brokers) == {3}, "the cluster to be whole")
        self._chance.shuffle(self._workers)
        before = self._workers[0].finished()
        # Neighbours are revisions of one article, so a batch that is repeated or late would show in their order.
        keys = {number: f"k{number // REVISIONS}" for number in numbers}
        self._keys = list(dict.fromkeys(keys.values()))
        self._rig.send((key, as_event(corpus[n % len(corpus)], id=key, revision=n)) for n, key in keys.items())
        self._workers[0].wait_until_finished(before + 1)
        time.sleep(self._chance.uniform(0, 0.5))
        return fault(self)

    def _all_workers_share(self) -> bool:
        return all(len(worker.check() or worker.partitions() or ()) == PARTITIONS / WORKERS for worker in self._workers)

    def _delete_some_and_catch_up(self) -> float:
        started, deleted = time.monotonic(), self._keys[::DELETE_EVERY]
        self._rig.send((key, None) for key in deleted)
        self.deletions += len(deleted)
        self._rig.drain(*self._workers)
        return time.monotonic() - started

    def kill_worker(self) -> float:
        self._workers[0].kill()
        self._workers[0] = self._start_worker()
        return self._delete_some_and_catch_up()

    def freeze_worker(self) -> float:
        """It wakes with work in hand that the others have done, or whose articles are deleted by now."""
        frozen = self._workers[0]
        frozen.popen.send_signal(signal.SIGSTOP)
        assignments = len(frozen.logged("partitions_assigned"))
        seconds = self._delete_some_and_catch_up()
        frozen.popen.send_signal(signal.SIGCONT)
        wait_for(lambda: frozen.check() or len(frozen.logged("partitions_assigned")) > assignments, "it to join again")
        return seconds

    def replace_worker(self) -> float:
        """Two rebalances, as in a rolling upgrade."""
        leaving, self._workers[0] = self._workers[0], self._start_worker()
        leaving.popen.terminate()
        seconds = self._delete_some_and_catch_up()
        assert leaving.wait() == 0, leaving.stderr[-3000:]
        return seconds

    def kill_broker(self) -> float:
        broker = self._chance.choice(self._brokers)
        broker.kill()
        seconds = self._go_on_without(broker)
        broker.launch()
        return seconds

    def silence_broker(self) -> float:
        """Its connections stay open, and nothing answers on them."""
        broker = self._chance.choice(self._brokers)
        broker.process.send_signal(signal.SIGSTOP)
        seconds = self._go_on_without(broker)
        broker.process.send_signal(signal.SIGCONT)
        return seconds

    def _go_on_without(self, broker: Broker) -> float:
        """Counts from when the cluster has replaced the broker: until then it confirms no write."""
        others = [other for other in self._brokers if other is not broker]
        wait_for(lambda: self._replicas_in_sync(others) == {2}, "the cluster to replace the broker")
        self._rig.connect(",".join(other.address for other in others))
        return self._delete_some_and_catch_up()

    def _replicas_in_sync(self, brokers: Sequence[Broker]) -> set[int]:
        admin = AdminClient({"bootstrap.servers": ",".join(broker.address for broker in brokers), "log_level": 0})
        with suppress(KafkaException):
            topics = admin.list_topics(timeout=1).topics.values()
            return {len(partition.isrs) for topic in topics for partition in topic.partitions.values()}
        return set()

    def finish(self) -> None:
        """Whatever a worker still holds has its chance to do harm before the audit."""
        wait_for(self._all_workers_share, "every worker to hold partitions")
        for worker in self._workers:
            assert worker.stop() == 0, worker.stderr[-3000:]


Fault = Callable[[Chaos], float]
MIX: list[Fault] = [
    *[Chaos.kill_worker] * 6,
    *[Chaos.freeze_worker] * 5,
    *[Chaos.replace_worker] * 5,
    *[Chaos.kill_broker] * 3,
    Chaos.silence_broker,
]


def measure(
    corpus: Sequence[Article], articles: int, faults: int, settings: Mapping[str, str], folder: Path
) -> tuple[dict[str, int], dict[str, list[float]]]:
    """The counts, and for each kind of fault the seconds until the workers had caught up. `settings` are theirs."""
    order = random.Random(0).sample(MIX * -(-faults // len(MIX)), faults)
    seconds = defaultdict(list)
    with three_brokers(folder) as brokers:
        address = ",".join(broker.address for broker in brokers)
        with closing(Rig(address, folder).create_topics(PARTITIONS)) as rig:
            chaos = Chaos(rig, brokers, settings)
            for turn, fault in enumerate(order):
                share = range(articles * turn // faults, articles * (turn + 1) // faults)
                seconds[fault.__name__].append(took := chaos.strike(fault, corpus, share))
                typer.echo(f"{turn + 1}/{faults} {fault.__name__}: caught up after {took:.1f} s", err=True)
            chaos.finish()
            counts = {
                "articles": sum(rig.ends(rig.articles).values()) - chaos.deletions,
                "deletions": chaos.deletions,
                "commits_refused": chaos.times_logged("commit_refused"),
                "commits_retried": chaos.times_logged("commit_retried"),
            }
            return counts | rig.audit()._asdict() | {"dead_letters": len(rig.read(rig.dead_letters))}, seconds


def main(
    corpus: Path,
    articles: int = 200_000,
    faults: int = 100,
    method: str = DEFAULT_METHOD,
    delivery: Annotated[str, typer.Option(help="With at-least-once, repeats are no failure.")] = "exactly-once",
    keep: Annotated[Path | None, typer.Option(help="A new folder in which the logs and the data stay.")] = None,
) -> None:
    started, settings = time.monotonic(), {"method": method, "delivery": delivery}
    with tempfile.TemporaryDirectory() as temporary:
        counts, seconds = measure(read_articles(corpus, articles), articles, faults, settings, keep or Path(temporary))
    for name, count in (counts | {"seconds": round(time.monotonic() - started)}).items():
        print(f"{name.replace('_', ' '):<18}{count:>8}")
    for name, times in sorted(seconds.items()):
        caught_up = f"caught up after {statistics.median(times):.0f} s, at most {max(times):.0f} s"
        print(f"{name.replace('_', ' '):<18}{len(times):>8} times; {caught_up}")
    harms = {*Audit._fields, "dead_letters"} - ({"repeats"} if delivery == "at-least-once" else set())
    raise typer.Exit(int(any(counts[name] for name in harms)))


if __name__ == "__main__":
    typer.run(main)

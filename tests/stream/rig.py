"""Real `standfirst` processes on topics of their own, and an audit of what they published. Benchmarks use it too."""

import os
import subprocess
import sys
import time
import uuid
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import orjson
from confluent_kafka import OFFSET_END, Consumer, KafkaError, Producer, TopicPartition
from confluent_kafka.admin import AdminClient, AlterConfigOpType, ConfigEntry, ConfigResource, NewTopic

from stream.kafka.asking import ask

ROOT = Path(__file__).parents[2]
PATIENCE_S = 180


def wait_for(condition, what, timeout_s=PATIENCE_S):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return value


def article(number, **fields):
    body = f"Bridge number {number} opens to traffic on Monday. The work took two years. It stayed within budget."
    return {"id": f"a{number}", "language": "en", "body": body} | fields


def proc_bytes(pid, field="VmRSS"):
    [line] = [line for line in Path(f"/proc/{pid}/status").read_text().splitlines() if line.startswith(field)]
    return int(line.split()[1]) * 1024


class Process:
    def __init__(self, command, environment, stem, source=ROOT):
        self._stdout, self._stderr = stem.with_suffix(".out"), stem.with_suffix(".log")
        self._lines, self._read_to = [], 0
        with self._stdout.open("wb") as stdout, self._stderr.open("wb") as stderr:
            self.popen = subprocess.Popen(command, env=environment, cwd=source, stdout=stdout, stderr=stderr)

    @property
    def stdout(self):
        return self._stdout.read_text("utf-8")

    @property
    def stderr(self):
        return self._stderr.read_text("utf-8")

    def logged(self, event=None):
        """The log's lines. One that is not JSON fails whichever test reads it."""
        with self._stderr.open("rb") as log:
            log.seek(self._read_to)
            new = log.read()
        new = new[: new.rfind(b"\n") + 1]
        assert all(line.startswith(b"{") for line in new.splitlines()), new.decode()
        self._read_to += len(new)
        self._lines += map(orjson.loads, new.splitlines())
        return [line for line in self._lines if event in (None, line["event"])]

    def finished(self):
        """How many records it has reported as confirmed."""
        return sum(line["records"] for line in self.logged("batch"))

    def partitions(self):
        """Those it holds now; None during a rebalance."""
        changes = [line for line in self.logged() if line["event"].startswith("partitions_")]
        return changes[-1]["partitions"] if changes and changes[-1]["event"] == "partitions_assigned" else None

    def children(self):
        """The ids of its preparation processes. Like `proc_bytes`, for Linux only."""
        threads = Path(f"/proc/{self.popen.pid}/task").iterdir()
        pids = [int(pid) for thread in threads for pid in (thread / "children").read_text().split()]
        return [pid for pid in pids if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()]

    def check(self):
        assert self.popen.poll() is None, f"ended with status {self.popen.returncode}:\n{self.stderr[-3000:]}"

    def wait_for(self, event):
        return wait_for(lambda: self.logged(event) or self.check(), f"the log event '{event}'")[0]

    def wait_until_finished(self, records):
        wait_for(lambda: self.finished() >= records or self.check(), f"{records} records to be confirmed")

    def wait(self):
        return self.popen.wait(PATIENCE_S)

    def stop(self):
        self.popen.terminate()
        return self.wait()

    def kill(self):
        self.popen.kill()
        self.wait()


class Audit(NamedTuple):
    """Counts over both output topics. All but `repeats` must be 0."""

    lost: int
    out_of_order: int
    changed_repeats: int
    unexpected: int
    deleted_but_back: int
    repeats: int

    @property
    def faults(self):
        return {name: count for name, count in self._asdict().items() if count and name != "repeats"}


class Rig:
    def __init__(self, address, folder):
        self.address, self.folder = address, folder
        self.group = f"t{uuid.uuid4().hex[:8]}"
        self.articles, self.captions, self.highlights, self.dead_letters = self.topics = [
            f"{self.group}-{name}" for name in ("articles", "captions", "highlights", "dead")
        ]
        self._processes = []
        self.connect(address)

    def connect(self, address):
        """Gives the rig new clients. Its old ones would wait a minute for a broker that has gone silent."""
        self.client = {"bootstrap.servers": address, "log_level": 0, "reconnect.backoff.max.ms": 500}
        self.admin = AdminClient(self.client)
        self._producer = self.producer()
        # By default it would remember for minutes that a partition had no leader.
        self._asker = Consumer(self.client | {"group.id": self.group, "metadata.max.age.ms": 1000})

    def producer(self, **options):
        ours = {"enable.idempotence": True, "partitioner": "murmur2_random", "message.max.bytes": 10**7}
        return Producer(self.client | ours | {key.replace("_", "."): value for key, value in options.items()})

    def create_topics(self, partitions=4):
        for created in self.admin.create_topics([NewTopic(topic, partitions) for topic in self.topics]).values():
            created.result()
        wait_for(lambda: {*self.topics} <= {*self.admin.list_topics(timeout=PATIENCE_S).topics}, "the topics")
        return self

    def configure(self, topic, settings):
        entries = [ConfigEntry(k, str(v), incremental_operation=AlterConfigOpType.SET) for k, v in settings.items()]
        resource = ConfigResource("topic", topic, incremental_configs=entries)
        self.admin.incremental_alter_configs([resource])[resource].result()

        def applied():
            found = self.admin.describe_configs([resource])[resource].result()
            return all(found[key].value == str(value) for key, value in settings.items())

        wait_for(applied, "the topic's settings")

    def start(self, command, *arguments, module="stream", source=ROOT, **variables):
        """`source` is the folder of the code to run. Other keyword arguments become `STANDFIRST_*` variables."""
        names = ("article_topic", "caption_topic", "highlight_topic", "dead_letter_topic")
        settings = dict(zip(names, self.topics, strict=True)) | {"brokers": self.address, "group": self.group}
        settings |= {"method": "lead", "device": "cpu", "http_port": 0, "session_timeout_s": 6} | variables
        environment = {name: value for name, value in os.environ.items() if not name.startswith("STANDFIRST_")}
        environment |= {f"STANDFIRST_{name.upper()}": str(value) for name, value in settings.items()}
        stem = self.folder / f"{self.group}-{len(self._processes)}-{command}"
        self._processes.append(
            Process([sys.executable, "-m", module, command, *map(str, arguments)], environment, stem, source)
        )
        return self._processes[-1]

    def run(self, command, *arguments, **variables):
        process = self.start(command, *arguments, **variables)
        process.wait()
        return process

    def send(self, events, **options):
        """Each is an article, keyed by its id, or a pair of a key and a value."""
        errors = []
        for number, event in enumerate(events):
            key, value = event if isinstance(event, tuple) else (str(event["id"]), event)
            value = orjson.dumps(value) if isinstance(value, dict) else value
            self._producer.produce(
                self.articles, value, key, on_delivery=lambda e, _: e and errors.append(e), **options
            )
            if number % 2000 == 1999:
                self._producer.flush(PATIENCE_S)
        assert not self._producer.flush(PATIENCE_S)
        assert not errors

    def _partitions(self, topic, offset=0):
        found = self.admin.list_topics(topic, timeout=PATIENCE_S).topics[topic].partitions
        return [TopicPartition(topic, partition, offset) for partition in found]

    def ends(self, topic):
        found = ask("find ends", lambda: self._asker.offsets_for_times(self._partitions(topic, OFFSET_END), PATIENCE_S))
        return {entry.partition: entry.offset for entry in found}

    def committed(self):
        found = ask("find commits", lambda: self._asker.committed(self._partitions(self.articles), PATIENCE_S))
        return {entry.partition: max(entry.offset, 0) for entry in found}

    def drain(self, *workers, timeout_s=PATIENCE_S):
        """Waits until the group has committed the end of every partition."""

        def drained():
            for worker in workers:
                worker.check()
            return self.committed() == self.ends(self.articles)

        wait_for(drained, "the commits to reach the end", timeout_s)

    def stream(self, topic):
        """The committed records that a topic holds now."""
        unread = {partition for partition, end in self.ends(topic).items() if end}
        options = {"group.id": "audit", "enable.auto.commit": False, "enable.partition.eof": True}
        options |= {"auto.offset.reset": "earliest", "fetch.wait.max.ms": 20, "fetch.queue.backoff.ms": 10}
        with closing(Consumer(self.client | options)) as consumer:
            consumer.assign([TopicPartition(topic, partition, 0) for partition in unread])
            while unread:
                message = consumer.poll(PATIENCE_S)
                assert message is not None, f"gave up reading {topic}"
                if not message.error():
                    yield message
                elif message.error().code() == KafkaError._PARTITION_EOF:
                    unread.discard(message.partition())

    def read(self, topic):
        return list(self.stream(topic))

    def events(self, topic):
        return [orjson.loads(message.value()) for message in self.stream(topic) if message.value()]

    def latest(self, topic):
        """What a consumer that applies events as they come is left with: for each key an event, or None."""
        return {m.key().decode(): m.value() and orjson.loads(m.value()) for m in self.stream(topic)}

    def audit(self):
        """Compares both outputs with the input, whose records must be articles or tombstones with keys."""
        expected, is_deleted = defaultdict(list), {}
        for message in self.stream(self.articles):
            expected[message.key()].append((message.partition(), message.offset()))
            is_deleted[message.key()] = message.value() is None
        counts = [_compare(expected, is_deleted, self.stream(topic)) for topic in (self.captions, self.highlights)]
        return Audit(*map(sum, zip(*counts, strict=True)))

    def close(self):
        for process in self._processes:
            process.kill()
        self._asker.close()


def _source_and_id(message):
    if message.value() is None:
        headers = dict(message.headers())
        return tuple(int(headers[f"standfirst-source-{name}"]) for name in ("partition", "offset")), None
    event = orjson.loads(message.value())
    return (event["source"]["partition"], event["source"]["offset"]), event["event_id"]


def _compare(expected, is_deleted, messages):
    first_ids, last_ids, changed, repeats = defaultdict(dict), {}, 0, 0
    for message in messages:
        seen, (source, event_id) = first_ids[message.key()], _source_and_id(message)
        last_ids[message.key()] = event_id
        repeats += source in seen
        changed += seen.setdefault(source, event_id) != event_id
    lost = sum(len({*sources} - first_ids[key].keys()) for key, sources in expected.items())
    out_of_order = sum(list(seen) != sorted(seen) for seen in first_ids.values())
    unexpected = sum(len(seen.keys() - {*expected.get(key, ())}) for key, seen in first_ids.items())
    back = sum(bool(event_id and is_deleted.get(key)) for key, event_id in last_ids.items())
    return Audit(lost, out_of_order, changed, unexpected, back, repeats)

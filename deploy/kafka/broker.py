"""Runs Apache Kafka on loopback, for development, tests and benchmarks. Needs Java 17+ and Maven.

python deploy/kafka/broker.py [--port 9092] [--data FOLDER]
"""

import argparse
import base64
import contextlib
import functools
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Self

from confluent_kafka import KafkaException
from confluent_kafka.admin import AdminClient
from filelock import FileLock

POM = Path(__file__).with_name("pom.xml")
LIBS = POM.parent / "target" / "libs"
RESOLVED = LIBS / "resolved-from.xml"
START_TIMEOUT_S = 180

SINGLE_NODE = {
    "process.roles": "broker,controller",
    "node.id": "1",
    "controller.listener.names": "CONTROLLER",
    "inter.broker.listener.name": "PLAINTEXT",
    "auto.create.topics.enable": "false",
    "group.initial.rebalance.delay.ms": "0",
    "offsets.topic.num.partitions": "1",
    "offsets.topic.replication.factor": "1",
    "transaction.state.log.num.partitions": "1",
    "transaction.state.log.replication.factor": "1",
    "transaction.state.log.min.isr": "1",
    "share.coordinator.state.topic.replication.factor": "1",
    "share.coordinator.state.topic.min.isr": "1",
    "log.cleaner.dedupe.buffer.size": "16000000",
}
REPLICATED = {
    "default.replication.factor": "3",
    "min.insync.replicas": "2",
    "offsets.topic.replication.factor": "3",
    "transaction.state.log.num.partitions": "3",
    "transaction.state.log.replication.factor": "3",
    "transaction.state.log.min.isr": "2",
    "leader.imbalance.check.interval.seconds": "10",  # So that a node that is back soon leads again.
}


class BrokerError(RuntimeError):
    """The broker could not be fetched or started."""


def _has_java_17() -> bool:
    """Asked, not only looked for: macOS has a `java` that merely offers to install one."""
    if not shutil.which("java"):
        return False
    version = re.search(r'version "(\d+)', subprocess.run(["java", "-version"], capture_output=True, text=True).stderr)
    return bool(version and int(version[1]) >= 17)


@functools.cache
def unavailable() -> str | None:
    """Why Apache Kafka cannot run here, if it cannot."""
    missing = [name for name, found in (("Java 17+", _has_java_17()), ("Maven", shutil.which("mvn"))) if not found]
    return f"Apache Kafka needs {' and '.join(missing)} on the PATH" if missing else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def new_cluster_id() -> str:
    return base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")


def java(main_class: str, *arguments: str) -> list[str]:
    """The command line for one of Kafka's programs. The first call has Maven fetch the jars."""
    if reason := unavailable():
        raise BrokerError(reason)
    with FileLock(LIBS.with_suffix(".lock")):  # Tests run in several processes, and one fetches for all.
        if not RESOLVED.exists() or RESOLVED.read_bytes() != POM.read_bytes():
            _fetch_jars()
    small = ["-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn"]
    return ["java", *small, "-cp", str(LIBS / "*"), main_class, *arguments]


def _fetch_jars() -> None:
    print("Fetching Apache Kafka with Maven ...", file=sys.stderr)
    shutil.rmtree(LIBS, ignore_errors=True)
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"
    _run(["mvn", "--quiet", "--batch-mode", "--file", str(POM), goal, f"-DoutputDirectory={LIBS.resolve()}"])
    shutil.copyfile(POM, RESOLVED)


def _run(command: list[str]) -> None:
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        raise BrokerError(f"{command[0]} failed:\n{result.stdout}{result.stderr}")


class Broker:
    """One KRaft node that keeps its data in `folder`.

    `listeners` maps the names of further listeners to their security protocols; `ports` tells where they are.
    `properties` may name those ports as `{NAME}`.
    """

    def __init__(
        self,
        folder: Path,
        port: int | None = None,
        listeners: Mapping[str, str] | None = None,
        properties: Mapping[str, str] | None = None,
    ) -> None:
        protocols = {"PLAINTEXT": "PLAINTEXT", "CONTROLLER": "PLAINTEXT", **(listeners or {})}
        self.ports = {name: free_port() for name in protocols} | {"PLAINTEXT": port or free_port()}
        self.address = f"127.0.0.1:{self.ports['PLAINTEXT']}"
        self.log = folder / "broker.log"
        self.data, self._config = folder.resolve() / "data", folder / "server.properties"
        self.properties = {
            **SINGLE_NODE,
            "log.dirs": self.data.as_posix(),
            "listeners": ",".join(f"{name}://127.0.0.1:{number}" for name, number in self.ports.items()),
            "listener.security.protocol.map": ",".join(f"{name}:{kind}" for name, kind in protocols.items()),
            "controller.quorum.voters": f"1@127.0.0.1:{self.ports['CONTROLLER']}",
            **{key: value.format(**self.ports) for key, value in (properties or {}).items()},
        }

    def start(self) -> None:
        """Returns once the broker serves clients."""
        self.launch()
        self.wait_until_serving()

    def launch(self, cluster_id: str | None = None) -> None:
        """Starts the process. A node that has no data yet joins the cluster with this id, or else a new one."""
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", self.ports["PLAINTEXT"])) == 0:
                raise BrokerError(f"{self.address} is in use")
        self._config.parent.mkdir(parents=True, exist_ok=True)
        self._config.write_text("".join(f"{key}={value}\n" for key, value in self.properties.items()))
        if not (self.data / "meta.properties").exists():
            cluster = cluster_id or new_cluster_id()
            _run(java("kafka.tools.StorageTool", "format", f"--cluster-id={cluster}", f"--config={self._config}"))
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(java("kafka.Kafka", str(self._config)), stdout=log, stderr=log)

    def wait_until_serving(self) -> None:
        try:
            self._ask_until_serving()
        except BaseException:
            self.stop()
            raise

    def _ask_until_serving(self) -> None:
        admin = AdminClient({"bootstrap.servers": self.address, "log_level": 0, "reconnect.backoff.max.ms": 500})
        deadline = time.monotonic() + START_TIMEOUT_S
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(KafkaException):
                if admin.list_topics(timeout=1).brokers:
                    return
        raise BrokerError(f"Apache Kafka did not start:\n{self.log.read_text(errors='replace')[-3000:]}")

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(60)
        except subprocess.TimeoutExpired:
            self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


@contextlib.contextmanager
def three_brokers(folder: Path) -> Iterator[list[Broker]]:
    """A cluster that goes on without any one of its nodes. Their ids are their places in the list."""
    brokers = [Broker(folder / f"node-{node}", properties=REPLICATED | {"node.id": str(node)}) for node in range(3)]
    voters = ",".join(f"{node}@127.0.0.1:{broker.ports['CONTROLLER']}" for node, broker in enumerate(brokers))
    cluster_id = new_cluster_id()
    with contextlib.ExitStack() as running:
        for broker in brokers:
            broker.properties["controller.quorum.voters"] = voters
            broker.launch(cluster_id)
            running.callback(broker.kill)  # An orderly stop would wait for the nodes that have gone before.
        for broker in brokers:
            broker.wait_until_serving()
        yield brokers


def main() -> None:
    parser = argparse.ArgumentParser(description="Runs Apache Kafka on loopback until Ctrl-C.")
    parser.add_argument("--port", type=int, default=9092)
    parser.add_argument("--data", type=Path, help="keep the topics in this folder; default: forget them at the end")
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with (
            contextlib.suppress(KeyboardInterrupt),
            tempfile.TemporaryDirectory(prefix="standfirst-kafka-") as temporary,
            Broker(arguments.data or Path(temporary), arguments.port) as broker,
        ):
            print(f"Apache Kafka is ready on {broker.address}; its log is {broker.log}. Ctrl-C stops it.", flush=True)
            broker.process.wait()
            raise BrokerError(f"Apache Kafka ended:\n{broker.log.read_text(errors='replace')[-3000:]}")
    except BrokerError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

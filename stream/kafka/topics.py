"""First contact with the cluster: is it there, does it let us in, do the topics exist, and what do they take?"""

import contextlib
import time
from collections.abc import Iterable

from confluent_kafka import KafkaError, KafkaException, TopicCollection
from confluent_kafka.admin import ClusterMetadata, ConfigResource, NewTopic  # type: ignore[attr-defined]

from stream.errors import ServiceError
from stream.kafka.cluster import new_admin
from stream.kafka.refusals import reason
from stream.monitoring.logs import log
from stream.settings import ClusterSettings

_HOPELESS = (KafkaError._AUTHENTICATION, KafkaError._SSL)
_SILENCE = (KafkaError._TIMED_OUT, KafkaError._TRANSPORT)
_SUMMARIES = (KafkaError._ALL_BROKERS_DOWN,)


class Topics:
    """Raises ServiceError, with one line that names the cause, wherever the cluster refuses or stays silent."""

    def __init__(self, settings: ClusterSettings) -> None:
        self._settings, self._timeout = settings, settings.connect_timeout_s
        self._errors: list[KafkaError] = []
        patience_ms = min(max(round(self._timeout * 1000), 60_000), 300_000)  # Creating a topic can take a while.
        self._admin = new_admin(settings, {"error_cb": self._errors.append, "socket.timeout.ms": patience_ms})
        self._cluster = self._connect()
        self.is_full_kafka = self._cluster.controller_id in self._cluster.brokers
        """False for librdkafka's embedded broker: it has no controller to ask, and only pretends to transact."""
        if self.is_full_kafka:
            self._reach_a_broker()

    def _connect(self) -> ClusterMetadata:
        started = time.monotonic()
        while (waited := time.monotonic() - started) < self._timeout:
            # Short tries at first notice a refusal early; longer ones give a distant or large cluster its time.
            with contextlib.suppress(KafkaException):
                return self._admin.list_topics(timeout=min(1 + waited, self._timeout - waited))
            self._admin.poll(0.05)
            if any(error.code() in _HOPELESS for error in self._errors):
                break
        raise ServiceError(f"cannot connect to Kafka at {self._settings.brokers}: {self._cause()}")

    def _reach_a_broker(self) -> None:
        """The first address only tells where the brokers are, and a container's may be of no use outside it."""
        resource = ConfigResource("topic", self._settings.article_topic)
        try:
            self._admin.describe_configs([resource], request_timeout=self._timeout)[resource].result()
        except KafkaException as error:
            if error.args[0].code() in _SILENCE:  # A refusal is an answer.
                self._admin.poll(0)
                broker = self._cluster.brokers[self._cluster.controller_id]
                advice = f"it advertises {broker.host}:{broker.port}, which does not answer ({self._cause()})"
                raise ServiceError(f"cannot connect to Kafka at {self._settings.brokers}: {advice}") from error

    def _cause(self) -> str:
        """The client's latest error that says something: a refused login before any other."""
        refusals = [error for error in self._errors if error.code() in _HOPELESS]
        causes = refusals or [error for error in self._errors if error.code() not in _SUMMARIES]
        return str(causes[-1].str()) if causes else f"no answer in {self._timeout:g} s"

    def exists(self, topic: str) -> bool:
        return topic in self._cluster.topics

    def partitions(self, topic: str) -> list[int]:
        """Of a topic that has to exist."""
        if topic not in self._cluster.topics:
            raise ServiceError(f"topic '{topic}' does not exist, or this user may not see it")
        return sorted(self._cluster.topics[topic].partitions)

    def ensure(self, topics: Iterable[str]) -> None:
        """Creates those that are missing, if the settings allow it. A user without that right needs none here."""
        for topic in topics:
            if topic not in self._cluster.topics and self._settings.create_topics:
                self._create(NewTopic(topic, self._settings.topic_partitions, -1))
            self.partitions(topic)

    def ensure_compacted(self, topic: str) -> None:
        """As `ensure`, for a topic with one partition that keeps each key's last record for ever."""
        if topic not in self._cluster.topics and self._settings.create_topics:
            self._create(NewTopic(topic, 1, -1, config={"cleanup.policy": "compact"}))

    def require_compacted(self, topic: str) -> None:
        """A user who may not read the topic's settings is trusted to have made it so."""
        self.partitions(topic)
        policy = self._read_setting("cleanup.policy", [topic]).get(topic, "compact")
        if policy != "compact":
            raise ServiceError(
                f"topic '{topic}' would lose old records: set its cleanup.policy to compact, not {policy}"
            )

    def identity(self, topic: str) -> str:
        """Differs for a topic that was deleted and made again, where the broker can tell."""
        if not self.is_full_kafka:
            return topic
        try:
            answers = self._admin.describe_topics(TopicCollection([topic]), request_timeout=self._timeout)
            return str(answers[topic].result().topic_id)
        except KafkaException as error:
            raise ServiceError(f"cannot describe topic '{topic}': {reason(error)}") from error

    def _create(self, new: NewTopic) -> None:
        topic: str = new.topic
        try:
            if self.is_full_kafka:
                self._admin.create_topics([new], request_timeout=self._timeout)[topic].result()
            else:
                asker = new_admin(self._settings, {"allow.auto.create.topics": True})
                asker.list_topics(topic, timeout=self._timeout)
            log.info("topic_created", topic=topic)
        except KafkaException as error:
            if error.args[0].code() != KafkaError.TOPIC_ALREADY_EXISTS:
                raise ServiceError(f"topic '{topic}' is missing and cannot be created: {reason(error)}") from error
        deadline = time.monotonic() + self._timeout
        while topic not in self._cluster.topics and time.monotonic() < deadline:
            time.sleep(0.05)
            self._cluster = self._connect()

    def limits(self, topics: Iterable[str]) -> dict[str, int]:
        """Each topic's `max.message.bytes`; the setting, where this user may not read that."""
        limits = dict.fromkeys(topics, self._settings.max_message_bytes)
        return limits | {topic: int(own) for topic, own in self._read_setting("max.message.bytes", limits).items()}

    def _read_setting(self, name: str, topics: Iterable[str]) -> dict[str, str]:
        """Leaves out the topics whose settings this user may not read."""
        values = {}
        if self.is_full_kafka:
            resources = [ConfigResource("topic", topic) for topic in topics]
            for resource, answer in self._admin.describe_configs(resources, request_timeout=self._timeout).items():
                with contextlib.suppress(KafkaException, KeyError):
                    values[resource.name] = answer.result()[name].value
        return values

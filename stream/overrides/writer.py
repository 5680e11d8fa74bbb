"""Puts a decision on the override topic."""

from collections.abc import Iterable
from typing import Any

from confluent_kafka import KafkaException

from stream.errors import ServiceError
from stream.kafka.asking import kafka_errors
from stream.kafka.publisher import new_producer
from stream.kafka.topics import Topics
from stream.overrides.decision import PARTITION, Decision, Stored
from stream.overrides.settings import OverrideSettings
from stream.records import Output

_TIMEOUT_MS = 60_000


def write(settings: OverrideSettings, topics: Topics, key: bytes, decision: Decision, ended: Iterable[Stored]) -> int:
    """Returns the decision's offset, once all replicas have it. Compaction then erases the `ended` decisions."""
    topic = settings.topic
    limits = topics.limits([topic])
    # The tombstones come first, so that they cannot erase what another editor decides just after this.
    tombstones = [Output(topic, old.decision.record_key(key), None) for old in ended]
    producer = new_producer(settings, limits, {"message.timeout.ms": _TIMEOUT_MS})
    answers: list[tuple[Any, Any]] = []
    with kafka_errors(f"store the decision in topic '{topic}'"):
        for output in [*tombstones, _that_fits(decision, key, topic, limits[topic])]:
            producer.produce(topic, output.value, output.key, PARTITION, lambda *answer: answers.append(answer))
        producer.flush()
        if errors := [error for error, _ in answers if error]:
            raise KafkaException(errors[0])
    return max(int(message.offset()) for _, message in answers)


def _that_fits(decision: Decision, key: bytes, topic: str, limit: int) -> Output:
    """The copy of the article only serves the export, so a decision can do without."""
    for version in (decision, decision.model_copy(update={"article": None})):
        output = Output(topic, version.record_key(key), version.model_dump_json().encode())
        if output.fits(limit):
            return output
    raise ServiceError(f"the decision is too large for topic '{topic}', which takes {limit} bytes")

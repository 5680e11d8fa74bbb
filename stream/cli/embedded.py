"""librdkafka's mock cluster: a broker on loopback that speaks Kafka's protocol and needs no Java."""

from collections.abc import Iterator
from contextlib import contextmanager

from confluent_kafka import Producer


@contextmanager
def embedded_broker() -> Iterator[str]:
    """Yields its address. It keeps about 5 MB a partition and silently drops what is older."""
    owner = Producer({"test.mock.num.brokers": 1, "log_level": 0})
    [broker] = owner.list_topics(timeout=30).brokers.values()
    yield f"{broker.host}:{broker.port}"

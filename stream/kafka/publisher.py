"""Publishes with an idempotent producer, and counts a record as sent only once the broker has confirmed it."""

from collections.abc import Iterable, Mapping
from typing import Any

from confluent_kafka import KafkaError, KafkaException, Message

from stream.errors import ServiceError
from stream.kafka.cluster import new_client
from stream.kafka.refusals import explain, reason
from stream.records import Output
from stream.settings import ClusterSettings

_LARGEST_RECORD = 1_000_000_000


def new_producer(settings: ClusterSettings, limits: Mapping[str, int], own: Mapping[str, Any]) -> Any:
    """`limits` holds the largest record that each topic takes."""
    options = {
        "enable.idempotence": True,
        "partitioner": "murmur2_random",  # As the Java client; librdkafka's default differs.
        "linger.ms": 2,
        "retry.backoff.ms": 10,  # A transaction that follows another at once is first told to try again.
        "queue.buffering.max.messages": 0,  # Callers bound what is in flight.
        "message.max.bytes": _LARGEST_RECORD,  # Callers check each record against its topic's limit.
        "batch.size": min(*limits.values(), 1_000_000),  # A topic's limit holds for a whole batch of records too.
    }
    return new_client(settings, "producer", options | dict(own))


class Receipt:
    """Follows the records of one `send`."""

    def __init__(self) -> None:
        self._unconfirmed = 0
        self.failure: KafkaError | None = None

    def expect_one(self) -> None:
        self._unconfirmed += 1

    def on_delivery(self, error: KafkaError | None, message: Message) -> None:
        """Takes the broker's answer about one record."""
        if error is None:
            self._unconfirmed -= 1
        elif self.failure is None:
            self.failure = KafkaError(error.code(), f"topic '{message.topic()}': {error.str()}")

    def confirmed(self) -> bool:
        """Whether the broker has every record. Raises ServiceError if it will never have one of them."""
        if self.failure:
            raise ServiceError(f"the broker did not take a record for {explain(self.failure)}")
        return self._unconfirmed == 0


class Publisher:
    """`limits` holds the largest record that each topic takes. One thread at a time uses a publisher."""

    def __init__(self, settings: ClusterSettings, limits: Mapping[str, int], timeout_s: float) -> None:
        self._producer = new_producer(settings, limits, {"message.timeout.ms": int(timeout_s * 1000)})

    def send(self, outputs: Iterable[Output]) -> Receipt:
        receipt = Receipt()
        for topic, key, value, headers in outputs:
            receipt.expect_one()
            try:
                self._producer.produce(
                    topic, value, key, on_delivery=receipt.on_delivery, headers=list(headers) or None
                )
            except KafkaException as error:
                raise ServiceError(f"cannot publish to topic '{topic}': {reason(error)}") from error
        return receipt

    def wait(self, receipt: Receipt) -> None:
        """Until the broker has every record. Raises ServiceError."""
        try:
            while not receipt.confirmed():
                self._producer.poll(0.5)
        except KafkaException as error:
            raise ServiceError(f"the producer failed: {reason(error)}") from error

    def flush(self, receipt: Receipt) -> None:
        """As `wait`, for a caller that may try again: it raises the KafkaException of the first record that failed."""
        self._producer.flush()
        if receipt.failure:
            raise KafkaException(receipt.failure)

    def drop_unsent(self) -> None:
        self._producer.purge(blocking=False)

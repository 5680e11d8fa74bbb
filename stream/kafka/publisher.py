"""Publishes with an idempotent producer, and counts a record as sent only once the broker has confirmed it."""

from collections.abc import Iterable, Mapping

from confluent_kafka import KafkaError, KafkaException, Message, Producer

from stream.errors import ServiceError
from stream.kafka.cluster import client_config
from stream.kafka.topics import reason
from stream.records import Output
from stream.settings import ClusterSettings
from summarizers.cli.settings import spelled

_LARGEST_RECORD = 1_000_000_000


class Receipt:
    """Follows the records of one `send`."""

    def __init__(self) -> None:
        self._unconfirmed = 0
        self._failure: str | None = None

    def expect_one(self) -> None:
        self._unconfirmed += 1

    def on_delivery(self, error: KafkaError | None, message: Message) -> None:
        """Takes the broker's answer about one record."""
        if error is None:
            self._unconfirmed -= 1
        elif self._failure is None:
            self._failure = f"the broker did not take a record for topic '{message.topic()}': {error.str()}"
            if error.code() == KafkaError.MSG_SIZE_TOO_LARGE:
                self._failure += f"; set {spelled('max_message_bytes')} to the topic's limit"

    def confirmed(self) -> bool:
        """Whether the broker has every record. Raises ServiceError if it will never have one of them."""
        if self._failure:
            raise ServiceError(self._failure)
        return self._unconfirmed == 0


class Publisher:
    """`limits` holds the largest record that each topic takes. One thread at a time uses a publisher."""

    def __init__(self, settings: ClusterSettings, limits: Mapping[str, int], timeout_s: float) -> None:
        self.limits = limits
        self._producer = Producer(
            client_config(settings)
            | {
                "enable.idempotence": True,
                "partitioner": "murmur2_random",  # As the Java client; librdkafka's default differs.
                "linger.ms": 2,
                "message.timeout.ms": int(timeout_s * 1000),
                "queue.buffering.max.messages": 0,  # Callers bound what is in flight.
                "message.max.bytes": _LARGEST_RECORD,  # Callers check each record against its topic's limit.
                # A topic's limit holds for a whole batch of records too.
                "batch.size": min(*limits.values(), 1_000_000),
            }
        )

    def send(self, outputs: Iterable[Output]) -> Receipt:
        receipt = Receipt()
        try:
            for topic, key, value, headers in outputs:
                receipt.expect_one()
                self._producer.produce(
                    topic, value, key, on_delivery=receipt.on_delivery, headers=list(headers) or None
                )
        except KafkaException as error:
            raise ServiceError(f"cannot publish to topic '{topic}': {reason(error)}") from error
        return receipt

    def poll(self, timeout_s: float) -> None:
        """Takes in the broker's answers, waiting this long at most for the first."""
        try:
            self._producer.poll(timeout_s)
        except KafkaException as error:
            raise ServiceError(f"the producer failed: {reason(error)}") from error

    def wait(self, receipt: Receipt) -> None:
        while not receipt.confirmed():
            self.poll(0.5)

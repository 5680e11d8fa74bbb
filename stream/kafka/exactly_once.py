"""Commits a batch's outputs and its positions in one transaction, which the group's generation fences."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import Any

from confluent_kafka import KafkaError, KafkaException

from stream.errors import ServiceError
from stream.kafka.claim import Claim, Positions, stored_positions
from stream.kafka.cluster import ANSWER_S
from stream.kafka.commit import Committer, pause_before_retry
from stream.kafka.publisher import new_producer
from stream.kafka.reader import new_consumer
from stream.kafka.refusals import FOR_GOOD, explain
from stream.records import Output
from stream.settings import ProcessingSettings

TRANSACTION_TIMEOUT_S = 10
"""After so long the broker aborts a transaction. Until then, one that a killed process left open holds up readers."""


class ExactlyOnce(Committer):
    """Raises KafkaException if the cluster or the account has no transactions."""

    delivery = "exactly-once"

    def __init__(self, settings: ProcessingSettings, limits: Mapping[str, int], transactional_id: str) -> None:
        super().__init__(settings, limits)
        self._transactional_id = transactional_id
        self._offset_sender = ThreadPoolExecutor(1, "offsets")
        self._producer = self._new_producer(settings.connect_timeout_s)

    def _attempt(self, outputs: Sequence[Output], positions: Positions, claim: Claim) -> None:
        # 1. Open a transaction.
        self._producer.begin_transaction()
        # 2. Publish. A reader of committed records sees none of this yet.
        for topic, key, value, headers in outputs:
            self._producer.produce(topic, value, key, headers=list(headers) or None)
        # 3. Add the positions. The broker refuses them if the group has moved on since the claim began.
        self._send_offsets(positions, claim)
        # 4. Commit. This waits until all replicas have every output, and fails if one was refused.
        self._producer.commit_transaction(TRANSACTION_TIMEOUT_S)
        # 5. Let the client pass on its log lines.
        self._producer.poll(0)

    def _send_offsets(self, positions: Positions, claim: Claim) -> None:
        """If the coordinator goes away during this call, librdkafka may never return from it, whatever its timeout.

        So another thread makes it. One that hangs is left behind with its producer, which the next producer shuts out.
        """
        send = self._producer.send_offsets_to_transaction
        try:
            self._offset_sender.submit(send, claim.offsets(positions), claim.generation, ANSWER_S).result(ANSWER_S + 1)
        except TimeoutError:
            self._offset_sender = ThreadPoolExecutor(1, "offsets")
            raise KafkaException(KafkaError(KafkaError._TIMED_OUT, "no answer about the offsets")) from None

    def _new_producer(self, timeout_s: float) -> Any:
        """The broker ends whatever an earlier producer with this id has left open, and shuts that producer out."""
        options = {"transactional.id": self._transactional_id, "transaction.timeout.ms": TRANSACTION_TIMEOUT_S * 1000}
        producer = new_producer(self._settings, self.limits, options)
        producer.init_transactions(timeout_s)
        for topic in self.limits:  # Else the first record for each topic waits up to a second for this.
            if error := producer.list_topics(topic, timeout=timeout_s).topics[topic].error:
                raise KafkaException(error)
        return producer

    def _recover(self, positions: Positions, claim: Claim) -> bool:
        """Once the last transaction has ended, the group's positions tell whether it was committed."""
        self._replace_producer()
        if claim.lost:
            return False
        with closing(new_consumer(self._settings, claim.group)) as consumer:
            found = stored_positions(consumer, claim.group, claim.topic, positions)
        if all(found.get(partition) == claim.stored.get(partition) for partition in positions):
            return False  # They have not moved.
        if found != positions:
            claim.lost = True  # Someone else has moved them.
        return found == positions

    def _replace_producer(self) -> None:
        """A new one is the only way out of every state that a failover or a timed-out transaction can leave."""
        self._producer.purge(blocking=False)
        while True:
            try:
                self._producer = self._new_producer(ANSWER_S)
                return
            except KafkaException as exception:
                if (error := exception.args[0]).code() in FOR_GOOD:
                    raise ServiceError(f"cannot go on with transactions: {explain(error)}") from None
                pause_before_retry(error)

    def _give_up(self) -> None:
        with suppress(KafkaException):
            self._producer.abort_transaction(ANSWER_S)

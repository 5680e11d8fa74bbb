"""The commit: a batch's outputs and its positions become final, both or neither where the cluster has transactions."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import Any

from confluent_kafka import KafkaError, KafkaException

from stream.errors import ServiceError
from stream.kafka.claim import Claim, ClaimLostError, Position, Positions, stored_positions
from stream.kafka.cluster import ANSWER_S
from stream.kafka.publisher import Publisher, new_producer
from stream.kafka.reader import new_consumer
from stream.kafka.refusals import CLAIM_IS_OUTDATED, FOR_GOOD, explain
from stream.monitoring.logs import log
from stream.records import Output
from stream.settings import ProcessingSettings

TRANSACTION_TIMEOUT_S = 10
"""After so long the broker aborts a transaction. Until then, one that a killed process left open holds up readers."""
_RETRY_S = 0.2


class Committer(ABC):
    """`limits` holds the largest record that each output topic takes. One thread at a time commits."""

    delivery: str

    def __init__(self, settings: ProcessingSettings, limits: Mapping[str, int]) -> None:
        self._settings, self.limits = settings, limits

    def commit(self, outputs: Sequence[Output], positions: Positions, claim: Claim) -> None:
        """Tries until it is done. Raises ClaimLostError, or ServiceError for a refusal that would only come again."""
        while not claim.lost:
            try:
                self._attempt(outputs, positions, claim)
            except KafkaException as exception:
                error: KafkaError = exception.args[0]
                if error.code() in FOR_GOOD:
                    self._give_up()
                    raise ServiceError(f"the broker did not take a record or an offset: {explain(error)}") from None
                if error.code() in CLAIM_IS_OUTDATED:
                    claim.lost = True
                else:
                    log.warning("commit_retried", error=error.str())
                    time.sleep(_RETRY_S)
                if not self._recover(positions, claim):
                    continue
            claim.stored.update(positions)
            return
        raise ClaimLostError

    @abstractmethod
    def _attempt(self, outputs: Sequence[Output], positions: Positions, claim: Claim) -> None:
        """Raises KafkaException."""

    @abstractmethod
    def _recover(self, positions: Positions, claim: Claim) -> bool:
        """Gets ready for another attempt. True if the last one has worked after all, and only its answer was lost."""

    @abstractmethod
    def _give_up(self) -> None:
        """Leaves nothing of the last attempt behind that others would have to wait for."""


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
        self._replace_producer()
        if claim.lost:
            return False
        with closing(new_consumer(self._settings, claim.group)) as consumer:
            found = stored_positions(consumer, claim.group, claim.topic, positions)
        if all(found.get(partition) == claim.stored.get(partition) for partition in positions):
            return False
        claim.lost = found != positions  # Then someone else has moved them.
        return not claim.lost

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
                log.warning("commit_retried", error=error.str())
                time.sleep(_RETRY_S)

    def _give_up(self) -> None:
        with suppress(KafkaException):
            self._producer.abort_transaction(ANSWER_S)


class AtLeastOnce(Committer):
    """For a cluster without transactions. Nothing fences a producer there, so it looks after its claim itself.

    It publishes only within a third of `session_s` after the group has taken offsets from it, and a record that is
    still unsent after another half is dropped. The group hands partitions on only after a whole silent session.
    """

    delivery = "at-least-once"

    def __init__(self, settings: ProcessingSettings, limits: Mapping[str, int], session_s: float | None) -> None:
        super().__init__(settings, limits)
        self._trust_s = session_s / 3 if session_s else math.inf
        self._send_timeout_s = session_s / 2 if session_s else settings.stuck_timeout_s
        self._publisher = Publisher(settings, limits, self._send_timeout_s)
        self._confirmed: tuple[Claim | None, float] = (None, 0)
        """The claim that the group has last confirmed, and when it was asked."""

    def _attempt(self, outputs: Sequence[Output], positions: Positions, claim: Claim) -> None:
        # 1. Publish, as long as the claim is sure to hold.
        receipt = self._publisher.send(self._while_claim_holds(outputs, positions, claim))
        # 2. Wait until all replicas have every output.
        self._publisher.flush(receipt)
        # 3. Only then move the positions.
        self._store(positions, claim)

    def _while_claim_holds(self, outputs: Sequence[Output], positions: Positions, claim: Claim) -> Iterator[Output]:
        for output in outputs:
            while self._confirmed[0] is not claim or time.monotonic() - self._confirmed[1] > self._trust_s:
                # Storing what the group has already is the one way to ask it whether this process still belongs.
                self._store(claim.stored or {min(positions): Position(0)}, claim)
            yield output

    def _store(self, positions: Positions, claim: Claim) -> None:
        """Rides out a failover by itself, since another whole attempt would repeat the outputs."""
        while True:
            asked_at = time.monotonic()
            try:
                claim.store(claim.offsets(positions))
            except KafkaException as exception:
                if claim.lost or (error := exception.args[0]).code() in FOR_GOOD | CLAIM_IS_OUTDATED:
                    raise
                log.warning("commit_retried", error=error.str())
                time.sleep(_RETRY_S)
            else:
                self._confirmed = (claim, asked_at)
                return

    def _recover(self, positions: Positions, claim: Claim) -> bool:
        self._give_up()
        self._publisher = Publisher(self._settings, self.limits, self._send_timeout_s)
        return False

    def _give_up(self) -> None:
        self._publisher.drop_unsent()

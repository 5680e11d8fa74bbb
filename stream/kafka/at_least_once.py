"""Commits without transactions: first the outputs, and once the broker has them all, the positions."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence

from confluent_kafka import KafkaException

from stream.kafka.claim import Claim, Position, Positions
from stream.kafka.commit import Committer, pause_before_retry
from stream.kafka.publisher import Publisher
from stream.kafka.refusals import CLAIM_IS_OUTDATED, FOR_GOOD
from stream.records import Output
from stream.settings import ProcessingSettings


class AtLeastOnce(Committer):
    """For a cluster without transactions. Nothing fences a producer there, so it looks after its claim itself.

    It publishes only within a third of `session_s` after the group has taken offsets from it, and a record that is
    still unsent after another half is dropped. The group hands partitions on only after a whole silent session.
    A replay is no member of a group, and has no `session_s`.
    """

    delivery = "at-least-once"

    def __init__(self, settings: ProcessingSettings, limits: Mapping[str, int], session_s: float | None) -> None:
        super().__init__(settings, limits)
        self._trust_s = session_s / 3 if session_s else math.inf
        self._send_timeout_s = session_s / 2 if session_s else settings.stuck_timeout_s
        self._publisher = Publisher(settings, limits, self._send_timeout_s)
        self._confirmed_claim: Claim | None = None
        self._confirmed_at = 0.0
        """When the group was asked. Its answer may have come much later."""

    def _attempt(self, outputs: Sequence[Output], positions: Positions, claim: Claim) -> None:
        # 1. Publish, as long as the claim is sure to hold.
        receipt = self._publisher.send(self._while_claim_holds(outputs, positions, claim))
        # 2. Wait until all replicas have every output.
        self._publisher.flush(receipt)
        # 3. Only then move the positions.
        self._store(positions, claim)

    def _while_claim_holds(self, outputs: Sequence[Output], positions: Positions, claim: Claim) -> Iterator[Output]:
        for output in outputs:
            while self._confirmed_claim is not claim or time.monotonic() - self._confirmed_at > self._trust_s:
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
                pause_before_retry(error)
            else:
                self._confirmed_claim, self._confirmed_at = claim, asked_at
                return

    def _recover(self, positions: Positions, claim: Claim) -> bool:
        self._give_up()
        self._publisher = Publisher(self._settings, self.limits, self._send_timeout_s)
        return False

    def _give_up(self) -> None:
        self._publisher.drop_unsent()

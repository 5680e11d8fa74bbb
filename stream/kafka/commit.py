"""The commit: a batch's outputs and its positions become final, both or neither where the cluster has transactions.

This file has the way of every commit. `exactly_once.py` and `at_least_once.py` each say what one attempt is.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from confluent_kafka import KafkaError, KafkaException

from stream.errors import ServiceError
from stream.kafka.claim import Claim, ClaimLostError, Positions
from stream.kafka.refusals import CLAIM_IS_OUTDATED, FOR_GOOD, explain
from stream.monitoring.logs import log
from stream.records import Output
from stream.settings import ProcessingSettings

_RETRY_S = 0.2


def pause_before_retry(error: KafkaError) -> None:
    log.warning("commit_retried", error=error.str())
    time.sleep(_RETRY_S)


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
                    pause_before_retry(error)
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

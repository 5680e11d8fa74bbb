"""Puts a question to the cluster, and says in one line why it got no answer."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from confluent_kafka import KafkaException, TopicPartition

from stream.errors import NotAllowedError, ServiceError
from stream.kafka.refusals import NOT_ALLOWED, reason

PATIENCE_S = 120
"""Long enough for a broker to restart."""


@contextmanager
def kafka_errors(doing: str) -> Iterator[None]:
    """Turns the client's errors into the service's own. `doing` completes "cannot ..."."""
    try:
        yield
    except KafkaException as error:
        kind = NotAllowedError if error.args[0].code() in NOT_ALLOWED else ServiceError
        raise kind(f"cannot {doing}: {reason(error)}") from error


def raise_for_any(answers: list[TopicPartition]) -> list[TopicPartition]:
    """Raises the first partition's error as a KafkaException. Without one, it returns the answers."""
    if errors := [answer.error for answer in answers if answer.error]:
        raise KafkaException(errors[0])
    return answers


def ask(doing: str, request: Callable[[], list[TopicPartition]]) -> list[TopicPartition]:
    """An answer for each partition. It asks again unless refused: a broker's restart shows as any of many errors."""
    give_up = time.monotonic() + PATIENCE_S
    with kafka_errors(doing):
        while True:
            try:
                return raise_for_any(request())
            except KafkaException as error:
                if error.args[0].code() in NOT_ALLOWED or time.monotonic() > give_up:
                    raise
            time.sleep(0.5)

"""Lets the outbox's thread store offsets through the member's consumer, which serves only one thread at a time.

Only at-least-once delivery needs this. A transaction sends its offsets through the producer.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from confluent_kafka import KafkaException, TopicPartition

from stream.kafka.claim import store_offsets


class OffsetRelay:
    def __init__(self, consumer: Any, wake_member: Callable[[], None]) -> None:
        self._consumer, self._wake_member = consumer, wake_member
        self._requests: deque[tuple[list[TopicPartition], Future[None]]] = deque()

    def store(self, offsets: list[TopicPartition]) -> None:
        """For the outbox's thread. Waits for the broker's answer, and raises its KafkaException."""
        answer: Future[None] = Future()
        self._requests.append((offsets, answer))
        self._wake_member()
        answer.result()

    def has_requests(self) -> bool:
        return bool(self._requests)

    def serve(self) -> None:
        """For the member's thread."""
        while self._requests:
            offsets, answer = self._requests.popleft()
            try:
                store_offsets(self._consumer, offsets)
            except KafkaException as error:
                answer.set_exception(error)
            else:
                answer.set_result(None)

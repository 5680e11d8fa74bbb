"""Notices that the article topic was deleted and made again. The client would read on from its old offsets."""

import time
from concurrent.futures import Future, wait
from typing import Any

from confluent_kafka import KafkaException, TopicCollection

from stream.kafka.cluster import new_admin
from stream.settings import ClusterSettings

_ASK_EVERY_S = 1
_WAIT_S = 0.25
_GIVE_UP_S = 3


class TopicIdentity:
    """Asks for the topic's id once a second. The answers also show that an idle worker still reaches its cluster."""

    def __init__(self, settings: ClusterSettings, has_ids: bool) -> None:
        self._topic = settings.article_topic
        self._admin = new_admin(settings) if has_ids else None
        self._question: Future[Any] | None = None
        self._asked_at = float("-inf")
        self.id: str | None = None
        """None while unknown, and on a broker whose topics have no ids."""
        self._answered = True

    def look(self, now: bool = False) -> bool:
        """Updates `id` if it is time. Returns whether the cluster has answered the last question.

        It waits a moment for the answer, so that a worker that was paused learns the news before it goes on.
        """
        if self._admin is None:
            return True
        if now or (not self._question and time.monotonic() - self._asked_at >= _ASK_EVERY_S):
            self._asked_at = time.monotonic()
            topics = TopicCollection([self._topic])
            self._question = self._admin.describe_topics(topics, request_timeout=_GIVE_UP_S)[self._topic]
            wait([self._question], _GIVE_UP_S if now else _WAIT_S)
        if self._question and self._question.done():
            try:
                self.id, self._answered = str(self._question.result().topic_id), True
            except KafkaException:
                self._answered = False
            self._question = None
        return self._answered

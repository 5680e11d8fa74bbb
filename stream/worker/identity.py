"""Notices that the article topic was deleted and made again. The client would read on from its old offsets."""

import time
from concurrent.futures import Future, wait
from typing import Any

from confluent_kafka import KafkaError, KafkaException, TopicCollection

from stream.kafka.cluster import new_admin
from stream.settings import ClusterSettings

_ASK_EVERY_S = 1
_FRESH_S = 0.2
"""For so long an answer vouches for new records. After a fetch from a deleted topic, the client pauses for longer."""
_WAIT_S = 0.25
_GIVE_UP_S = 3


class TopicIdentity:
    """Keeps asking for the topic's id. The answers also show that an idle worker still reaches its cluster."""

    def __init__(self, settings: ClusterSettings, has_ids: bool) -> None:
        self._topic = settings.article_topic
        self._admin = new_admin(settings) if has_ids else None
        self._question: Future[Any] | None = None
        self._asked_at = float("-inf")
        self.id: str | None = None
        """None while unknown, and on a broker whose topics have no ids."""
        self._answered = True
        self._is_missing = False

    def look(self, now: bool = False, has_records: bool = False) -> bool:
        """Updates `id` if it is time. Returns whether the cluster has answered the last question.

        It is time sooner for a caller that `has_records`, since they may be from a new topic. It waits a moment for
        the answer, so that the caller learns the news before it hands them on.
        """
        if self._admin is None:
            return True
        every_s = (0 if self._is_missing else _FRESH_S) if has_records else _ASK_EVERY_S
        if now or (not self._question and time.monotonic() - self._asked_at >= every_s):
            self._asked_at = time.monotonic()
            topics = TopicCollection([self._topic])
            self._question = self._admin.describe_topics(topics, request_timeout=_GIVE_UP_S)[self._topic]
            wait([self._question], _GIVE_UP_S if now else _WAIT_S)
        if self._question and self._question.done():
            try:
                self.id = str(self._question.result().topic_id)
                self._answered, self._is_missing = True, False
            except KafkaException as error:
                self._answered, self._is_missing = False, error.args[0].code() == KafkaError.UNKNOWN_TOPIC_OR_PART
            self._question = None
        return self._answered

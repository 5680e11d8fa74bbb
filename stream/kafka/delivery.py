"""Chooses between exactly-once and at-least-once delivery, once, at the start."""

from confluent_kafka import KafkaException

from stream.errors import ServiceError
from stream.kafka.at_least_once import AtLeastOnce
from stream.kafka.commit import Committer
from stream.kafka.exactly_once import ExactlyOnce
from stream.kafka.refusals import reason
from stream.kafka.topics import Topics
from stream.monitoring.logs import log
from stream.settings import ProcessingSettings
from summarizers.cli.settings import spelled


def open_committer(
    settings: ProcessingSettings, topics: Topics, transactional_id: str, session_s: float | None = None
) -> Committer:
    """`session_s` is the session timeout of a group's member. Raises ServiceError if exactly-once cannot be had."""
    limits = topics.limits(settings.output_topics)
    if settings.delivery != "at-least-once":
        try:
            if topics.is_full_kafka:
                return ExactlyOnce(settings, limits, transactional_id)
            why_not = "this broker has none"
        except KafkaException as error:
            why_not = reason(error)
        if settings.delivery == "exactly-once":
            needs = f"{spelled('delivery')} is exactly-once, which needs transactions with the id '{transactional_id}'"
            raise ServiceError(f"{needs}: {why_not}")
        log.warning("no_transactions", reason=why_not, transactional_id=transactional_id)
    return AtLeastOnce(settings, limits, session_s)

"""When a worker asks whether its article topic is still the same one."""

from concurrent.futures import Future
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from confluent_kafka import KafkaError, KafkaException, TopicPartition

from stream.settings import ClusterSettings, WorkerSettings
from stream.worker import identity, member


@pytest.fixture
def cluster(monkeypatch):
    """Has a clock, and a topic whose id is None while it is deleted."""

    def describe_topics(_topics, request_timeout):
        answer = Future()
        if cluster.topic_id:
            answer.set_result(SimpleNamespace(topic_id=cluster.topic_id))
        else:
            answer.set_exception(KafkaException(KafkaError(KafkaError.UNKNOWN_TOPIC_OR_PART)))
        return {"articles": answer}

    cluster = SimpleNamespace(topic_id="old", clock=0, describe_topics=describe_topics)
    monkeypatch.setattr(identity, "new_admin", lambda _: cluster)
    monkeypatch.setattr(identity, "time", SimpleNamespace(monotonic=lambda: cluster.clock))
    return cluster


@pytest.mark.parametrize(("has_records", "known"), [(False, "old"), (True, "new")])
def test_records_make_it_ask_sooner(cluster, has_records, known):
    topic = identity.TopicIdentity(ClusterSettings.load(), has_ids=True)
    topic.look()
    cluster.topic_id, cluster.clock = "new", 0.3
    topic.look(has_records=has_records)

    assert topic.id == known


def test_records_of_a_topic_that_was_missing_make_it_ask_at_once(cluster):
    topic = identity.TopicIdentity(ClusterSettings.load(), has_ids=True)
    topic.look()
    cluster.topic_id, cluster.clock = None, 1
    assert (topic.look(), topic.id) == (False, "old")
    cluster.topic_id = "new"

    assert (topic.look(has_records=True), topic.id) == (True, "new")


def test_a_worker_that_learns_the_id_after_its_assignment_starts_over_with_it(cluster, monkeypatch):
    consumer = MagicMock(**{"consume.return_value": [], "poll.return_value": None, "committed.return_value": []})
    consumer.get_watermark_offsets.return_value = (0, 0)
    monkeypatch.setattr(member, "new_client", lambda *_: consumer)
    settings, cluster.topic_id = WorkerSettings.load(), None
    worker = member.Member(settings, identity.TopicIdentity(settings, has_ids=True), MagicMock(), MagicMock())
    _, on_assigned, *_ = consumer.subscribe.call_args.args
    on_assigned(consumer, [TopicPartition("articles", 0)])
    assert worker.assignment.topic_id is None
    cluster.topic_id, cluster.clock = "old", 5
    worker.next_batch()

    assert worker.assignment.topic_id == "old"

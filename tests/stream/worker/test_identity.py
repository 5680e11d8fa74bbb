"""When a worker asks whether its article topic is still the same one."""

from concurrent.futures import Future
from types import SimpleNamespace

import pytest
from confluent_kafka import KafkaError, KafkaException

from stream.settings import ClusterSettings
from stream.worker import identity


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

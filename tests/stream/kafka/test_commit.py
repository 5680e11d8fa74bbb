"""The exactly-once commit, with the failures that a real broker gives only by chance."""

import threading
from unittest.mock import MagicMock

import pytest
from confluent_kafka import KafkaError, KafkaException

from stream.kafka import exactly_once
from stream.kafka.claim import Claim, ClaimLostError, Position
from stream.records import Output
from stream.settings import ProcessingSettings

BEFORE, AFTER, ELSEWHERE = ({0: Position(offset)} for offset in (3, 5, 9))


def commit_with(monkeypatch, first_producer, stored_meanwhile):
    """Returns the producer that has replaced the first one."""
    second_producer = MagicMock()
    monkeypatch.setattr(exactly_once, "ANSWER_S", -0.5)  # Half a second of patience.
    monkeypatch.setattr(exactly_once, "new_producer", MagicMock(side_effect=[first_producer, second_producer]))
    monkeypatch.setattr(exactly_once, "new_consumer", MagicMock())
    monkeypatch.setattr(exactly_once, "stored_positions", lambda *_: stored_meanwhile)
    claim = Claim("group", "articles", None, pytest.fail, dict(BEFORE))
    committer = exactly_once.ExactlyOnce(ProcessingSettings.load(), {}, "id")
    committer.commit([Output("captions", b"k", b"v")], AFTER, claim)
    assert claim.stored == AFTER
    return second_producer


@pytest.fixture
def unanswered():
    return MagicMock(**{"commit_transaction.side_effect": KafkaException(KafkaError(KafkaError._TIMED_OUT))})


@pytest.mark.parametrize(("stored", "repeats"), [(BEFORE, 1), (AFTER, 0)])
def test_a_commit_without_an_answer_is_made_again_only_if_it_has_failed(monkeypatch, unanswered, stored, repeats):
    assert commit_with(monkeypatch, unanswered, stored).commit_transaction.call_count == repeats


def test_positions_that_someone_else_has_moved_end_the_claim(monkeypatch, unanswered):
    with pytest.raises(ClaimLostError):
        commit_with(monkeypatch, unanswered, ELSEWHERE)


def test_a_producer_that_hangs_on_the_offsets_is_replaced_and_commits_nothing(monkeypatch):
    test_is_over = threading.Event()
    hanging = MagicMock(**{"send_offsets_to_transaction.side_effect": lambda *_: test_is_over.wait(60)})
    successor = commit_with(monkeypatch, hanging, BEFORE)
    test_is_over.set()

    assert (hanging.commit_transaction.call_count, successor.commit_transaction.call_count) == (0, 1)

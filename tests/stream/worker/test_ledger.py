import pytest

from stream.errors import ServiceError
from stream.records import Record
from stream.worker.ledger import Ledger


def records(*offsets, partition=0):
    return [Record("in", partition, offset, 0, None, b"") for offset in offsets]


@pytest.fixture
def ledger():
    ledger = Ledger()
    ledger.fetched(records(3, 4, 9) + records(7, partition=1), positions={0: 12, 1: 8}, ends={0: 20, 1: 8})
    return ledger


def test_the_commit_stops_at_the_lowest_unconfirmed_offset_and_skips_gaps(ledger):
    assert ledger.committable() == {0: 3, 1: 7}
    ledger.ack(records(3, 4))
    assert ledger.committable() == {0: 9, 1: 7}
    ledger.ack(records(9))
    assert ledger.committable() == {0: 12, 1: 7}


def test_a_record_that_was_passed_over_is_an_error_and_holds_the_commit(ledger):
    with pytest.raises(ServiceError, match="out of turn"):
        ledger.ack(records(4))
    assert ledger.committable()[0] == 3


def test_lag_counts_from_what_the_broker_has_accepted(ledger):
    ledger.committed(ledger.committable())
    ledger.ack(records(3, 4))

    assert (ledger.lag(), ledger.committable()) == ({0: 17, 1: 1}, {0: 9})


def test_nothing_is_left_to_commit_for_partitions_that_were_given_up(ledger):
    ledger.reset()

    assert (ledger.committable(), ledger.lag(), ledger.is_settled()) == ({}, {}, True)

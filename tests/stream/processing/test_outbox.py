"""The outbox, between an engine and a broker that do only what the test lets them."""

import threading
from concurrent.futures import Future

import pytest

from stream.errors import ServiceError
from stream.kafka.claim import Claim, ClaimLostError, Position
from stream.processing.batcher import Batch
from stream.processing.outbox import MAX_UNCOMMITTED, Outbox
from stream.records import Outcome, Output, Record, Result

PATIENCE_S = 30


class Bench:
    """Is the committer too. Each batch has one record, whose output has the offset as its key."""

    def __init__(self, slots=4):
        self.commits, self.committed, self.results = [], [], {}
        self.asked, self.answering, self.refusal = threading.Event(), threading.Event(), None
        self.answering.set()
        self.claim = Claim("group", "articles", None, None)
        self.outbox = Outbox(self, slots, lambda records, _: self.committed.append(records[0].offset))

    def commit(self, outputs, positions, claim):
        self.asked.set()
        self.answering.wait()
        if claim.lost:
            raise ClaimLostError
        if self.refusal:
            raise self.refusal
        self.commits.append(([output.key for output in outputs], positions[3].offset))

    def start(self, *offsets):
        for offset in offsets:
            batch = Batch([Record("articles", 3, offset, 0, None, b"")], {3: Position(offset + 1)}, self.claim)
            self.outbox.commit_when_done(batch, self.results.setdefault(offset, Future()))

    def finish(self, *offsets):
        for offset in offsets:
            self.results[offset].set_result(Result([Outcome("ok", [Output("captions", offset, b"")])], {}))

    def settle(self):
        self.outbox.wait_for(self.outbox.is_empty, PATIENCE_S)


def test_batches_that_finish_early_wait_for_the_one_before_and_share_its_commit():
    bench = Bench()
    bench.start(0, 1, 2)
    bench.finish(2, 1)
    assert bench.outbox.activity() == "processing 1 records from partition 3, offset 0"
    bench.finish(0)
    bench.settle()

    assert (bench.commits, bench.committed, bench.outbox.activity()) == ([([0, 1, 2], 3)], [0, 1, 2], None)


def test_a_busy_engine_leaves_no_room_until_it_goes_on():
    bench = Bench(slots=2)
    bench.start(0, 1)
    assert not bench.outbox.has_room()
    bench.finish(1)
    assert bench.outbox.has_room()


def test_a_silent_broker_stops_the_work_after_a_few_batches():
    bench = Bench(slots=1)
    bench.answering.clear()
    for offset in range(MAX_UNCOMMITTED + 1):
        assert bench.outbox.has_room()
        bench.start(offset)
        bench.finish(offset)

    assert (bench.outbox.has_room(), bench.committed) == (False, [])
    assert bench.outbox.activity() == "waiting for the broker to confirm outputs"
    bench.answering.set()
    bench.settle()
    assert bench.committed == list(range(MAX_UNCOMMITTED + 1))


def test_after_the_engine_fails_nothing_more_is_committed():
    bench = Bench()
    bench.start(0, 1, 2)
    bench.results[1].set_exception(ServiceError("the device is gone"))
    bench.finish(2, 0)
    for call in (bench.settle, bench.outbox.check):
        with pytest.raises(ServiceError, match="the device is gone"):
            call()
    assert bench.commits == [([0], 1)]


def test_after_the_broker_refuses_a_batch_no_later_one_is_committed():
    bench = Bench()
    bench.refusal = ServiceError("refused")
    bench.start(0, 1)
    bench.finish(0)
    with pytest.raises(ServiceError, match="refused"):
        bench.settle()
    bench.refusal = None
    bench.asked.clear()
    bench.finish(1)
    assert (bench.asked.wait(0.05), bench.committed) == (False, [])


def test_the_batches_of_a_lost_claim_are_dropped_and_those_of_the_next_go_on():
    bench = Bench()
    bench.start(0, 1)
    bench.claim.lost, bench.claim = True, Claim("group", "articles", None, None)
    bench.start(2)
    bench.finish(2, 1, 0)
    bench.settle()

    assert (bench.commits, bench.committed) == ([([2], 3)], [2])

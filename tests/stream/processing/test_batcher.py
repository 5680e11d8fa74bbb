"""The batcher, between an engine and a broker that do only what the test lets them."""

import threading
import time
from itertools import chain

import pytest

from stream.errors import ServiceError
from stream.processing.batcher import BATCH_BYTES, MAX_UNCONFIRMED, Batcher
from stream.records import Outcome, Output, Record, Result
from stream.settings import ProcessingSettings

LONGEST_WAIT_MS = 5000


class FakeEngine:
    """Gives one output for each record, with the offset as its key. Finishes nothing while `running` is cleared."""

    def __init__(self, slots):
        self.slots = slots
        self.running = threading.Event()
        self.running.set()
        self.batches = []
        self.fails_at = None
        self.dead_child = False

    def start(self, records, limits):
        offsets = [record.offset for record in records]
        self.batches.append(offsets)

        def finish():
            self.running.wait()
            if self.fails_at in offsets:
                raise ServiceError("the device is gone")
            return Result([Outcome("ok", [Output("captions", offset, b"")]) for offset in offsets], {})

        return finish

    def check(self):
        if self.dead_child:
            raise ServiceError("a child ended")


class FakeReceipt:
    def __init__(self, offsets, answer):
        self.offsets, self.answer = offsets, answer

    def confirmed(self):
        if self.answer == "refused":
            raise ServiceError("the broker refused a record")
        return self.answer == "confirmed"


class FakePublisher:
    """A new receipt gets `answer`. A test may change a receipt's answer later."""

    def __init__(self):
        self.limits = {}
        self.answer = "confirmed"
        self.receipts = []
        self.polls = 0

    def send(self, outputs):
        self.receipts.append(FakeReceipt([output.key for output in outputs], self.answer))
        return self.receipts[-1]

    def poll(self, timeout_s):
        self.polls += 1
        time.sleep(min(timeout_s, 0.001))

    def confirm_all(self):
        self.answer = "confirmed"
        for receipt in self.receipts:
            receipt.answer = "confirmed"


class Bench:
    def __init__(self, batch_size=2, wait_ms=0, slots=1):
        self.engine, self.publisher, self.confirmed = FakeEngine(slots), FakePublisher(), []
        settings = ProcessingSettings(batch_size=batch_size, batch_wait_ms=wait_ms)
        self.batcher = Batcher(settings, self.engine, self.publisher, self._on_confirmed)

    def _on_confirmed(self, records, result):
        assert [outcome.outputs[0].key for outcome in result.outcomes] == [record.offset for record in records]
        self.confirmed.append([record.offset for record in records])

    def add(self, offsets, value=b"{}"):
        self.batcher.add(Record("articles", 3, offset, 0, None, value) for offset in offsets)

    def let_it_look_at_the_broker(self):
        """Returns when the batcher has had every chance to act on the receipts as they are now."""
        polls = self.publisher.polls
        eventually(lambda: self.publisher.polls > polls + 3)


def eventually(condition):
    give_up = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.001)


@pytest.mark.parametrize("slots", [1, 4])
def test_records_are_published_and_confirmed_in_the_order_of_adding(slots):
    bench = Bench(batch_size=3, slots=slots)
    for first in range(0, 100, 5):
        bench.add(range(first, first + 5))
    bench.batcher.wait_until_idle()
    assert list(chain(*bench.confirmed)) == list(range(100))
    assert [receipt.offsets for receipt in bench.publisher.receipts] == bench.confirmed


def test_a_batch_holds_no_more_than_the_batch_size():
    bench = Bench(batch_size=3)
    bench.add(range(7))
    bench.batcher.wait_until_idle()
    assert bench.confirmed == [[0, 1, 2], [3, 4, 5], [6]]


@pytest.mark.parametrize(
    ("record_bytes", "batches"), [(BATCH_BYTES // 2, [[0, 1], [2]]), (BATCH_BYTES + 1, [[0], [1], [2]])]
)
def test_a_batch_ends_with_the_record_that_fills_its_bytes(record_bytes, batches):
    bench = Bench(batch_size=64)
    bench.add(range(3), bytes(record_bytes))
    bench.batcher.wait_until_idle()
    assert bench.confirmed == batches


def test_a_record_waits_for_others_until_its_batch_is_full():
    bench = Bench(batch_size=3, wait_ms=LONGEST_WAIT_MS)
    for offset in range(3):
        time.sleep(0.02)
        assert bench.engine.batches == []
        bench.add([offset])
    bench.batcher.wait_until_idle()
    assert bench.confirmed == [[0, 1, 2]]


def test_a_lone_record_goes_once_it_has_waited_its_time():
    bench = Bench(batch_size=64, wait_ms=50)
    added_at = time.monotonic()
    bench.add([0])
    bench.batcher.wait_until_idle()
    assert bench.confirmed == [[0]]
    assert time.monotonic() - added_at >= 0.05


def test_a_batch_that_the_broker_confirms_early_waits_for_the_one_before():
    bench = Bench()
    bench.publisher.answer = None
    bench.add(range(4))
    eventually(lambda: len(bench.publisher.receipts) == 2)
    bench.publisher.receipts[1].answer = "confirmed"
    bench.let_it_look_at_the_broker()
    assert bench.confirmed == []
    assert bench.batcher.activity() == "waiting for the broker to confirm outputs"
    bench.publisher.confirm_all()
    bench.batcher.wait_until_idle()
    assert bench.confirmed == [[0, 1], [2, 3]]
    assert bench.batcher.activity() is None


@pytest.mark.parametrize(("count", "value"), [(4, b"{}"), (2, bytes(BATCH_BYTES))], ids=["records", "bytes"])
def test_a_busy_engine_leaves_no_room_until_it_goes_on(count, value):
    bench = Bench(batch_size=2)
    bench.engine.running.clear()
    bench.add([0])
    eventually(bench.batcher.activity)
    assert bench.batcher.activity() == "processing 1 records from partition 3, offset 0"
    bench.add(range(1, count), value)
    assert bench.batcher.has_room()
    bench.add([count], value)
    assert not bench.batcher.has_room()
    bench.engine.running.set()
    bench.batcher.wait_for_room()
    assert bench.batcher.has_room()


def test_a_silent_broker_stops_the_work_after_a_few_batches():
    bench = Bench(batch_size=1)
    bench.publisher.answer = None
    bench.add(range(20))
    eventually(lambda: len(bench.publisher.receipts) > MAX_UNCONFIRMED)
    bench.let_it_look_at_the_broker()
    assert len(bench.engine.batches) == MAX_UNCONFIRMED + 1
    assert not bench.batcher.has_room()
    bench.publisher.confirm_all()
    bench.batcher.wait_until_idle()
    assert len(bench.confirmed) == 20


def test_after_the_engine_fails_nothing_more_is_published_or_confirmed():
    bench = Bench(slots=4)
    bench.engine.fails_at = 2
    bench.add(range(8))
    for call in (bench.batcher.wait_until_idle, bench.batcher.wait_for_room, bench.batcher.check):
        with pytest.raises(ServiceError, match="the device is gone"):
            call()
    assert [receipt.offsets for receipt in bench.publisher.receipts] == bench.confirmed == [[0, 1]]


def test_after_the_broker_refuses_a_batch_no_later_one_is_confirmed():
    bench = Bench()
    bench.publisher.answer = None
    bench.add(range(6))
    eventually(lambda: len(bench.publisher.receipts) == 3)
    first, second, third = bench.publisher.receipts
    third.answer, second.answer, first.answer = "confirmed", "refused", "confirmed"
    with pytest.raises(ServiceError, match="refused"):
        bench.batcher.wait_until_idle()
    assert bench.confirmed == [[0, 1]]


def test_nothing_is_published_after_a_refused_batch():
    bench = Bench(slots=4)
    bench.publisher.answer = "refused"
    bench.add(range(8))
    with pytest.raises(ServiceError, match="refused"):
        bench.batcher.wait_until_idle()
    assert [receipt.offsets for receipt in bench.publisher.receipts] == [[0, 1]]


def test_a_child_that_dies_while_idle_is_noticed():
    bench = Bench()
    bench.engine.dead_child = True
    with pytest.raises(ServiceError, match="a child ended"):
        bench.batcher.check()


def test_dropping_forgets_the_waiting_records_and_finishes_the_started_ones():
    bench = Bench()
    bench.engine.running.clear()
    bench.add(range(10), bytes(BATCH_BYTES // 2))
    eventually(lambda: bench.engine.batches)
    bench.batcher.drop_waiting()
    assert bench.batcher.has_room()
    bench.add([20])
    bench.engine.running.set()
    bench.batcher.wait_until_idle()
    assert bench.confirmed == [[0, 1], [20]]

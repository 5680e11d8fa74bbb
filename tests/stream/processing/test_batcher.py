"""How records are cut into batches."""

import time

import pytest

from stream.processing.batcher import BATCH_BYTES, Batcher, in_batches
from stream.records import Record


def records(offsets, value=b"{}", partition=0):
    return [Record("articles", partition, offset, 0, None, value) for offset in offsets]


def offsets_of(batches):
    return [[record.offset for record in batch] for batch in batches]


def test_a_batch_holds_no_more_than_the_batch_size():
    assert offsets_of(in_batches(records(range(7)), 3)) == [[0, 1, 2], [3, 4, 5], [6]]


@pytest.mark.parametrize(
    ("record_bytes", "batches"), [(BATCH_BYTES // 2, [[0, 1], [2]]), (BATCH_BYTES + 1, [[0], [1], [2]])]
)
def test_a_batch_ends_with_the_record_that_fills_its_bytes(record_bytes, batches):
    assert offsets_of(in_batches(records(range(3), bytes(record_bytes)), 64)) == batches


def test_a_record_waits_for_others_until_its_batch_is_full():
    batcher = Batcher(batch_size=3, wait_s=3600)
    for record in records(range(3)):
        assert batcher.due_in_s() > 0
        batcher.add([record])
    assert batcher.due_in_s() == 0


def test_a_lone_record_is_due_once_it_has_waited_its_time():
    batcher = Batcher(batch_size=64, wait_s=0.01)
    batcher.add(records([0]))
    time.sleep(0.02)
    batcher.add([])
    assert (batcher.due_in_s(), offsets_of([batcher.take()]), batcher.take()) == (0, [[0]], [])


def test_partitions_take_turns_and_each_keeps_its_order():
    batcher = Batcher(batch_size=64, wait_s=0)
    batcher.add(records(range(10), bytes(BATCH_BYTES), partition=0))
    batcher.add(records([100, 101], partition=1))

    assert offsets_of(batcher.take() for _ in range(4)) == [[0], [100, 1], [101, 2], [3]]
    assert (batcher.first_offsets(), batcher.count, +batcher.bytes_by_partition) == ({0: 4}, 6, {0: 6 * BATCH_BYTES})

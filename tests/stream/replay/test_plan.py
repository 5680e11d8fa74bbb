from stream.records import Record
from stream.replay.plan import Index
from stream.settings import ClusterSettings


def plan_of(*records):
    """Each record is (partition, offset, timestamp, key, wanted). Gives the offsets, and the count superseded."""
    index = Index(ClusterSettings())
    for partition, offset, timestamp_ms, key, wanted in records:
        index.add(Record("articles", partition, offset, timestamp_ms, key, b"{}"), wanted)
    plan = index.plan()
    return {partition: offsets.tolist() for partition, offsets in plan.offsets.items()}, plan.superseded


def test_within_a_partition_the_higher_offset_wins_whatever_its_timestamp():
    assert plan_of((0, 9, 1, b"a", True), (0, 5, 7, b"a", True), (0, 6, 7, b"b", True)) == ({0: [6, 9]}, 1)


def test_between_partitions_the_later_timestamp_wins():
    assert plan_of((0, 9, 1, b"a", True), (1, 2, 7, b"a", True), (2, 4, 0, b"b", True)) == ({0: [], 1: [2], 2: [4]}, 1)


def test_a_record_that_is_not_asked_for_supersedes_but_is_not_replayed():
    assert plan_of((0, 1, 1, b"a", True), (0, 2, 2, b"a", False)) == ({0: []}, 1)


def test_an_empty_range_gives_an_empty_plan():
    assert plan_of() == ({}, 0)

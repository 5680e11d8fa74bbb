"""Real workers on Apache Kafka, mistreated. Every test compares the outputs with the input."""

import signal

import orjson
import pytest
from confluent_kafka import TopicPartition

from tests.stream.conftest import FAULTY
from tests.stream.rig import PATIENCE_S, article, wait_for
from tests.stream.worker.wire import has_empty_marker


def revisions(count, keys=50):
    """Many revisions of few articles, so that a change of order shows."""
    return [article(number, id=f"k{number % keys}", revision=number) for number in range(count)]


def slow_worker(rig, *arguments, **variables):
    return rig.start("worker", "--batch-size", 8, *arguments, module=FAULTY, fault_delay_s=0.05, **variables)


@pytest.mark.parametrize("delivery", ["exactly-once", "at-least-once"])
def test_kill_9_in_mid_batch_again_and_again_loses_nothing(rig, delivery):
    rig.send(revisions(2000))
    for records, processes in ((20, 1), (250, 2), (100, 1), (300, 1)):
        worker = slow_worker(rig, processes=processes, delivery=delivery)
        worker.wait_until_finished(records)
        if records > 200:
            wait_for(lambda: any(rig.committed().values()), "a commit")
        worker.kill()
    rig.drain(rig.start("worker", delivery=delivery))

    audit = rig.audit()
    assert not audit.faults
    assert delivery == "at-least-once" or not audit.repeats


@pytest.mark.parametrize(("processes", "delivery"), [(1, "exactly-once"), (2, "exactly-once"), (1, "at-least-once")])
def test_sigterm_drains_and_commits_so_nothing_repeats(rig, processes, delivery):
    rig.send(revisions(3000))
    worker = slow_worker(rig, processes=processes, delivery=delivery)
    worker.wait_until_finished(40)
    assert worker.stop() == 0
    assert sum(rig.committed().values()) == len(rig.read(rig.captions)) == worker.finished() < 3000
    rig.drain(rig.start("worker"))

    assert not any(rig.audit())


def test_workers_joining_and_leaving_under_load_neither_lose_nor_repeat(rig):
    def keep_busy_until(condition):
        def topped_up():
            if min(end - rig.committed()[partition] for partition, end in rig.ends(rig.articles).items()) < 300:
                rig.send(revisions(400))
            return condition()

        wait_for(topped_up, "the group to change")

    workers = []
    for _ in range(3):
        # A long session, so that a slow machine causes no eviction, after which repeats are in order.
        workers.append(slow_worker(rig, session_timeout_s=20))
        keep_busy_until(lambda: workers[-1].check() or workers[-1].finished() > 40)
    for leaving in workers[:2]:
        assert leaving.stop() == 0
    assert workers[0].logged("partitions_revoked")
    workers.append(rig.start("worker", session_timeout_s=20))
    workers[3].wait_for("partitions_assigned")
    assert workers[2].stop() == 0
    rig.drain(workers[3])

    assert not any(rig.audit())


def test_a_spare_worker_takes_over_a_backlog(bare_rig):
    rig = bare_rig.create_topics(partitions=1)
    workers = [slow_worker(rig, session_timeout_s=20) for _ in range(2)]

    def shares():
        return [worker.check() or worker.partitions() for worker in workers]

    found = wait_for(lambda: (now := shares()) in ([[0], []], [[], [0]]) and now, "one worker to be spare")
    busy, spare = workers if found[0] else workers[::-1]
    rig.send(revisions(600))
    busy.wait_until_finished(8)
    assert busy.stop() == 0
    rig.drain(spare)

    assert not any(rig.audit())


def test_records_that_retention_removed_unread_are_reported(rig):
    rig.send(revisions(10), partition=1)
    worker = rig.start("worker")
    rig.drain(worker)
    assert worker.stop() == 0
    rig.send(revisions(10), partition=1)
    for deleted in rig.admin.delete_records([TopicPartition(rig.articles, 1, 15)]).values():
        deleted.result()
    worker = rig.start("worker")
    rig.drain(worker)

    assert [(line["partition"], line["offset"]) for line in worker.logged("offset_out_of_range")] == [(1, 10)]
    assert not rig.audit().lost


def test_records_larger_than_a_fetch_are_not_passed_over(rig):
    rig.configure(rig.articles, {"max.message.bytes": 5_000_000})
    rig.send(article(number, unused="x" * (3_000_000 if number % 3 else 0)) for number in range(24))
    rig.drain(rig.start("worker"))

    assert not any(rig.audit())


def held_in_mid_batch(rig, gate, **variables):
    """A worker with a backlog, which goes on once `gate` is removed."""
    rig.send([*revisions(300), article(300, title="wait"), *revisions(700)])
    worker = rig.start("worker", "--batch-size", 8, module=FAULTY, fault_gate=gate, **variables)
    wait_for(lambda: worker.check() or gate.exists(), "the worker to hold a batch")
    return worker


@pytest.mark.parametrize("delivery", ["exactly-once", "at-least-once"])
def test_a_worker_that_was_frozen_past_its_session_brings_no_deleted_article_back(rig, tmp_path, delivery):
    frozen = held_in_mid_batch(rig, tmp_path / "gate", delivery=delivery)
    frozen.popen.send_signal(signal.SIGSTOP)
    other = rig.start("worker", delivery=delivery)
    rig.send((key, None) for key in rig.latest(rig.articles))
    rig.drain(other)
    (tmp_path / "gate").unlink()
    frozen.popen.send_signal(signal.SIGCONT)
    wait_for(lambda: frozen.check() or len(frozen.partitions() or ()) == 2, "the frozen worker to join again")
    rig.send(map(article, range(1000, 1200)))
    rig.drain(frozen, other)

    audit = rig.audit()
    assert frozen.logged("commit_refused")
    assert not audit.faults
    assert delivery == "at-least-once" or not audit.repeats


def test_a_static_member_comes_back_without_a_rebalance_and_shuts_its_double_out(rig):
    first, steady = (rig.start("worker", instance_id=name, session_timeout_s=60) for name in ("one", "two"))
    wait_for(lambda: [len(w.check() or w.partitions() or ()) for w in (first, steady)] == [2, 2], "both to share")
    share, rebalances = first.partitions(), len(steady.logged("partitions_assigned"))
    double = rig.start("worker", instance_id="one", session_timeout_s=60)

    assert double.wait_for("partitions_assigned")["partitions"] == share
    assert first.wait() == 1
    assert "STANDFIRST_INSTANCE_ID" in first.logged("failed")[0]["error"]
    assert double.stop() == 0
    rig.send(revisions(200))
    rig.drain(steady, rig.start("worker", instance_id="one", session_timeout_s=60))
    assert len(steady.logged("partitions_assigned")) == rebalances
    assert not any(rig.audit())


def test_a_worker_rides_out_a_broker_restart(rig, apache_kafka, tmp_path):
    worker = held_in_mid_batch(rig, tmp_path / "gate")
    apache_kafka.stop()
    try:
        (tmp_path / "gate").unlink()
        worker.wait_for("library")
        assert worker.finished() < 1000
    finally:
        apache_kafka.start()
    rig.drain(worker)

    assert not any(rig.audit())


def test_a_rejected_produce_request_ends_the_worker_unacked(rig):
    rig.send(revisions(100))
    worker = rig.start("worker")
    rig.drain(worker)
    committed = rig.committed()
    rig.configure(rig.highlights, {"message.timestamp.before.max.ms": 0})
    rig.send(revisions(100))

    assert worker.wait() == 1
    assert rig.highlights in worker.logged("failed")[0]["error"]
    assert rig.committed() == committed
    rig.configure(rig.highlights, {"message.timestamp.before.max.ms": 10**9})
    rig.drain(rig.start("worker"))
    assert not rig.audit().faults
    assert not rig.read(rig.dead_letters)


def test_an_output_over_the_topics_limit_is_a_dead_letter_and_the_rest_goes_on(rig):
    rig.configure(rig.highlights, {"max.message.bytes": 4000})
    rig.send([*map(article, range(100)), article(100, metadata="x" * 5000), *map(article, range(101, 200))])
    worker = rig.start("worker")
    rig.drain(worker)

    assert [letter.key() for letter in rig.read(rig.dead_letters)] == [b"a100"]
    assert "too large" in worker.logged("dead_letter")[0]["reason"]
    for topic in (rig.captions, rig.highlights):
        assert rig.latest(topic).keys() == {f"a{number}" for number in range(200) if number != 100}


def test_commits_reach_the_end_of_compacted_input(rig):
    rig.configure(rig.articles, {"cleanup.policy": "compact", "segment.ms": 100, "min.cleanable.dirty.ratio": 0.01})
    rig.send(article(number, id=f"k{number if number % 7 == 0 else number % 20}") for number in range(1000))

    def compacted():
        rig.send(article(number, id=f"roll{number}") for number in range(20))
        return sum(message.key().startswith(b"k") for message in rig.stream(rig.articles)) < 200

    wait_for(compacted, "compaction")
    rig.configure(rig.articles, {"cleanup.policy": "delete"})
    rig.drain(rig.start("worker"))

    audit = rig.audit()
    assert (audit.lost, audit.out_of_order, audit.repeats) == (0, 0, 0)


def test_the_empty_marker_that_compaction_leaves_of_a_transaction_is_read(bare_rig, apache_kafka):
    rig = bare_rig.create_topics(partitions=1)
    eager = {"segment.ms": 100, "min.cleanable.dirty.ratio": 0.01, "delete.retention.ms": 500}
    rig.configure(rig.articles, {"cleanup.policy": "compact", **eager})
    producer = rig.producer(transactional_id=rig.group)
    producer.init_transactions(PATIENCE_S)
    producer.begin_transaction()
    producer.produce(rig.articles, orjson.dumps(article(2)), "a2")
    producer.flush(PATIENCE_S)
    # A successor fences the producer. After a commit, the marker would stay whole until the producer expires, a day on.
    rig.producer(transactional_id=rig.group).init_transactions(PATIENCE_S)

    def marker_is_empty():
        rig.send([article(1)])
        return has_empty_marker(apache_kafka.data / f"{rig.articles}-0")

    wait_for(marker_is_empty, "compaction")
    rig.drain(rig.start("worker"))

    assert rig.latest(rig.captions).keys() == {"a1"}


def test_aborted_records_get_no_caption_and_commits_pass_the_markers(rig):
    producer = rig.producer(transactional_id=rig.group)
    producer.init_transactions(PATIENCE_S)
    for turn, commit in enumerate((True, False, True, False)):
        producer.begin_transaction()
        for number in range(turn * 30, turn * 30 + 30):
            producer.produce(rig.articles, orjson.dumps(article(number)), f"a{number}")
        producer.flush(PATIENCE_S)
        (producer.commit_transaction if commit else producer.abort_transaction)(PATIENCE_S)
    wait_for(lambda: sum(rig.ends(rig.articles).values()) == 120 + 4 * 4, "the transactions' markers")
    rig.drain(rig.start("worker"))

    assert rig.latest(rig.captions).keys() == {f"a{number}" for number in (*range(30), *range(60, 90))}
    assert not any(rig.audit())


@pytest.mark.parametrize("processes", [1, 2])
def test_only_the_article_that_makes_the_model_raise_is_lost_and_a_full_device_halves_the_batch(rig, processes):
    rig.send(article(number, title="poison" if number == 17 else "heavy") for number in range(100))
    worker = rig.start("worker", module=FAULTY, processes=processes)
    rig.drain(worker)

    assert [letter.key() for letter in rig.read(rig.dead_letters)] == [b"a17"]
    assert rig.audit().faults == {"lost": 2}
    assert max(line["records"] for line in worker.logged("batch")) > 10
    assert "ValueError" in worker.logged("dead_letter")[0]["reason"]
    assert "Bridge number" not in worker.stderr


def test_a_fault_of_the_machine_or_the_model_ends_the_worker_unacked(rig):
    cases = {
        ("unplug", 1): "the device fell off the bus",
        ("unplug", 2): "the device fell off the bus",
        ("exhaust", 1): "MemoryError",
        ("spoil", 1): "known to be good",
        ("die", 2): "preparation process",
    }
    for (cue, processes), message in cases.items():
        rig.send([article(1), article(2, title=cue), article(3)], partition=0)
        committed = rig.committed()
        worker = rig.run("worker", module=FAULTY, processes=processes)
        assert worker.wait() == 1
        assert message in worker.logged("failed")[0]["error"]
        assert rig.committed()[0] <= committed[0] + 1
        healthy = rig.start("worker")
        rig.drain(healthy)
        assert healthy.stop() == 0

    assert not rig.audit().faults
    assert not rig.read(rig.dead_letters)

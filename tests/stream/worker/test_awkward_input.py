"""Records and changes of the article topic that must neither stop a worker nor pass unseen."""

import signal
import sys

import orjson
import pytest
from confluent_kafka.admin import NewPartitions, NewTopic

from tests.stream.conftest import FAULTY
from tests.stream.rig import PATIENCE_S, article, proc_bytes, wait_for
from tests.stream.worker.wire import send_with_header_name


def test_a_header_name_that_is_not_utf8_costs_only_the_headers(rig):
    rig.send(map(article, range(100, 300)), partition=0)  # Python takes shortcuts in code that has run often.
    send_with_header_name(rig.address, rig.articles, b"a2", orjson.dumps(article(2)), b"\xff\xfe")
    rig.send([article(3)], partition=0)
    worker = rig.start("worker")
    rig.drain(worker)

    assert not any(rig.audit())
    assert [line["source"]["offset"] for line in worker.logged("headers_dropped")] == [200]
    assert '"ok":202' in rig.run("replay").stdout


@pytest.mark.parametrize("paused", [True, False])
def test_a_topic_that_is_made_again_is_read_from_its_start(rig, paused):
    rig.send(map(article, range(100)))
    worker = rig.start("worker", session_timeout_s=45)
    rig.drain(worker)
    if paused:
        worker.popen.send_signal(signal.SIGSTOP)
    rig.admin.delete_topics([rig.articles])[rig.articles].result()
    wait_for(lambda: not rig.admin.create_topics([NewTopic(rig.articles, 4)])[rig.articles].exception(), "the topic")
    rig.connect(rig.address)
    rig.send(map(article, range(100, 400)))
    worker.popen.send_signal(signal.SIGCONT)
    wait_for(lambda: worker.check() or len(rig.latest(rig.captions)) == 400, "every caption", timeout_s=60)
    rig.drain(worker)

    assert worker.logged("topic_recreated")
    assert len(rig.read(rig.captions)) == 400


def test_partitions_that_are_added_are_read(rig):
    worker = rig.start("worker")
    worker.wait_for("partitions_assigned")
    rig.admin.create_partitions([NewPartitions(rig.articles, 6)])[rig.articles].result()
    wait_for(lambda: len(rig.ends(rig.articles)) == 6, "the partitions")
    rig.connect(rig.address)
    rig.send(map(article, range(10)), partition=5)
    rig.drain(worker, timeout_s=60)

    assert not any(rig.audit())


def send_compressed(rig, codec, events, partition=0):
    producer = rig.producer(compression_type=codec, message_max_bytes=10**9)
    for event in events:
        producer.produce(rig.articles, orjson.dumps(event), event["id"], partition=partition)
    assert not producer.flush(PATIENCE_S)


def test_small_articles_do_not_wait_for_a_backlog_of_large_ones_on_another_partition(rig):
    send_compressed(rig, "zstd", (article(number, unused="x" * 900_000) for number in range(150)))
    worker = rig.start("worker", module=FAULTY, fault_delay_s=0.1)
    worker.wait_until_finished(1)
    rig.send(map(article, range(150, 160)), partition=1)
    committed = wait_for(lambda: worker.check() or ((now := rig.committed())[1] == 10 and now), "the small articles")

    assert committed[0] < 100


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("codec", ["zstd", "gzip"])
def test_a_record_that_inflates_to_400_mb_is_a_dead_letter_and_is_not_copied_again_and_again(rig, codec):
    send_compressed(rig, codec, [article(1), article(2, unused="x" * 400_000_000), article(3)])
    worker = rig.start("worker")
    rig.drain(worker)

    assert rig.latest(rig.captions).keys() == {"a1", "a3"}
    assert [line["source"]["offset"] for line in worker.logged("dead_letter")] == [1]
    assert proc_bytes(worker.popen.pid, "VmHWM") < 1_100_000_000


def test_a_topic_that_stores_records_uncompressed_refuses_one_that_inflates_past_its_limit(rig):
    rig.configure(rig.articles, {"compression.type": "uncompressed"})
    for event in (article(1, unused="x" * 900_000), article(2, unused="x" * 1_100_000)):
        send_compressed(rig, "gzip", [event])

    assert rig.latest(rig.articles).keys() == {"a1"}

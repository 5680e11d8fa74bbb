"""Replay on Apache Kafka."""

import time
from datetime import UTC, datetime

import orjson
from confluent_kafka import TopicPartition

from tests.stream.conftest import FAULTY
from tests.stream.rig import article, wait_for

HOUR_MS = 3_600_000


def counts(replay, *names):
    replay.wait()
    assert replay.stdout, replay.stderr
    printed = orjson.loads(replay.stdout)
    return tuple(printed[name] for name in names)


def hours_ago(hours):
    return round(time.time() * 1000) - int(hours * HOUR_MS)


def iso(milliseconds):
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat()


def ids(numbers):
    return {f"a{number}" for number in numbers}


def test_a_replay_repeats_the_live_events_and_leaves_the_live_group_alone(any_rig, tmp_path):
    rig = any_rig
    (tmp_path / "day.jsonl").write_bytes(b"\n".join(orjson.dumps(article(number)) for number in range(300)))
    rig.run("publish", tmp_path / "day.jsonl")
    worker = rig.start("worker")
    rig.drain(worker)
    assert worker.stop() == 0
    committed = rig.committed()
    rig.send([article(300)])
    replay = rig.run("replay", "--processes", 2)

    assert (replay.wait(), *counts(replay, "articles", "ok", "superseded")) == (0, 301, 301, 0)
    assert replay.logged("replay_progress")[-1].keys() >= {"done", "total", "seconds_left"}
    audit = rig.audit()
    assert (audit.faults, audit.repeats) == ({}, 600)
    assert rig.committed() == committed


def test_other_settings_go_to_other_topics_and_a_finished_replay_starts_over(rig):
    rig.send(map(article, range(5)))
    elsewhere = {"caption_topic": f"{rig.group}-c2", "highlight_topic": f"{rig.group}-h2", "caption_chars": 30}
    for _ in range(2):
        assert counts(rig.run("replay", **elsewhere), "articles", "resumed") == (5, False)

    assert not rig.read(rig.captions)
    assert [len(event["caption"]["text"]) <= 30 for event in rig.events(elsewhere["caption_topic"])] == [True] * 10


def test_a_time_range_neither_restores_an_old_revision_nor_a_deleted_article(rig):
    rig.send(map(article, range(5)), timestamp=hours_ago(5))
    rig.send([*map(article, range(5, 15)), article(7, revision=2)], timestamp=hours_ago(3))
    rig.send([article(4)], timestamp=hours_ago(6))
    rig.send([article(5, revision=2), ("a6", None), article(15)], timestamp=hours_ago(1))
    window = ("--since", iso(hours_ago(4)), "--until", iso(hours_ago(2)))

    assert counts(rig.run("replay", *window, "--dry-run"), "articles", "superseded") == (8, 3)
    assert not rig.read(rig.captions)
    assert counts(rig.run("replay", *window), "articles", "superseded") == (8, 3)
    assert rig.latest(rig.captions).keys() == ids(range(7, 15))
    assert [event["revision"] for event in rig.events(rig.captions) if event["article_id"] == "a7"] == [2]


def test_revisions_without_keys_are_matched_across_partitions(rig):
    rig.send([(None, article(number)) for number in range(3)], partition=0, timestamp=hours_ago(2))
    rig.send([(None, article(0, revision=2)), ("a1", None)], partition=1, timestamp=hours_ago(1))

    assert counts(rig.run("replay", "--partitions", 0), "articles", "superseded") == (1, 2)
    assert rig.latest(rig.captions).keys() == {"a2"}


def test_offsets_and_ids_pick_single_records(rig, tmp_path):
    rig.send(map(article, range(5000)), partition=1)
    assert rig.run("replay", "--offsets", "1:10-12,1:11,1:4998-").wait() == 0
    assert rig.latest(rig.captions).keys() == ids([10, 11, 12, 4998, 4999])

    (tmp_path / "ids.txt").write_bytes("\ufeffa20\r\n\r\n a21 \r\nnobody\r\n".encode())
    replay = rig.run("replay", "--ids", "a22", "--ids-file", tmp_path / "ids.txt")
    assert (replay.wait(), replay.logged("ids_not_found")[0]["first"]) == (1, ["nobody"])
    assert rig.latest(rig.captions).keys() == ids([10, 11, 12, 20, 21, 22, 4998, 4999])
    assert rig.run("replay", "--offsets", "9:0-1", "--dry-run").wait() == 2


def test_shards_share_the_partitions_without_overlap(rig):
    rig.send(map(article, range(200)))
    shards = [rig.start("replay", shards=2, shard=shard) for shard in range(2)]

    assert all(0 < counts(shard, "articles")[0] < 200 for shard in shards)
    assert not any(rig.audit())


def test_a_killed_replay_resumes_up_to_the_end_that_it_fixed(rig):
    rig.send(map(article, range(1000)))
    started = time.monotonic()
    first = rig.start("replay", "--rate", 50)
    wait_for(lambda: first.check() or len(rig.read(rig.captions)) > 150, "some captions")
    first.kill()
    assert len(rig.read(rig.captions)) <= 50 * (time.monotonic() - started)
    rig.send([article(1000)])

    resumed, articles = counts(rig.run("replay"), "resumed", "articles")
    assert resumed
    assert articles < 1000
    assert rig.latest(rig.captions).keys() == rig.latest(rig.highlights).keys() == ids(range(1000))


def test_sigterm_ends_a_replay_with_status_143_and_the_next_run_repeats_nothing(rig):
    rig.send(map(article, range(500)))
    first = rig.start("replay", "--rate", 50)
    wait_for(lambda: first.check() or rig.read(rig.captions), "some captions")

    assert first.stop() == 143
    assert counts(rig.run("replay"), "resumed", "complete") == (True, True)
    assert not any(rig.audit())


def test_a_replay_rides_out_a_broker_restart(rig, apache_kafka):
    rig.send(map(article, range(1000)))
    replay = rig.start("replay", "--rate", 100)
    wait_for(lambda: replay.check() or any(rig.ends(rig.captions).values()), "some captions")
    apache_kafka.stop()
    apache_kafka.start()

    assert counts(replay, "complete", "articles") == (True, 1000)
    assert not any(rig.audit())


def test_the_newest_revision_has_the_last_word_when_it_arrives_during_the_replay(rig, tmp_path):
    rig.send([article(0, title="wait"), *map(article, range(1, 100))], partition=0)
    worker = rig.start("worker")
    rig.drain(worker)
    gate = tmp_path / "gate"
    replay = rig.start("replay", "--batch-size", 2, module=FAULTY, fault_gate=gate)
    wait_for(lambda: replay.check() or gate.exists(), "the replay to hold its first batch")
    rig.send([article(0, revision=2), ("a1", None), article(98, revision=2), ("a99", None)], partition=0)
    rig.drain(worker)
    gate.unlink()

    assert counts(replay, "superseded", "repaired") == (2, 2)
    for topic in (rig.captions, rig.highlights):
        latest = rig.latest(topic)
        assert (latest["a0"]["revision"], latest["a1"], latest["a98"]["revision"], latest["a99"]) == (2, None, 2, None)


def test_what_retention_has_removed_is_reported(rig):
    rig.send(map(article, range(50)), partition=0, timestamp=hours_ago(3))
    rig.send(map(article, range(50, 60)), partition=0, timestamp=hours_ago(1))
    for deleted in rig.admin.delete_records([TopicPartition(rig.articles, 0, 30)]).values():
        deleted.result()

    def outcome(*arguments):
        replay = rig.run("replay", "--dry-run", *arguments)
        return replay.wait(), *counts(replay, "articles", "removed"), len(replay.logged("range_removed"))

    assert outcome("--offsets", "0:20-39") == (1, 10, 10, 1)
    assert outcome("--since", iso(hours_ago(4))) == (1, 30, 30, 1)
    assert outcome("--since", iso(hours_ago(2))) == (0, 10, 0, 0)
    assert outcome() == (0, 30, 30, 1)


def test_dead_letters_are_listed_and_replayed_once_the_cause_is_fixed(rig):
    stories = [{"id": f"s{number}\x1b[2J", "text": article(number)["body"]} for number in range(3)]
    rig.send([article(1), *stories, (stories[2]["id"], None)])
    rig.drain(rig.start("worker"))
    listing = rig.run("dead-letters").stdout

    assert listing.count("the event has no 'body'") == 3
    assert "\x1b" not in listing
    replay = rig.run("replay", "--dead-letters", "--fields", "body=text")
    assert (replay.wait(), *counts(replay, "ok", "superseded")) == (0, 2, 1)
    assert [bool(rig.latest(rig.captions)[story["id"]]) for story in stories] == [True, True, False]
    assert len(rig.events(rig.captions)) == 3

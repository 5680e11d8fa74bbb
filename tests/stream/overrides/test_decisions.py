"""Editors' decisions with real workers and replays."""

import jsonschema
import orjson
from confluent_kafka import TopicPartition

from tests.stream.conftest import FAULTY
from tests.stream.consumer import printed_by_the_manuals_consumer
from tests.stream.editor import caption_text, create_override_topic, override, topic_of
from tests.stream.rig import ROOT, article, wait_for

PIN = "The bridge <b>is</b> done."
FIRST, SECOND = "Bridge number {} opens to traffic on Monday.", "The work took two years."


def start_worker(rig, **variables):
    return rig.start("worker", override_topic=topic_of(rig), **variables)


def test_each_decision_is_followed_by_one_event_and_outlives_a_revision(any_rig):
    rig = any_rig
    worker = start_worker(rig, captions="push=20,card=100")
    worker.wait_for("partitions_assigned")
    rig.send([article(1), (None, article(2)), ("other-key", article(3))])
    rig.drain(worker)

    assert override(rig, "pin", "a1", f"\ufeff {PIN}\r\n") == f"Caption: {PIN}\n"
    assert override(rig, "ban", "a2") == f"Banned: {FIRST.format(2)}\nCaption: {SECOND}\n"
    assert "add --by-id" in override(rig, "suppress", "a3", status=1)
    assert "no caption" in override(rig, "suppress", "a3", "--by-id")
    pinned, _, suppressed = (rig.latest(rig.captions)[key] for key in ("a1", "a2", "other-key"))
    assert pinned["caption"] == pinned["captions"]["card"]
    assert pinned["caption"].items() >= {"field": "override", "spans": [], "review": False}.items()
    assert pinned["captions"]["push"]["flags"][-1] == "pin_too_long"
    assert (suppressed["status"], suppressed["reason"], suppressed["captions"]["card"]) == (
        "skipped",
        "suppressed",
        None,
    )
    assert "Bridge" not in str(rig.latest(rig.highlights)["a2"]["highlights"])
    listed = [orjson.loads(line) for line in override(rig, "list", "--json").splitlines()]
    assert [(line["article_id"], line["action"]) for line in listed] == [
        ("a1", "pin"),
        ("a2", "ban"),
        ("a3", "suppress"),
    ]

    rig.send([article(1, title="Same body"), article(1, body=article(9)["body"])])
    rig.drain(worker)
    assert override(rig, "clear", "a1") == f"Caption: {FIRST.format(9)}\n"
    events = [event for event in rig.events(rig.captions) if event["article_id"] == "a1"]
    assert [(caption_text(event), event["reason"]) for event in events[1:4]] == [
        (PIN, "pinned"),
        (PIN, "pinned"),
        (PIN, "pinned, body_changed"),
    ]
    assert [event["caption"]["review"] for event in events[1:4]] == [False, False, True]
    assert len(events) == len({event["event_id"] for event in events}) == 5
    assert "a1" not in override(rig, "list")
    for topic, name in ((rig.captions, "caption"), (rig.highlights, "highlights")):
        schema = orjson.loads((ROOT / "stream" / "schemas" / f"{name}.json").read_bytes())
        for event in rig.events(topic):
            jsonschema.validate(event, schema)


def test_decisions_made_while_no_worker_runs_reach_the_revision_that_readers_see(rig):
    rig.send(map(article, range(30)), partition=0)
    rig.run("replay")
    for number in range(12):
        assert "has not come yet" in override(rig, "pin", f"a{number}", PIN, wait_s=0)
    # A worker that has not heard of the decisions takes a revision, a deletion and two broken records.
    too_much_markup = article(3, body="<b>a</b>" * 60_000)
    rig.send([article(0, revision=2), ("a1", None), {"id": "a2"}, too_much_markup], partition=0)
    unaware = rig.start("worker")
    rig.drain(unaware)
    unaware.stop()
    before = len(rig.read(rig.captions))

    worker = start_worker(rig)
    worker.wait_until_finished(11)
    assert worker.stop() == 0
    latest = rig.latest(rig.captions)
    assert (latest["a0"]["revision"], latest["a1"]) == (2, None)
    assert [caption_text(latest[f"a{number}"]) for number in (0, *range(2, 12))] == [PIN] * 11

    restarted = start_worker(rig)
    override(rig, "suppress", "a20")
    assert restarted.stop() == 0
    assert len(rig.read(rig.captions)) == before + 12, "a restart repeats no event"
    assert len(rig.read(rig.dead_letters)) == 2
    rig.start("worker").wait_for("decisions_ignored")


def test_a_decision_that_cannot_be_meant_is_refused_and_stores_nothing(rig):
    rig.send([{"id": f"a{number}", "text": article(number)["body"]} for number in range(4)], partition=0)
    rig.send([("a2", None)], partition=0)
    worker = start_worker(rig, fields="body=text", caption_chars=50)
    rig.drain(worker)

    def refused(*arguments, status=1, **variables):
        return override(rig, *arguments, status=status, **{"fields": "body=text"} | variables)

    assert "no event of article 'a9'" in refused("pin", "a9", PIN)
    assert "is deleted" in refused("pin", "a2", PIN)
    assert "may have 50" in refused("pin", "a1", "word " * 11)
    assert "no such sentence" in refused("ban", "a1", "The mayor has ordered lunch.")
    assert "the workers' --fields" in refused("ban", "a1", fields="")
    assert f"decisions from '{topic_of(rig)}'" in refused("pin", "a1", PIN, override_topic="misspelt")
    assert "cleanup.policy" in refused("pin", "a1", PIN, override_topic=rig.highlights)
    assert "STANDFIRST_OVERRIDE_TOPIC" in refused("list", status=2, override_topic="")
    for text in ("", " \n", "a\x1b[2J", "\udcff", "x" * 5001):
        assert "the text" in refused("ban", "a1", text, status=2)
    assert not rig.read(topic_of(rig))

    override(rig, "pin", "a1", SECOND, fields="body=text")
    assert "pinned caption" in refused("ban", "a1")
    assert "pinned caption" in refused("ban", "a1", "took two years")

    producer = rig.producer()
    producer.produce(topic_of(rig), b'{"version": 2}', b"caption:a1", 0)
    producer.flush()
    worker.wait_for("decision_unreadable")
    for answer in rig.admin.delete_records([TopicPartition(rig.articles, 0, 1)]).values():
        answer.result()
    assert "stored, but" in refused("suppress", "a0")
    assert worker.wait_for("decision_without_article")["article_id"] == "a0"
    rig.send([{"id": "a0", "text": article(0)["body"]}], partition=0)
    rig.drain(worker)
    assert rig.latest(rig.captions)["a0"]["reason"] == "suppressed"


def test_a_decision_has_the_last_word_when_it_is_made_during_a_replay(rig, tmp_path):
    create_override_topic(rig, partitions=3)
    rig.send([article(0, title="wait"), *map(article, range(1, 100))], partition=0)
    rig.drain(start_worker(rig))
    gate = tmp_path / "gate"
    replay = rig.start("replay", "--batch-size", 2, module=FAULTY, fault_gate=gate, override_topic=topic_of(rig))
    wait_for(lambda: replay.check() or gate.exists(), "the replay to hold its first batch")
    for key in ("a1", "a99"):
        override(rig, "pin", key, PIN)
    gate.unlink()

    assert replay.wait() == 0
    assert orjson.loads(replay.stdout).items() >= {"articles": 100, "repaired": 1}.items()
    latest = rig.latest(rig.captions)
    assert [key for key in sorted(latest) if caption_text(latest[key]) == PIN] == ["a1", "a99"]


def test_the_manuals_consumer_follows_each_decision_and_no_late_repeat(bare_rig):
    rig = bare_rig.create_topics(partitions=1)
    rig.send([article(1)])
    worker = start_worker(rig, review_below=0)
    rig.drain(worker)
    override(rig, "pin", "a1", PIN)
    rig.send([article(2, id="a1")])
    rig.drain(worker)
    for action in ("suppress", "clear", "ban"):
        override(rig, action, "a1")
    producer, events = rig.producer(), rig.read(rig.captions)
    for key, message in [*(("a1", message) for message in events[::-1]), ("end", events[0])]:
        producer.produce(rig.captions, message.value(), key)
    producer.flush()

    *shown, _ = printed_by_the_manuals_consumer(rig, last_key="end").splitlines()
    expected = [FIRST.format(1), PIN, f"{PIN} (review)", "None", FIRST.format(2), SECOND]
    assert [line.removeprefix("a1").strip() for line in shown] == expected


def test_pinning_again_keeps_the_grade_of_the_caption_that_was_replaced(rig):
    rig.send([article(1)])
    worker = start_worker(rig)
    rig.drain(worker)
    override(rig, "pin", "a1", PIN)
    once = override(rig, "export")

    override(rig, "pin", "a1", PIN)
    assert '"unfit"' in once
    assert override(rig, "export") == once


def test_decisions_can_be_erased_when_the_caption_topic_has_forgotten_their_article(rig):
    rig.send([article(1), ("other-key", article(2)), article(3)])
    rig.run("replay")
    for name in ("a1", "other-key", "a3"):
        override(rig, "pin", name, PIN, wait_s=0)
    without_events = {"caption_topic": rig.dead_letters}

    assert "Cleared." in override(rig, "clear", "a1", **without_events)
    assert "Cleared." in override(rig, "clear", "a2", "--by-id", **without_events)
    assert "has no event" in override(rig, "clear", "a9", status=1, **without_events)
    assert [line.split()[1] for line in override(rig, "list").splitlines()] == ["a3"]

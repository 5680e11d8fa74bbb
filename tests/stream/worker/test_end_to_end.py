"""The contract, on the embedded broker and on Apache Kafka."""

import hashlib
import re
import subprocess
from importlib.resources import files

import jsonschema
import orjson
import pytest

from deploy.kafka.broker import java
from stream.cli.demo import SAMPLES
from summarizers.options import DEFAULT_METHOD
from tests.stream.consumer import printed_by_the_manuals_consumer
from tests.stream.rig import PATIENCE_S, article


def validator(name):
    schema = orjson.loads((files("stream") / "schemas" / f"{name}.json").read_bytes())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


@pytest.mark.parametrize("processes", [1, 2])
def test_published_files_come_out_as_summarize_prints_them(any_rig, processes):
    rig = any_rig
    assert rig.run("publish", SAMPLES).stdout == f"10 published to {rig.articles}, 0 rejected\n"
    worker = rig.start("worker", "--processes", processes, method=DEFAULT_METHOD)
    printed = rig.run("summarize", "--json", SAMPLES, method=DEFAULT_METHOD).stdout.splitlines()
    expected = {line["id"]: line for line in map(orjson.loads, printed)}
    rejected = expected.pop("broken")
    rig.drain(worker)

    samples = {sample["id"]: sample for sample in map(orjson.loads, SAMPLES.read_bytes().splitlines())}
    for topic, field in ((rig.captions, "caption"), (rig.highlights, "highlights")):
        events = rig.latest(topic)
        assert events.keys() == expected.keys()
        for key, event in events.items():
            validator("article").validate(samples[key])
            validator(field).validate(event)
            shared = ("status", "reason", "language", "method", "model", field)
            assert [event[name] for name in shared] == [expected[key][name] for name in shared]
            assert event["body_sha256"] == hashlib.sha256(samples[key]["body"].encode()).hexdigest()
    assert not validator("article").is_valid(samples["broken"])
    [letter] = map(orjson.loads, rig.run("dead-letters", "--json").stdout.splitlines())
    assert (letter["article_id"], letter["reason"]) == ("broken", rejected["reason"])
    assert orjson.loads(letter["value"]) == samples["broken"]
    assert worker.stop() == 0


@pytest.mark.usefixtures("pretrained_encoder")
def test_a_worker_with_the_careful_judge_publishes_what_summarize_prints(rig):
    rig.run("publish", SAMPLES)
    printed = rig.run("summarize", "--json", SAMPLES, method=DEFAULT_METHOD, judge="careful").stdout.splitlines()
    expected = {line["id"]: line["caption"] for line in map(orjson.loads, printed) if line["caption"]}
    worker = rig.start("worker", "--processes", 2, method=DEFAULT_METHOD, judge="careful")
    rig.drain(worker)

    captions = {key: event["caption"] for key, event in rig.latest(rig.captions).items() if event["caption"]}
    assert captions.keys() == expected.keys() != set()
    for key, caption in captions.items():
        assert caption["text"] == expected[key]["text"]
        assert caption["confidence"] == pytest.approx(expected[key]["confidence"], abs=0.002)
    assert worker.stop() == 0


def test_tombstones_pass_through_and_dead_letters_keep_the_original(rig):
    rig.send([article(1, revision=7, metadata={"desk": "city"}), ("a1", None), (None, article(2))])
    rig.send([(b"\xff", b"\x00not json")], headers=[("trace", b"t-1"), ("empty", None)], partition=2)
    rig.drain(rig.start("worker"))

    for topic in (rig.captions, rig.highlights):
        first, tombstone = [message for message in rig.read(topic) if message.key() == b"a1"]
        event = orjson.loads(first.value())
        assert (event["revision"], event["metadata"], tombstone.value()) == (7, {"desk": "city"}, None)
        assert int(dict(tombstone.headers())["standfirst-source-offset"]) > event["source"]["offset"]
        assert rig.latest(topic)["a2"]["article_id"] == "a2"
    [letter] = rig.read(rig.dead_letters)
    headers = dict(letter.headers())
    assert (letter.key(), letter.value(), headers["trace"], headers["empty"]) == (
        b"\xff",
        b"\x00not json",
        b"t-1",
        None,
    )
    assert headers["standfirst-reason"].startswith(b"invalid JSON")
    assert (headers["standfirst-source-topic"].decode(), headers["standfirst-source-partition"]) == (rig.articles, b"2")


def test_a_trace_goes_from_an_article_to_both_events(rig):
    trace = ("traceparent", b"00-%032x-%016x-01" % (7, 8))
    rig.send([article(1), ("a1", None)], headers=[trace])
    rig.drain(rig.start("worker", processes=2))

    for topic in (rig.captions, rig.highlights):
        assert [trace in message.headers() for message in rig.read(topic)] == [True, True]


def test_input_may_use_any_compression_and_the_users_own_schema(rig):
    codecs = ("gzip", "snappy", "lz4", "zstd")
    for codec in codecs:
        producer = rig.producer(compression_type=codec)
        event = {"story": {"uuid": codec, "parts": [{"html": f"<p>{article(1)['body']}</p>"}]}, "pad": "x" * 2000}
        producer.produce(rig.articles, orjson.dumps(event))
        assert not producer.flush(PATIENCE_S)
    rig.drain(rig.start("worker", "--fields", "id=story.uuid, body=story.parts.0.html"))

    captions = rig.latest(rig.captions)
    assert captions.keys() == {*codecs}
    assert all(event["caption"]["text"].startswith("Bridge number 1 opens") for event in captions.values())


def test_apaches_own_tools_agree_on_partitions_and_read_the_events(rig):
    def tool(name, topic, *arguments, text=""):
        command = java(
            f"org.apache.kafka.tools.{name}", "--bootstrap-server", rig.address, "--topic", topic, *arguments
        )
        command.insert(1, "-Dfile.encoding=UTF-8")
        return subprocess.run(
            command, input=text, capture_output=True, encoding="utf-8", check=True, timeout=PATIENCE_S
        )

    keys = [f"bericht-{number}-{'é' * (number % 5)}" for number in range(100)]
    lines = "".join(f"{key}\t{orjson.dumps(article(0, id=key)).decode()}\n" for key in keys)
    tool("ConsoleProducer", rig.articles, "--reader-property", "parse.key=true", text=lines)
    rig.drain(rig.start("worker"))

    chosen_by_java = {message.key().decode(): message.partition() for message in rig.read(rig.articles)}
    assert len({*chosen_by_java.values()}) == 4
    for topic in (rig.captions, rig.highlights):
        assert {message.key().decode(): message.partition() for message in rig.read(topic)} == chosen_by_java
    printed = tool("consumer.ConsoleConsumer", rig.captions, "--from-beginning", "--max-messages", "100").stdout
    events = [orjson.loads(line) for line in printed.splitlines() if line.startswith("{")]
    assert sorted(event["article_id"] for event in events) == sorted(keys)


def test_the_manuals_consumer_applies_each_change_once(bare_rig):
    rig = bare_rig.create_topics(partitions=1)
    first, edited = article(1), article(2, id="a1")
    rig.send([first, edited, first, article(3), ("a3", None), article(4)])
    rig.drain(rig.start("worker"))
    *changes, last = rig.read(rig.captions)
    producer = rig.producer()
    for message in [*changes, *changes[::-1]]:
        producer.produce(rig.captions, message.value(), message.key(), headers=message.headers())
    producer.produce(rig.captions, last.value(), "end")
    assert not producer.flush(PATIENCE_S)

    printed = printed_by_the_manuals_consumer(rig, last_key="end")
    shown = re.findall(r"^(\w+) (?:Bridge number )?(\w+)", printed, re.MULTILINE)
    assert [" ".join(pair) for pair in shown] == ["a1 1", "a1 2", "a1 1", "a3 3", "a3 None", "a4 4", "end 4"]


def test_publish_names_what_it_rejects_and_publishes_the_rest(rig, tmp_path):
    rig.configure(rig.articles, {"max.message.bytes": 2000})
    events = [orjson.dumps(event) for event in (article(1), {"body": "No id here."}, article(3, pad="x" * 2000))]
    (tmp_path / "day.jsonl").write_bytes(b"\n".join([*events, b"{cut"]))
    publish = rig.run("publish", tmp_path / "day.jsonl", tmp_path / "absent.txt")

    assert publish.wait() == 1
    assert [line.split(": ")[1] for line in publish.stderr.splitlines()] == ["day.jsonl:3", "day.jsonl:4", "absent.txt"]
    assert rig.latest(rig.articles).keys() == {"a1", "day.jsonl:2"}

"""Records in, records out, without a broker."""

from functools import cache

import jsonschema
import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream.processing.engine import Engine
from stream.processing.events import read_dead_letter
from stream.records import Record
from stream.settings import ProcessingSettings
from tests.stream.rig import ROOT, article


@cache
def processor(**flags):
    chosen = ProcessingSettings.load(method="lead", device="cpu", **flags)
    return Engine(chosen)


def process(value, key=b"k", headers=(), limit=10**6, offset=5, using=None):
    value = orjson.dumps(value) if isinstance(value, dict) else value
    limits = dict.fromkeys(("article-captions", "article-highlights", "article-dead-letters"), limit)
    [outcome] = (using or processor()).process([Record("in", 2, offset, 0, key, value, headers)], limits).outcomes
    return outcome


def caption(*arguments, **options):
    return orjson.loads(process(*arguments, **options).outputs[0].value)


def test_event_id_ignores_where_and_how_the_article_was_written():
    one = caption(article(1, metadata={"a": 1, "b": 2}))
    other = caption(article(1, metadata={"b": 2, "a": 1}, ignored=True), key=b"other", offset=99)

    assert one["event_id"] == other["event_id"]
    assert other["source"] == {"topic": "in", "partition": 2, "offset": 99}


def test_event_id_changes_with_the_article_and_the_settings():
    changes = [{}, {"id": "b"}, {"body": "Else."}, {"title": "T"}, {"revision": 2}, {"metadata": 0}, {"language": "nl"}]
    ids = [caption(article(1, **change))["event_id"] for change in changes]
    ids.append(caption(article(1), using=processor(caption_chars=50))["event_id"])

    assert len({*ids}) == len(ids)


def test_the_key_and_the_id_stand_in_for_each_other():
    assert process(article(1, id=0), key=None).outputs[0].key == b"0"
    assert caption({"body": "A bridge opens today."}, key="sleutel-é".encode())["article_id"] == "sleutel-é"


def test_a_byte_order_mark_changes_nothing():
    assert caption(b"\xef\xbb\xbf" + orjson.dumps(article(1))) == caption(article(1))


def test_an_article_without_prose_clears_both_outputs():
    cleared, highlights = (orjson.loads(output.value) for output in process(article(1, body=" ")).outputs)

    assert (cleared["status"], cleared["caption"], highlights["highlights"]) == ("skipped", None, [])


def test_patterns_keep_a_sentence_out(tmp_path):
    (tmp_path / "patterns").write_text("opens to traffic\n")

    assert "opens" not in caption(article(1), using=processor(patterns=tmp_path / "patterns"))["caption"]["text"]


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        (b"k", b"", "invalid JSON"),
        (b"k", b"\xff\xfe{}", "invalid JSON"),
        (b"k", b"[]", "not a JSON object"),
        (b"k", b'{"body": 3}', "'body' is not a string"),
        (None, b'{"body": "Text."}', "no key"),
        (None, None, "tombstone has no key"),
        (b"k", b'{"body": "A", "metadata": ' + b"[" * 250 + b"0." + b"1" * 3500 + b"]" * 250 + b"}", "too deeply"),
        (b"k", b'{"body": "A bridge opens.", "metadata": ' + b"[" * 300 + b"]" * 300 + b"}", "nested too deeply"),
    ],
)
def test_a_record_that_can_never_be_processed_is_a_dead_letter(key, value, reason):
    [letter] = process(value, key).outputs

    assert letter[:3] == ("article-dead-letters", key, value)
    assert reason in read_dead_letter(Record("dead", 0, 0, 0, *letter[1:])).reason


def test_no_depth_of_metadata_ends_the_worker():
    using = processor()
    values = [b'{"body": "A bridge opens.", "metadata": ' + b"[" * n + b"]" * n + b"}" for n in range(245, 265)]

    assert {process(value, using=using).status for value in values} == {"ok", "dead_letter"}


@pytest.mark.parametrize(("key", "omitted"), [(b"k", b"value"), (b"k" * 2000, b"key,value,headers")])
def test_a_dead_letter_leaves_out_what_its_topic_cannot_take(key, omitted):
    [letter] = process(b"x" * 2000, key, limit=1000).outputs

    assert letter.fits(1000)
    assert dict(letter.headers)["standfirst-omitted"] == omitted


def test_a_dead_letter_that_fails_again_has_only_its_new_reason():
    [first] = process(b"[]", headers=[("trace", b"1")]).outputs
    [second] = process(b"[]", headers=first.headers).outputs

    assert second.headers == first.headers


_JSON = st.recursive(st.none() | st.integers(-9, 9) | st.text(), st.lists, max_leaves=3)
_EVENTS = st.dictionaries(st.sampled_from(["id", "body", "title", "format", "language", "metadata"]), _JSON | st.text())


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.none() | st.binary(), st.none() | st.binary() | _EVENTS)
def test_any_record_gives_both_events_or_one_dead_letter(key, value):
    outcome = process(value, key)

    expected = (
        ["article-dead-letters"] if outcome.status == "dead_letter" else ["article-captions", "article-highlights"]
    )
    assert [output.topic for output in outcome.outputs] == expected


def test_named_captions_and_alternatives_go_into_the_caption_event_as_its_schema_says():
    using = processor(captions="push=40,card=160", alternatives=2)
    schema = orjson.loads((ROOT / "stream" / "schemas" / "caption.json").read_bytes())
    event, cleared = caption(article(1), using=using), caption(article(1, body=""), using=using)

    assert (list(event["captions"]), len(event["alternatives"])) == (["push", "card"], 2)
    assert (cleared["captions"], cleared["alternatives"]) == ({"push": None, "card": None}, [])
    jsonschema.validate(event, schema)
    jsonschema.validate(cleared, schema)
    event["captions"]["push"]["confidence"] = 2
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(event, schema)


def test_event_id_changes_with_the_rules_and_with_language_files(monkeypatch, tmp_path):
    (tmp_path / "it.toml").write_text('titles = "Avv"\n')
    ids = [caption(article(1), using=processor(**flags))["event_id"] for flags in ({}, {"languages": tmp_path})]
    monkeypatch.setattr("summarizers.pipeline.RULES_REVISION", 0)

    ids.append(caption(article(1), using=processor(group="after-an-upgrade"))["event_id"])

    assert len(set(ids)) == 3


def test_a_record_that_could_not_be_read_is_a_dead_letter_with_that_reason():
    record = Record("in", 2, 5, 0, b"k", b"", problem="the record has 17000000 bytes")
    [outcome] = processor().process([record], {"article-dead-letters": 10**6}).outcomes
    headers = dict(outcome.outputs[0].headers)

    assert (headers["standfirst-reason"], headers["standfirst-omitted"]) == (record.problem.encode(), b"value")

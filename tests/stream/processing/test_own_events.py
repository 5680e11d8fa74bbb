"""Blocks and intros, from a record to its events."""

from hashlib import sha256

import jsonschema
import orjson

from tests.stream.processing.test_processor import caption, process, processor
from tests.stream.rig import ROOT

MAPPING = "body=parts.*.content,intro=dek"
DEK, TEXT = "The Wierdam ferry will sail again from May.", "It was laid up in October."


def test_both_events_meet_their_schemas_and_carry_the_hashes_that_the_manual_describes():
    event = {"dek": DEK, "publisher": "courier", "parts": [{"url": "a.jpg"}, {"content": TEXT}]}
    outputs = process(event, using=processor(fields=MAPPING, highlight_words=50)).outputs
    captions, highlights = (orjson.loads(output.value) for output in outputs)

    for name, value in (("caption", captions), ("highlights", highlights)):
        jsonschema.validate(value, orjson.loads((ROOT / "stream" / "schemas" / f"{name}.json").read_bytes()))
        assert value["body_sha256"] == sha256(f"\0{TEXT}".encode()).hexdigest()
        assert value["intro_sha256"] == sha256(DEK.encode()).hexdigest()
        assert value.keys().isdisjoint({"intro", "blocks"})
    assert captions["caption"]["field"] == "intro"
    origins = [(highlight.get("field"), highlight["spans"][0].get("block")) for highlight in highlights["highlights"]]
    assert origins == [("intro", None), (None, 1)]


def test_event_id_changes_with_whatever_moves_a_span():
    events = [{"body": TEXT}, {"body": [TEXT]}, {"body": [None, TEXT]}, {"body": TEXT, "dek": DEK}]

    assert len({caption(event, using=processor(fields="intro=dek"))["event_id"] for event in events}) == 4

"""What users built on release 1.0.0, or stored with it, still works."""

import json
from pathlib import Path
from unittest.mock import Mock

import jsonschema
import pytest
from confluent_kafka import TopicPartition
from typer.testing import CliRunner

from stream.cli.app import app
from stream.processing.engine import Engine
from stream.processing.events import read_dead_letter
from stream.records import Record
from stream.replay import checkpoint
from stream.replay.settings import ReplaySettings
from stream.settings import ProcessingSettings
from summarizers import Article, Summarizer
from tests.golden.record import read_lines
from tests.released.files import read_json, without_additions

RELEASE = Path(__file__).with_name("1.0.0")
SCHEMAS = {"article-captions": "caption.json", "article-highlights": "highlights.json"}
ADDED_HEADERS = {"standfirst-settings"}
TODAYS_SCHEMAS = Path(__file__).parents[2] / "stream" / "schemas"


INTERFACE = read_json(RELEASE / "interface.json")
EXCHANGES = read_lines(RELEASE / "records.jsonl")


def as_record(stored):
    key, value = (stored[name] and stored[name].encode() for name in ("key", "value"))
    headers = [(name, text.encode()) for name, text in stored["headers"]]
    return Record(stored["topic"], stored.get("partition", 0), stored.get("offset", 0), 0, key, value, headers)


def test_a_summarizer_takes_every_argument_that_it_took():
    arguments = {"model": RELEASE / "model", "device": "cpu", "highlight_words": 9, "caption_chars": 99, "patterns": []}
    assert ["method", *arguments] == INTERFACE["api"]["Summarizer"]
    assert Summarizer("lead", **arguments).fingerprint == Summarizer(method="lead", **arguments).fingerprint


@pytest.mark.parametrize("stored", read_lines(RELEASE / "scores.jsonl"), ids=lambda stored: stored["method"])
def test_each_part_of_the_model_folder_gives_the_same_scores(stored):
    events = read_lines(RELEASE / "articles.jsonl")
    articles = [Article(event["id"], event["body"], event["title"], language=event["language"]) for event in events]
    summaries = Summarizer(stored["method"], model=RELEASE / "model", device="cpu").summarize(articles, explain=True)
    for summary, scores in zip(summaries, stored["scores"], strict=True):
        assert [sentence.score for sentence in summary.sentences] == pytest.approx(scores, abs=2e-4)
        assert summary.caption.text


@pytest.mark.parametrize("exchange", EXCHANGES, ids=lambda exchange: str(exchange["input"]["key"]))
def test_a_record_gives_outputs_that_an_old_consumer_reads(exchange):
    settings = ProcessingSettings.load(model=RELEASE / "model", device="cpu", method="lead")
    limits = dict.fromkeys(settings.output_topics, 10**6)
    [outcome] = Engine(settings).process([as_record(exchange["input"])], limits).outcomes
    for output, old in zip(outcome.outputs, map(as_record, exchange["outputs"]), strict=True):
        headers = [(name, value) for name, value in output.headers if name not in ADDED_HEADERS]
        assert (output.topic, output.key, headers) == (old.topic, old.key, old.headers)
        if old.value and old.topic in SCHEMAS:
            event, old_event = json.loads(output.value), json.loads(old.value)
            jsonschema.validate(event, read_json(RELEASE / "schemas" / SCHEMAS[old.topic]))
            del old_event["event_id"]  # It changes with the rules, as the result may.
            assert without_additions(event, old_event) == old_event
        else:
            assert output.value == old.value


def test_stored_events_meet_todays_schemas():
    outputs = [output for exchange in EXCHANGES for output in exchange["outputs"]]
    events = [output for output in outputs if output["value"] and output["topic"] in SCHEMAS]
    assert len(events) == 6
    for event in events:
        jsonschema.validate(json.loads(event["value"]), read_json(TODAYS_SCHEMAS / SCHEMAS[event["topic"]]))


def test_a_stored_dead_letter_is_read():
    letter = read_dead_letter(as_record(EXCHANGES[-1]["outputs"][0]))
    assert letter == ("the event has no 'body'", "articles", 3, 105)


def test_a_replay_resumes_from_a_stored_checkpoint(monkeypatch):
    stored = read_json(RELEASE / "checkpoint.json")
    offsets = [TopicPartition("articles", **entry) for entry in stored["offsets"]]
    monkeypatch.setattr(checkpoint, "new_consumer", lambda *_: Mock(committed=Mock(return_value=offsets)))
    settings = ReplaySettings.load(model=RELEASE / "model", device="cpu", **stored["settings"])
    opened = checkpoint.Checkpoint(settings, None, Engine(settings).summarizer.settings_fingerprint)
    assert (opened.group, opened.unfinished([0, 1])) == (stored["group"], {0: range(120, 500), 1: range(80, 80)})


def test_evaluation_results_keep_their_fields_and_figures(tmp_path, monkeypatch):
    monkeypatch.chdir(RELEASE)
    written = tmp_path / "results.json"
    CliRunner().invoke(app, ["evaluate", "articles.jsonl", "--model", "model", "--words", "20", "--json", str(written)])
    today, stored = read_json(written), read_json(RELEASE / "evaluation.json")
    for results in (today, stored):
        del results["preparing_cpu_ms"]
        for system in results["systems"]:
            del system["cpu_ms"]
            for gain in (system["gain"] or {}).values():
                gain["p"] = round(gain["p"], 1)  # It comes from random permutations.
    assert without_additions(today, stored) == stored

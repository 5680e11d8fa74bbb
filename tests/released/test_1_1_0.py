"""What users stored with release 1.1.0 still works."""

import json
import tarfile
from pathlib import Path

import jsonschema
import pytest
from typer.testing import CliRunner

from stream.overrides.decision import read_decision
from stream.processing.engine import Engine
from stream.records import Record
from stream.settings import ProcessingSettings
from summarizers import Article, Summarizer
from summarizers.captions.judge.judge import judge_for
from summarizers.cli.app import app
from summarizers.model import Model
from tests.golden.record import read_lines
from tests.released.files import read_json, without_additions
from tests.summarizers.samples import write_lines

RELEASE = Path(__file__).with_name("1.1.0")
EVENTS = read_lines(RELEASE.with_name("1.0.0") / "articles.jsonl")
ARTICLES = [Article(event["id"], event["body"], event["title"], language=event["language"]) for event in EVENTS]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(RELEASE / "model.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "model"


def test_a_stored_judge_gives_the_same_confidences(model):
    summarizer = Summarizer("lead", model=model, device="cpu", languages=None, profiles=None, alternatives=2)
    for summary, stored in zip(summarizer.summarize(ARTICLES), read_lines(RELEASE / "confidences.jsonl"), strict=True):
        today = {caption.text: caption.confidence for caption in (summary.caption, *summary.alternatives)}
        assert today == pytest.approx(stored, abs=1.1e-3)


def test_a_stored_judge_shortens(model):
    for summary in Summarizer("lead", model=model, caption_chars=40).summarize(ARTICLES):
        assert len(summary.caption.text) <= 40
        assert "caption_cut" in summary.caption.flags


def test_a_stored_judge_is_a_warm_start_and_goes_on_shortening_by_rule(model, tmp_path):
    body = "The harbour board has ordered a crane for the north quay."
    cut = {"spans": [[0, body.index(" for")]], "grade": "good"}
    line = {"language": "en", "body": body, "good": [body], "shortened": [cut, cut | {"written_for": 40}]}
    grades = write_lines(tmp_path / "grades.jsonl", [line] * 4)
    arguments = ["train", "--grades", grades, "--out", tmp_path / "new", "--from", model, "--warm-start"]
    assert CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).exit_code == 0
    assert not judge_for(Model(tmp_path / "new")).shortening.can_draft
    [summary] = Summarizer("lead", model=tmp_path / "new", caption_chars=40).summarize([Article("a", body)])
    assert summary.caption.text.startswith("The harbour board has ordered")


@pytest.mark.parametrize("stored", read_lines(RELEASE / "decisions.jsonl"), ids=lambda stored: stored["key"][:3])
def test_a_stored_decision_is_read_whole(stored):
    key, old = stored["key"].encode(), json.loads(stored["value"])
    read = read_decision(Record("article-overrides", 0, 0, 0, key, stored["value"].encode(), []))
    assert without_additions(read.decision.model_dump(mode="json"), old) == old
    assert read.decision.record_key(read.key) == key


def test_todays_events_meet_its_schemas():
    settings = ProcessingSettings.load(method="lead", captions={"push": 90}, alternatives=1)
    event = {"id": "a", "language": "en", "body": "The harbour board has reopened the for the first time in years."}
    record = Record("articles", 0, 0, 0, b"a", json.dumps(event).encode(), [])
    [outcome] = Engine(settings).process([record], dict.fromkeys(settings.output_topics, 10**6)).outcomes
    for output, schema in zip(outcome.outputs, ("caption.json", "highlights.json"), strict=True):
        jsonschema.validate(json.loads(output.value), read_json(RELEASE / "schemas" / schema))
    assert json.loads(outcome.outputs[0].value)["caption"]["flags"] == ["caption_damaged"]

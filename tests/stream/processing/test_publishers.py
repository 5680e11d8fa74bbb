"""Publishers and their profiles, from a record to its events."""

from contextlib import closing

import orjson
import pytest

from stream.processing.engine import Engine
from stream.records import Record
from stream.settings import ProcessingSettings
from summarizers import Article, Summarizer
from tests.stream.processing.test_processor import caption, process, processor
from tests.stream.rig import article
from tests.summarizers.test_profiles import OTHER_MODEL


@pytest.mark.parametrize(
    ("given", "copied"), [("Courier", "Courier"), (7, "7"), ({"name": "Courier"}, None), ("", None)]
)
def test_the_publisher_is_copied_to_both_events_if_it_is_a_name(given, copied):
    events = [orjson.loads(output.value) for output in process(article(1, publisher=given)).outputs]

    assert [event.get("publisher") for event in events] == [copied, copied]
    assert (events[0]["event_id"] == caption(article(1))["event_id"]) == (copied is None)


def test_a_mapped_publisher_that_is_no_name_is_a_dead_letter():
    outcome = process(article(1, source={"name": "Courier"}), using=processor(fields="publisher=source"))

    assert (outcome.status, outcome.reason) == ("dead_letter", "'source' is neither a string nor an integer")


def test_a_profile_changes_only_its_own_publishers_event_ids(tmp_path):
    (tmp_path / "profiles.toml").write_text("[publishers.courier]\ncaption_chars = 40")
    before, after = processor(), processor(profiles=tmp_path / "profiles.toml")
    courier, herald = article(1, publisher="courier"), article(1, publisher="herald")

    assert caption(herald, using=before) == caption(herald, using=after)
    assert caption(courier, using=before)["event_id"] != caption(courier, using=after)["event_id"]
    assert len(caption(courier, using=after)["caption"]["text"]) <= 40


@pytest.mark.slow
def test_child_processes_run_each_profiles_model_on_the_shared_device(tmp_path):
    (tmp_path / "profiles.toml").write_text(f"[publishers.courier]\nmodel = '{OTHER_MODEL}'")
    settings = ProcessingSettings.load(profiles=tmp_path / "profiles.toml", processes=2, device="cpu")
    records = [Record("in", 0, 0, 0, b"k", orjson.dumps(article(1, publisher=name))) for name in ("courier", "herald")]

    with closing(Engine(settings)) as engine:
        outcomes = engine.process(records, dict.fromkeys(settings.output_topics, 10**6)).outcomes

    for outcome, model in zip(outcomes, (OTHER_MODEL, None), strict=True):
        [expected] = Summarizer(model=model, device="cpu").summarize([Article(**article(1))])
        event = orjson.loads(outcome.outputs[1].value)
        assert (event["model"], event["highlights"]) == (expected.model, expected.to_dict()["highlights"])

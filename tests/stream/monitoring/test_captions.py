"""What the log and the metrics say about captions, and that the manual's `jq` lines find it."""

import re
import subprocess

import orjson
import pytest
import structlog

from stream.monitoring import logs
from stream.monitoring.captions import MOST_OTHER_PUBLISHERS
from stream.monitoring.monitor import Metrics, Monitor
from stream.processing.processor import Processor
from stream.records import Override, Record
from stream.settings import ProcessingSettings
from summarizers.devices.lazy_device import LazyDevice
from summarizers.model import Model
from tests.deploy.tools import tool
from tests.stream.rig import ROOT, article

PROFILES = "[publishers.Courier]\nreview_below = 1\n[publishers.late]\n"


class Watched:
    """A processor and its monitor, as a worker has them."""

    def __init__(self, folder, **flags):
        (folder / "profiles.toml").write_text(PROFILES)
        flags |= {"method": "lead", "device": "cpu", "review_below": 0, "profiles": folder / "profiles.toml"}
        self.settings = ProcessingSettings.load(log_format="json", **flags)
        logs.configure(self.settings)
        self.processor, self.metrics = Processor(self.settings, LazyDevice("cpu", Model())), Metrics()
        self.monitor = Monitor(self.metrics, self.processor.summarizer, lambda: None)

    def run(self, events, override=None):
        records = [Record("in", 0, n, 0, b"k", orjson.dumps(e), override=override) for n, e in enumerate(events)]
        result = self.processor.process(records, dict.fromkeys(self.settings.output_topics, 10**6))
        self.monitor.batch(records, result)
        return [orjson.loads(outcome.outputs[0].value) for outcome in result.outcomes]

    def samples(self, name):
        found = [sample for family in self.metrics.registry.collect() for sample in family.samples]
        return {tuple(sample.labels.values()): sample.value for sample in found if sample.name == name}


@pytest.fixture(autouse=True)
def _default_log_afterwards():
    yield
    structlog.reset_defaults()


def test_captions_are_counted_by_publisher_and_verdict(tmp_path):
    watched = Watched(tmp_path)
    [event] = watched.run([article(1, publisher=" COURIER")])
    watched.run([article(2, publisher="post"), article(3), article(4, publisher="post", body=""), {"id": "broken"}])
    watched.run([article(5, publisher="post")], Override(0, suppressed=True))
    watched.run(
        [article(1, publisher="post"), article(2, publisher="post")], Override(0, "Ours.", event["body_sha256"])
    )

    assert {labels: n for labels, n in watched.samples("standfirst_captions_total").items() if n} == {
        ("courier", "review"): 1,
        ("none", "passed"): 1,
        **{("post", verdict): 1 for verdict in ("passed", "skipped", "suppressed", "pinned", "review")},
    }
    assert watched.samples("standfirst_caption_confidence_count") == {("courier",): 1, ("none",): 1, ("post",): 1}
    assert watched.samples("standfirst_caption_confidence_sum")["courier",] == event["caption"]["confidence"]


def test_a_flood_of_publishers_gets_few_labels_and_leaves_a_profile_its_own(tmp_path):
    watched = Watched(tmp_path)
    watched.run(article(1, publisher=name) for name in ["x" * 65, *map(str, range(200)), "late"])

    counts = watched.samples("standfirst_captions_total")
    assert len({publisher for publisher, _ in counts}) == MOST_OTHER_PUBLISHERS + len(
        ["none", "other", "courier", "late"]
    )
    assert (counts["late", "passed"], counts["other", "passed"]) == (1, 201 - MOST_OTHER_PUBLISHERS)


@pytest.mark.parametrize(("level", "lines"), [("info", 0), ("debug", 1)])
def test_the_line_for_an_article_comes_on_request_and_holds_none_of_its_words(tmp_path, capsys, level, lines):
    override = Override(3, "Secret words.", bans=("The work took two years.",))
    Watched(tmp_path, log_level=level).run([article(1, title="Headline")], override)

    written = capsys.readouterr().err
    assert written.count('"event":"article"') == lines
    assert not re.search("Bridge|Secret|two years|Headline", written)


@pytest.mark.slow
def test_the_manuals_jq_lines_answer_their_questions(tmp_path, capsys):
    tool("jq")
    watched = Watched(tmp_path, log_level="debug")
    ferry, *_ = watched.run([article(1, id="ferry", publisher="courier"), article(2, publisher="post")])
    watched.monitor.heartbeat()
    yesterday = re.sub(r'"timestamp":"[\d-]+', '"timestamp":"2001-01-01', capsys.readouterr().err)
    for event in (article(3, publisher="courier"), article(4, publisher="courier", body="")):
        watched.run([event])
        watched.monitor.heartbeat()
    today = re.sub(r'"timestamp":"[\d-]+', '"timestamp":"2001-01-02', capsys.readouterr().err)
    (tmp_path / "worker.log").write_text(yesterday + today)

    commands = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "on-call.md").read_text("utf-8"), re.DOTALL)
    why, shares, causes = (subprocess.check_output(["sh", "-c", line], cwd=tmp_path, text=True) for line in commands)
    expected = {name: ferry[name] for name in ("event_id", "source", "model")}
    expected |= {name: ferry["caption"][name] for name in ("confidence", "spans")}
    assert orjson.loads(why).items() >= (expected | {"profile": "Courier", "verdict": "review"}).items()
    assert [line.split() for line in shares.splitlines()] == [
        ["courier", "2001-01-01", "1", "1", "100"],
        ["courier", "2001-01-02", "2", "1", "50"],
        ["post", "2001-01-01", "1", "0", "0"],
    ]
    assert [line.split()[:2] for line in causes.splitlines()] == [["1", "2001-01-01"], ["1", "2001-01-02"]]

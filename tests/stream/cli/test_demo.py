import re

import orjson
import pytest
from typer.testing import CliRunner

from stream.cli.app import app
from stream.cli.demo import SAMPLES
from tests.stream.rig import ROOT, article

pytestmark = pytest.mark.slow


def demo(*arguments, **variables):
    return CliRunner().invoke(app, ["demo", *map(str, arguments)], env={"COLUMNS": "400"} | variables)


def shown(result):
    return re.findall(r"^╭─ (\S+) ", result.stdout, re.MULTILINE)


def test_the_demo_shows_every_sample_whatever_cluster_the_user_has_set_up():
    result = demo(STANDFIRST_CAPTION_TOPIC="elsewhere", STANDFIRST_SECURITY_PROTOCOL="SASL_SSL")

    assert result.exit_code == 0
    assert shown(result) == [orjson.loads(line)["id"] for line in SAMPLES.read_bytes().splitlines()]
    assert "An electric ferry will replace" in result.stdout
    assert result.stdout.endswith("8 ok, 1 skipped, 1 dead letter\n")


def test_the_demo_takes_more_articles_than_the_embedded_broker_holds(tmp_path):
    events = [article(number, id="same", unused="x" * (2_000_000 if number == 9 else 40_000)) for number in range(300)]
    (tmp_path / "day.jsonl").write_bytes(b"\n".join([*map(orjson.dumps, events), b"{cut"]))
    result = demo(tmp_path / "day.jsonl", "--method", "lead", "--captions", "push=40")

    assert re.findall(r"│ Bridge number (\d+)", result.stdout) == [str(number) for number in range(300)]
    assert result.stdout.count("│ push: ") == 300
    assert "not published: invalid JSON" in result.stdout
    assert result.exit_code == 1


def test_the_demo_passes_on_its_workers_complaint():
    result = demo("--method", "guess")

    assert result.exit_code == 2
    assert result.stderr.startswith("standfirst: unknown method 'guess'")


def test_the_demo_reads_your_own_events_and_gives_each_publisher_its_profile():
    newsroom = ROOT / "docs" / "newsroom"
    settings = ("--method", "lead", "--fields", "body=parts.*.content", "--profiles", newsroom / "profiles.toml")
    result = demo(newsroom / "articles.jsonl", *settings)

    assert (result.exit_code, shown(result)) == (0, ["ferry", "bakery", "sluis"])
    assert result.stdout.count("│ push: ") == 2
    assert "De nieuwe sluis" in result.stdout
    assert "Wierdams Dagblad" not in result.stdout

"""`standfirst train --grades`."""

import random

import pytest
from typer.testing import CliRunner

from summarizers import Article, Summarizer
from summarizers.cli.app import app
from summarizers.model import Model
from tests.stories import sentences
from tests.summarizers.samples import FERRY, write_lines

MARK = ", the harbour watch reports."


def house_style(count, seed):
    """A newsroom that likes only the sentence which credits its own source, wherever that stands."""
    chance, lines = random.Random(seed), []
    for _ in range(count):
        texts = sentences("en", 5, chance)
        place = chance.randrange(1, 5)
        texts[place] = texts[place].replace(".", MARK)
        body = "\n\n".join(texts)
        lines.append({"language": "en", "body": body, "good": [texts[place]], "graded_to": len(body)})
    return lines


@pytest.fixture
def train(tmp_path):
    def run(lines, *flags, out="model"):
        grades = write_lines(tmp_path / "grades.jsonl", lines)
        arguments = ["train", "--grades", grades, "--out", tmp_path / out, "--from", "bundled", *flags]
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return run


def captions(model, lines, **options):
    articles = [Article("a", line["body"], language="en") for line in lines]
    return [summary.caption for summary in Summarizer(model=model, device="cpu", **options).summarize(articles)]


def hits(model):
    return sum(caption.text.endswith(MARK) for caption in captions(model, house_style(30, seed=1)))


@pytest.mark.parametrize("flags", [(), ("--warm-start",)])
def test_the_judge_learns_a_newsrooms_taste(train, tmp_path, flags):
    assert train(house_style(120, seed=0), *flags).exit_code == 0
    assert hits(tmp_path / "model") >= 27
    assert hits(None) < 15


def test_a_warm_start_on_one_grade_keeps_what_the_judge_knows(train, tmp_path):
    assert train(house_style(1, seed=0), "--warm-start").exit_code == 0
    unseen = [{"body": " ".join(FERRY[start:])} for start in range(6)]
    before, after = ([c.confidence for c in captions(model, unseen)] for model in (None, tmp_path / "model"))
    assert before != after == pytest.approx(before, abs=0.15)


def test_graded_shortenings_teach_where_to_cut(train, tmp_path):
    body = "The harbour board has ordered a crane for the north quay from a yard in Marl."
    early = {"spans": [[0, body.index(" for")]], "ellipsis_at": body.index(" for"), "grade": "good"}
    late = {"spans": [[0, body.index(" from")]], "ellipsis_at": body.index(" from"), "grade": "unfit"}
    lines = [{"language": "en", "body": body, "good": [body], "shortened": [early, late]}] * 60
    train(lines, "--warm-start")
    assert captions(None, lines[:1], caption_chars=60)[0].text.endswith("north quay…")
    assert captions(tmp_path / "model", lines[:1], caption_chars=60)[0].text.endswith("ordered a crane…")


def test_the_same_seed_gives_the_same_judge_and_no_other_part_changes(train, tmp_path):
    for out in ("one", "other"):
        train(house_style(50, seed=0), out=out)
    one, other, bundled = Model(tmp_path / "one"), Model(tmp_path / "other"), Model()
    assert one.checksum("judge") == other.checksum("judge") != bundled.checksum("judge")
    assert one.checksum("ranker") == bundled.checksum("ranker")


def test_too_few_grades_for_a_new_judge_are_refused(train):
    result = train(house_style(3, seed=0))
    assert (result.exit_code, "needs 50 graded articles" in result.stderr) == (1, True)


def test_the_judge_cannot_be_asked_for_without_grades(tmp_path):
    result = CliRunner().invoke(app, ["train", str(tmp_path), "--out", str(tmp_path / "m"), "--part", "judge"])
    assert (result.exit_code, "--grades" in result.stderr) == (2, True)

"""`standfirst evaluate --grades`."""

import json

import pytest
from typer.testing import CliRunner

from summarizers import Article
from summarizers.cli.app import app
from tests.summarizers.samples import DUTCH, FERRY, summarizer, write_lines

BODY = " ".join(FERRY[:3])
LINES = [
    {"body": BODY, "good": [FERRY[0]]},
    {"body": BODY, "fair": [FERRY[0]]},
    {"body": BODY, "good": [FERRY[1]], "graded_to": len(BODY)},
    {"body": BODY, "unfit": [FERRY[2]]},
    {"body": DUTCH, "good": [[0, 10]]},
]


@pytest.fixture
def evaluate(tmp_path):
    grades = write_lines(tmp_path / "grades.jsonl", LINES)
    return lambda *flags: CliRunner().invoke(app, ["evaluate", "--grades", str(grades), *map(str, flags)])


def test_shares_calibration_and_thresholds_are_counted_over_the_graded_captions(evaluate, tmp_path):
    result = evaluate("--method", "lead", "--review-below", 0, "--json", tmp_path / "results.json")
    [system] = json.loads((tmp_path / "results.json").read_text())["systems"]
    assert system["all"] == {"captions": 4, "good": 50, "fair": 25, "unfit": 25, "shortened": 0}
    assert (system["ungraded"], system["languages"]["nl"]["good"]) == (1, 100)
    assert "| All | 4 | 50.0% | 25.0% | 25.0% | 0.0% |" in result.stdout

    english, dutch = (s.caption.confidence for s in summarizer("lead").summarize([Article(1, BODY), Article(2, DUTCH)]))
    bands = system["calibration"]
    assert sum(band["captions"] * band["passed"] for band in bands) == pytest.approx(300, abs=0.1)
    expected = sum(band["captions"] * band["expected_to_pass"] for band in bands)
    assert expected == pytest.approx(100 * (3 * english + dutch), abs=0.1)
    for row in system["thresholds"]:
        assert row["captions"] == 3 * (english >= row["review_below"]) + (dutch >= row["review_below"])


def test_a_shortened_caption_has_its_sentences_grade(evaluate):
    assert "| All | 4 | 50.0% | 25.0% | 25.0% | 100.0% |" in evaluate("--method", "lead", "--caption-chars", 70).stdout


def test_a_caption_that_lost_its_first_words_has_the_grade_of_the_place_where_its_sentence_starts(tmp_path):
    line = {"body": "But the harbour board has ordered a new crane.", "language": "en", "good": [[0, 3]]}
    grades = write_lines(tmp_path / "grades.jsonl", [line])
    result = CliRunner().invoke(app, ["evaluate", "--grades", str(grades)])
    assert "| All | 1 | 100.0% | 0.0% | 0.0% | 100.0% |" in result.stdout


@pytest.mark.parametrize("flags", [("--words", 50), ("--caption-chars", 3), ("--method", "oracle")])
def test_what_does_not_go_with_grades_is_refused(evaluate, flags):
    result = evaluate(*flags)
    assert (result.exit_code, result.stdout, result.stderr.startswith("standfirst: ")) == (2, "", True)


def test_the_results_never_overwrite_the_grades(evaluate, tmp_path):
    before = (tmp_path / "grades.jsonl").read_bytes()
    assert evaluate("--json", tmp_path / "grades.jsonl").exit_code == 2
    assert (tmp_path / "grades.jsonl").read_bytes() == before

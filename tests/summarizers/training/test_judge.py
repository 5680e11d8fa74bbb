"""`standfirst train --grades`."""

from functools import partial

import numpy as np
import pytest
from typer.testing import CliRunner

from summarizers.captions.judge.features import find_features
from summarizers.captions.judge.judge import judge_for
from summarizers.captions.judge.opening import Excerpt, Openings
from summarizers.cli.app import app
from summarizers.model import Model
from summarizers.training.judge import sentences as trainer
from summarizers.training.judge.reader_network import TrainableReader
from summarizers.training.judge.regression import best_share
from tests.summarizers.samples import FERRY, document, small_transformer
from tests.summarizers.training.grading import MARK, captions, house_style, train_judge


@pytest.fixture
def train(tmp_path):
    return partial(train_judge, tmp_path)


def hits(model):
    return sum(caption.text.endswith(MARK) for caption in captions(model, house_style(30, seed=1)))


@pytest.mark.parametrize("flags", [(), ("--warm-start",)])
def test_the_judge_learns_a_newsrooms_taste(train, tmp_path, flags):
    assert train(house_style(120, seed=0), *flags).exit_code == 0
    assert hits(tmp_path / "model") >= 27
    assert hits(None) < 15


def test_the_confidence_is_fitted_to_the_grader_who_calibrates(train, tmp_path):
    strict = [line | {"good": []} if number % 2 else line for number, line in enumerate(house_style(60, seed=2))]
    confidences = {}
    for calibrates in (False, True):
        train([*house_style(180, seed=0), *(line | {"calibrates": calibrates} for line in strict)], out=f"{calibrates}")
        judged = captions(tmp_path / f"{calibrates}", house_style(30, seed=1))
        confidences[calibrates] = np.mean([caption.confidence for caption in judged])
        assert hits(tmp_path / f"{calibrates}") >= 27
    # That grader passes half of the picks, and the two together seven in eight.
    assert confidences == pytest.approx({False: 0.87, True: 0.5}, abs=0.13)


def test_a_warm_start_on_one_grade_keeps_what_the_judge_knows(train, tmp_path):
    assert train(house_style(1, seed=0), "--warm-start").exit_code == 0
    unseen = [{"body": " ".join(FERRY[start:])} for start in range(6)]
    before, after = ([c.confidence for c in captions(model, unseen)] for model in (None, tmp_path / "model"))
    assert before != after == pytest.approx(before, abs=0.15)


def test_the_same_seed_gives_the_same_judge_and_no_other_part_changes(train, tmp_path):
    for out in ("one", "other"):
        train(house_style(50, seed=0), out=out)
    one, other, bundled = Model(tmp_path / "one"), Model(tmp_path / "other"), Model()
    assert one.checksum("judge") == other.checksum("judge") != bundled.checksum("judge")
    assert one.checksum("ranker") == bundled.checksum("ranker")


@pytest.mark.parametrize("without_prose", [0, 55])
def test_too_few_grades_for_a_new_judge_are_refused(train, without_prose):
    result = train([*house_style(3, seed=0), *[{"body": "We use cookies.", "graded_to": 15}] * without_prose])
    assert (result.exit_code, "needs 50 graded articles" in result.stderr) == (1, True)


def test_the_judge_cannot_be_asked_for_without_grades(tmp_path):
    result = CliRunner().invoke(app, ["train", str(tmp_path), "--out", str(tmp_path / "m"), "--part", "judge"])
    assert (result.exit_code, "--grades" in result.stderr) == (2, True)


def test_training_reads_articles_by_further_language_files(train, tmp_path):
    (tmp_path / "languages").mkdir()
    (tmp_path / "languages" / "it.toml").write_text('titles = "geom"', "utf-8")
    body = "Il porto ha un nuovo direttore, il geom. Marlo guida i lavori da maggio."
    lines = [{"language": "it", "body": body, "good": ["Marlo guida i lavori da maggio."]}]
    assert train(lines, "--warm-start").exit_code == 0
    result = train(lines, "--warm-start", "--languages", tmp_path / "languages", out="other")
    assert (result.exit_code, "no grade falls on" in result.stderr) == (1, True)


@pytest.mark.parametrize("has_encoder", [False, True])
def test_a_new_reader_learns_a_newsrooms_taste_by_itself(train, tmp_path, monkeypatch, has_encoder):
    monkeypatch.setattr(trainer, "FEWEST_ARTICLES_TO_READ", 100)
    monkeypatch.setattr(trainer, "_ENOUGH_HELD_OUT", 1)
    flags = []
    if has_encoder:
        pytest.importorskip("sentence_transformers")
        (tmp_path / "encoder").mkdir()
        flags = ["--word-encoder", small_transformer(tmp_path / "encoder")]
    assert train(house_style(300, seed=0), *flags).exit_code == 0

    judge, right = judge_for(Model(tmp_path / "model")), 0
    for line in house_style(30, seed=1):
        openings = Openings([Excerpt.opening_of(document(line["body"].split("\n\n")))], judge.rarities)
        log_odds = judge.reader.log_odds(judge.reader.reading(openings, judge.scale(find_features(openings))))
        right += openings.sentences[log_odds.sum(axis=1).argmax()].text.endswith(MARK)
    assert right >= 27


@pytest.mark.parametrize(
    ("flags", "status", "message"), [((), 1, "needs 2,000 graded articles"), (("--warm-start",), 2, "for a new judge")]
)
def test_an_encoder_that_would_go_unused_is_refused(train, flags, status, message):
    result = train(house_style(50, seed=0), "--word-encoder", "./encoder", *flags)
    assert (result.exit_code, message in result.stderr) == (status, True)


@pytest.mark.parametrize(("first", "second", "share"), [(0, 2, 1), (2, 0, 0), (4, -4, 0.25)])
def test_the_share_of_an_opinion_is_the_one_that_fits_the_grades_best(first, second, share):
    targets = (np.arange(100) < 88).astype(float)  # Log odds of 2.
    assert best_share(np.full(100, first), np.full(100, second), targets) == share


def test_the_reader_is_the_same_in_torch_and_in_numpy():
    judge = judge_for(Model())
    openings = Openings([Excerpt.opening_of(document(FERRY[start:])) for start in range(6)] * 3, judge.rarities)
    reading = judge.reader.reading(openings, judge.scale(find_features(openings)))
    trained = TrainableReader.going_on_from(judge.reader.weights).eval()
    assert trained(reading)[0].detach().numpy() == pytest.approx(judge.reader.log_odds(reading), abs=1e-4)
    assert all(map(np.array_equal, trained.to_weights(len(judge.reader.keys) + 1), judge.reader.weights))

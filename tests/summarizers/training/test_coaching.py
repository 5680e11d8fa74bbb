"""Both kinds of coaching. A stand-in for the careful judge has a taste that the quick one lacks."""

import random
from dataclasses import replace

import numpy as np
import pytest

from summarizers import Article
from summarizers.captions.careful.judge import CarefulJudge, Opinion
from summarizers.captions.judge.judge import judge_for
from summarizers.inputs.grades import Grade, GradedArticle
from summarizers.model import Model
from summarizers.training.coaching import lessons, sentences, ways
from summarizers.training.job import Job
from summarizers.training.judge import sentences as judge_sentences
from summarizers.training.judge.excerpts import NOT_GRADED, prepare_graded
from tests import stories
from tests.summarizers.samples import small_transformer, write_lines
from tests.summarizers.training.grading import MARK, captions, house_style, train_judge
from tests.summarizers.training.test_shortenings import BODY, EARLY_CUTS, HOUSE_STYLE, treebank  # noqa: F401

pytest.importorskip("transformers")

LOCK = "The lock at Wierdam will open again in May after a winter of repairs to its gates and to the road bridge."
COACHING = ("--part", "coaching")


@pytest.fixture
def treebanks(treebank):  # noqa: F811
    file = treebank.partition("=")[2]
    return [flag for code in judge_for(Model()).shortening.names.languages for flag in ("--treebank", f"{code}={file}")]


def likes_the_gates(self, index, sentence, proposed, quick):
    return np.array([[5.0, 5.0] if "gates" in sentence.wording(way).text else [-5.0, -5.0] for way in proposed])


@pytest.fixture
def small_coach(tmp_path):
    (tmp_path / "encoder").mkdir()
    careful = ("--part", "careful-judge", "--careful-encoder", small_transformer(tmp_path / "encoder"), "--epochs", 1)
    assert train_judge(tmp_path, house_style(50, seed=0), *careful).exit_code == 0


def test_the_quick_judge_takes_over_the_careful_ones_taste_in_shortenings(
    tmp_path, small_coach, treebanks, monkeypatch
):
    monkeypatch.setattr(Opinion, "on_ways", likes_the_gates)
    line = {"language": "en", "body": LOCK}
    corpus = write_lines(tmp_path / "corpus.jsonl", [line] * 150)
    assert train_judge(tmp_path, HOUSE_STYLE[:2], corpus, *COACHING, *treebanks, "--epochs", 4).exit_code == 0

    [before], [after] = (captions(model, [line], caption_chars=85) for model in (None, tmp_path / "model"))
    assert ("gates" in before.text, "gates" in after.text) == (False, True)
    assert captions(tmp_path / "model", [line]) == captions(None, [line])


def test_it_reads_the_first_articles_of_each_outlet_with_their_intros(tmp_path, monkeypatch):
    monkeypatch.setattr(ways, "MOST_OF_ONE_OUTLET", 2)
    lines = [{"outlet": "large", "body": BODY}] * 3 + [{"body": body, "intro": LOCK} for body in (BODY, LOCK)]
    job = Job((write_lines(tmp_path / "corpus.jsonl", lines),), tmp_path, tmp_path)
    texts = [[sentence.text for sentence in one.sentences] for one in ways.documents_to_coach_on(job)]
    assert texts == [[BODY], [BODY], [LOCK, BODY], [LOCK]]


@pytest.mark.parametrize(
    ("lines", "languages", "message"),
    [(HOUSE_STYLE, 0, "needs a --treebank"), (HOUSE_STYLE, 4, "how to parse 'nl'"), (EARLY_CUTS, 5, "how to draft")],
)
def test_coaching_that_would_undo_what_the_judge_knows_is_refused(tmp_path, treebanks, lines, languages, message):
    corpus = write_lines(tmp_path / "corpus.jsonl", [{"body": LOCK}])
    result = train_judge(tmp_path, lines, corpus, *COACHING, *treebanks[: 2 * languages])
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_the_quick_judge_takes_over_a_taste_in_sentences_that_no_grade_shows(tmp_path, small_coach, monkeypatch):
    own_opinions = CarefulJudge.opinions

    def likes_the_harbour_watch(self, excerpts, device):
        for opinion in own_opinions(self, excerpts, device):
            texts = [sentence.text for sentence in opinion.excerpt.sentences]
            yield replace(opinion, log_odds=np.array([[6.0 if MARK in text else -6.0] * 2 for text in texts]))

    monkeypatch.setattr(CarefulJudge, "opinions", likes_the_harbour_watch)
    for module in (sentences, judge_sentences):
        monkeypatch.setattr(module, "FEWEST_ARTICLES_TO_READ", 100)
    monkeypatch.setattr(judge_sentences, "_ENOUGH_HELD_OUT", 1)
    chance = random.Random(0)
    plain = [stories.sentences("en", 5, chance) for _ in range(100)]
    graded = [
        {"language": "en", "body": " ".join(texts), "fair": chance.sample(texts, 2), "graded_to": 999}
        for texts in plain
    ]
    corpus = write_lines(
        tmp_path / "corpus.jsonl", [line | {"title": "Town news"} for line in house_style(400, seed=1)]
    )
    assert train_judge(tmp_path, graded, corpus, "--part", "sentence-coaching").exit_code == 0

    before, after = (captions(model, house_style(30, seed=2)) for model in (None, tmp_path / "model"))
    assert sum(MARK in one.text for one in before) <= 15 < 27 <= sum(MARK in one.text for one in after)
    shortenings = (judge_for(model).shortening.to_arrays() for model in (Model(), Model(tmp_path / "model")))
    np.testing.assert_equal(*shortenings)


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [((), 1, "needs 2,000 graded articles"), (("--part", "judge", "--warm-start"), 2, "no --warm-start")],
)
def test_sentence_coaching_that_would_leave_a_worse_judge_is_refused(tmp_path, flags, status, message):
    corpus = write_lines(tmp_path / "corpus.jsonl", [{"body": LOCK}])
    result = train_judge(tmp_path, house_style(60, seed=0), corpus, "--part", "sentence-coaching", *flags)
    assert (result.exit_code, message in result.stderr) == (status, True)


def graded_opening(body):
    article = Article("a", body, "Marl opens its lock", language="en")
    return prepare_graded([GradedArticle(article, [((0, 1), Grade.GOOD)], len(body), ())])[:1]


def test_a_lesson_is_held_out_with_its_graded_article_and_repeats_none(tmp_path):
    titled = {"title": "Marl opens its lock", "language": "en"}
    lines = [titled | {"body": BODY, "intro": LOCK}, titled | {"body": LOCK}, {"body": LOCK}]
    job = Job((write_lines(tmp_path / "corpus.jsonl", lines),), tmp_path, tmp_path)
    made = lessons.ungraded_lessons(job, graded_opening(BODY))
    found = [(one.number, [sentence.text for sentence in one.excerpt.sentences], one.grades()) for one in made]
    assert found == [(0, [LOCK, BODY], [None, None]), (NOT_GRADED, [LOCK], [None])]


def test_a_glued_heading_makes_the_best_sentence_unfit_and_leaves_the_others_ungraded():
    [glued] = lessons.glued_lessons(graded_opening(f"{LOCK} {BODY}"), seed=0)
    assert glued.excerpt.sentences[0].text in (f"Marl opens its lock {LOCK}", f"Marl opens its lock{LOCK}")
    assert glued.grades() == [Grade.UNFIT, None]

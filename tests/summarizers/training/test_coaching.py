"""`standfirst train --part coaching`. A stand-in for the careful judge has a taste that the quick one lacks."""

import numpy as np
import pytest

from summarizers.captions.careful.judge import Opinion
from summarizers.captions.judge.judge import judge_for
from summarizers.model import Model
from summarizers.training.coaching import examples
from summarizers.training.job import Job
from tests.summarizers.samples import small_transformer, write_lines
from tests.summarizers.training.grading import captions, house_style, train_judge
from tests.summarizers.training.test_shortenings import BODY, EARLY_CUTS, HOUSE_STYLE, treebank  # noqa: F401

pytest.importorskip("transformers")

LOCK = "The lock at Wierdam will open again in May after a winter of repairs to its gates and to the road bridge."
COACHING = ("--part", "coaching")


@pytest.fixture
def treebanks(treebank):  # noqa: F811
    file = treebank.partition("=")[2]
    return [flag for code in judge_for(Model()).shortening.names.languages for flag in ("--treebank", f"{code}={file}")]


def likes_the_gates(self, index, sentence, ways, quick):
    return np.array([[5.0, 5.0] if "gates" in sentence.wording(way).text else [-5.0, -5.0] for way in ways])


def test_the_quick_judge_takes_over_the_careful_ones_taste_in_shortenings(tmp_path, treebanks, monkeypatch):
    (tmp_path / "encoder").mkdir()
    careful = ("--part", "careful-judge", "--careful-encoder", small_transformer(tmp_path / "encoder"), "--epochs", 1)
    assert train_judge(tmp_path, house_style(50, seed=0), *careful).exit_code == 0
    monkeypatch.setattr(Opinion, "on_ways", likes_the_gates)
    line = {"language": "en", "body": LOCK}
    corpus = write_lines(tmp_path / "corpus.jsonl", [line] * 150)
    assert train_judge(tmp_path, HOUSE_STYLE[:2], corpus, *COACHING, *treebanks, "--epochs", 4).exit_code == 0

    [before], [after] = (captions(model, [line], caption_chars=85) for model in (None, tmp_path / "model"))
    assert ("gates" in before.text, "gates" in after.text) == (False, True)
    assert captions(tmp_path / "model", [line]) == captions(None, [line])


def test_it_reads_the_first_articles_of_each_outlet_with_their_intros(tmp_path, monkeypatch):
    monkeypatch.setattr(examples, "MOST_OF_ONE_OUTLET", 2)
    lines = [{"outlet": "large", "body": BODY}] * 3 + [{"body": body, "intro": LOCK} for body in (BODY, LOCK)]
    job = Job((write_lines(tmp_path / "corpus.jsonl", lines),), tmp_path, tmp_path)
    texts = [[sentence.text for sentence in one.sentences] for one in examples.documents_to_coach_on(job)]
    assert texts == [[BODY], [BODY], [LOCK, BODY], [LOCK]]


@pytest.mark.parametrize(
    ("lines", "languages", "message"),
    [(HOUSE_STYLE, 0, "needs a --treebank"), (HOUSE_STYLE, 4, "how to parse 'nl'"), (EARLY_CUTS, 5, "how to draft")],
)
def test_coaching_that_would_undo_what_the_judge_knows_is_refused(tmp_path, treebanks, lines, languages, message):
    corpus = write_lines(tmp_path / "corpus.jsonl", [{"body": LOCK}])
    result = train_judge(tmp_path, lines, corpus, *COACHING, *treebanks[: 2 * languages])
    assert (result.exit_code, message in result.stderr) == (2, True)

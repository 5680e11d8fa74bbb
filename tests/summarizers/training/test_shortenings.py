"""How `standfirst train --grades` teaches the judge to parse and to shorten."""

import numpy as np
import pytest

from summarizers.captions.judge.judge import judge_for
from summarizers.captions.shortening.clues import Clues
from summarizers.captions.shortening.network import look_up, number_names
from summarizers.captions.shortening.sentence import SplitSentence
from summarizers.captions.shortening.shortener import Shortener
from summarizers.model import Model
from summarizers.training.judge import trainer
from summarizers.training.judge.shortening_network import TrainableNetwork
from tests.summarizers.samples import FERRY, document
from tests.summarizers.training.grading import captions, train_judge

BODY = "The harbour board has ordered a crane for the north quay from a yard in Marl."
HEADS = [3, 3, 5, 5, 0, 7, 5, 11, 11, 11, 7, 14, 14, 5, 16, 14]
RELATIONS = [
    "det",
    "compound",
    "nsubj",
    "aux",
    "root",
    "det",
    "obj",
    "case",
    "det",
    "compound",
    "nmod",
    "case",
    "det",
    "obl",
    "case",
    "nmod",
]
EARLY = {"spans": [[0, BODY.index(" for")]], "ellipsis_at": BODY.index(" for"), "grade": "good"}
LATE = {"spans": [[0, BODY.index(" from")]], "ellipsis_at": BODY.index(" from"), "grade": "unfit"}
LATE_STOP = {"spans": [[0, BODY.index(" from")]], "grade": "unfit"}
INNER = {"spans": [[0, BODY.index(" for")], [BODY.index(" from"), len(BODY)]], "grade": "unfit"}
EARLY_CUTS = [{"language": "en", "body": BODY, "good": [BODY], "shortened": [EARLY, LATE, LATE_STOP, INNER]}] * 60


@pytest.fixture
def treebank(tmp_path):
    words = enumerate(zip(BODY.rstrip(".").split(), HEADS, RELATIONS, strict=True), 1)
    lines = [f"{number}\t{word}\t_\tX\t_\t_\t{head}\t{name}\t_\t_\n" for number, (word, head, name) in words]
    (tmp_path / "en.conllu").write_text(("".join(lines) + "\n") * 1000, "utf-8")
    return f"en={tmp_path / 'en.conllu'}"


def tree_of(*folder):
    network, clues = judge_for(Model(*folder)).shortening, Clues(SplitSentence(BODY, document([BODY]).rules), "en")
    return network.tree(network.read(clues.of_rows(), clues.has_head()))


def test_graded_shortenings_teach_where_to_cut_and_leave_the_grammar(tmp_path):
    train_judge(tmp_path, EARLY_CUTS, "--warm-start")
    assert captions(None, EARLY_CUTS[:1], caption_chars=60)[0].text.endswith("north quay.")
    assert captions(tmp_path / "model", EARLY_CUTS[:1], caption_chars=60)[0].text.endswith("ordered a crane…")
    assert tree_of(tmp_path / "model").heads == tree_of().heads


def test_a_new_network_learns_to_parse_and_to_cut(tmp_path, treebank, monkeypatch):
    monkeypatch.setattr(trainer, "FEWEST_SHORTENINGS", 1)
    assert train_judge(tmp_path, EARLY_CUTS * 10, "--treebank", treebank).exit_code == 0
    tree = tree_of(tmp_path / "model")
    assert ([head + 1 for head in tree.heads], tree.relations) == (HEADS, RELATIONS)
    assert captions(tmp_path / "model", EARLY_CUTS[:1], caption_chars=60)[0].text.endswith("ordered a crane.")
    assert judge_for(Model(tmp_path / "model")).shortening.names.languages == ["en"]


@pytest.mark.parametrize(
    ("flags", "status", "message"), [((), 1, "10,000 graded shortenings"), (("--warm-start",), 2, "for a new judge")]
)
def test_a_treebank_that_would_go_unused_is_refused(tmp_path, treebank, flags, status, message):
    result = train_judge(tmp_path, EARLY_CUTS, "--treebank", treebank, *flags)
    assert (result.exit_code, message in result.stderr) == (status, True)


def test_the_network_is_the_same_in_torch_and_in_numpy():
    served = judge_for(Model()).shortening
    trained = TrainableNetwork(served.names).eval()
    trained.start_from(served.weights)
    examples, expected = [], []
    for text in sorted(FERRY, key=len)[-3:]:
        one = document([text])
        sentence = SplitSentence(text, one.rules)
        clues = Clues(sentence, "en")
        ways = clues.of_ways(Shortener(sentence, one, served).ways(60))
        rows = {"clues": look_up(clues.of_rows(), number_names(served.names.clues)), "has_head": clues.has_head()}
        examples.append(ways._asdict() | rows)
        expected.append(served.log_odds(served.read(clues.of_rows(), clues.has_head()), ways))
    assert trained.log_odds(examples).detach().numpy() == pytest.approx(np.vstack(expected), abs=1e-4)
    assert all(map(np.array_equal, trained.to_weights(), served.weights))

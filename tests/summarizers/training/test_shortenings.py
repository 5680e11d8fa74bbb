"""How `standfirst train --grades` teaches the judge to parse and to shorten."""

from itertools import groupby, product

import numpy as np
import pytest
import torch

from summarizers.captions.judge.judge import judge_for
from summarizers.captions.shortening.clues import Clues
from summarizers.captions.shortening.gap_scores import gap_scores
from summarizers.captions.shortening.network import look_up, number_names
from summarizers.captions.shortening.sentence import SplitSentence
from summarizers.captions.shortening.shortener import Shortener
from summarizers.model import Model
from summarizers.training.judge import sentences as sentence_training
from summarizers.training.judge import shortenings, trainer
from summarizers.training.judge.draft_chances import log_sum_of_fitting_ways
from summarizers.training.judge.shortening_network import TrainableNetwork
from tests.summarizers.samples import FERRY, document, small_transformer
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

WRITTEN = {
    "spans": [[0, 4], [BODY.index("board"), BODY.index(" for")], [BODY.index(" in "), len(BODY)]],
    "grade": "good",
}
HOUSE_STYLE = [{"language": "en", "body": BODY, "good": [BODY], "shortened": [WRITTEN | {"written_for": 45}]}] * 60


@pytest.fixture
def treebank(tmp_path):
    words = enumerate(zip(BODY.rstrip(".").split(), HEADS, RELATIONS, strict=True), 1)
    lines = [f"{number}\t{word}\t_\tX\t_\t_\t{head}\t{name}\t_\t_\n" for number, (word, head, name) in words]
    (tmp_path / "en.conllu").write_text(("".join(lines) + "\n") * 1000, "utf-8")
    return f"en={tmp_path / 'en.conllu'}"


def tree_of(*folder):
    network, clues = judge_for(Model(*folder)).shortening, Clues(SplitSentence(BODY, document([BODY]).rules), "en")
    return network.tree(network.read(clues.of_rows(), clues.has_head()))


def first_draft(*folder):
    one = document([BODY])
    sentence = SplitSentence(BODY, one.rules)
    drafts = Shortener(sentence, one, judge_for(Model(*folder)).shortening).drafts(45)
    return next((sentence.wording(gaps).text for gaps, _ in drafts), None)


def test_written_shortenings_teach_what_to_draft(tmp_path):
    train_judge(tmp_path, HOUSE_STYLE, "--warm-start")
    assert first_draft() != first_draft(tmp_path / "model") == "The board has ordered a crane in Marl."


def test_a_new_network_learns_to_draft_from_enough_written_shortenings(tmp_path, treebank, monkeypatch):
    monkeypatch.setattr(trainer, "FEWEST_SHORTENINGS", 1)
    monkeypatch.setattr(shortenings, "FEWEST_WRITTEN", 300)
    encoder = small_transformer(tmp_path)
    monkeypatch.setattr(sentence_training, "_words_for_reader", lambda *_: None)  # A reader needs thousands.
    result = train_judge(tmp_path, (HOUSE_STYLE + EARLY_CUTS) * 5, "--treebank", treebank, "--word-encoder", encoder)
    assert result.exit_code == 0
    assert first_draft(tmp_path / "model") == "The board has ordered a crane in Marl."


def test_the_sum_over_the_ways_that_fit_counts_each_of_them_once():
    scores = torch.randn(2, 7, 7, 2, generator=torch.Generator().manual_seed(0))
    widths, rooms, sizes = [[2, 1, 3, 0, 2, 1], [1, 2, 2, 1, 0, 0]], [5, 3], [6, 4]
    expected = []
    for own_scores, own_widths, room, size in zip(scores.exp().sum(dim=3), widths, rooms, sizes, strict=True):
        total = 0.0
        for is_kept in product([False, True], repeat=size):
            if np.dot(is_kept, own_widths[:size]) <= room:
                gaps = [list(run) for kept, run in groupby(range(size), is_kept.__getitem__) if not kept]
                total += np.prod([own_scores[gap[0], gap[-1] + 1].item() for gap in gaps])
        expected.append(np.log(total))
    found = log_sum_of_fitting_ways(scores, *map(torch.tensor, (widths, rooms, sizes)))
    assert found.tolist() == pytest.approx(expected, abs=1e-4)


def test_graded_shortenings_teach_where_to_cut_and_leave_the_grammar(tmp_path):
    train_judge(tmp_path, EARLY_CUTS, "--warm-start")
    assert captions(None, EARLY_CUTS[:1], caption_chars=60)[0].text.endswith("north quay.")
    [taught] = captions(tmp_path / "model", EARLY_CUTS[:1], caption_chars=60)
    assert taught.text[:-1] == "The harbour board has ordered a crane"  # No grade says whether a full stop may end it.
    assert tree_of(tmp_path / "model").heads == tree_of().heads


def test_a_new_network_learns_to_parse_and_to_cut(tmp_path, treebank, monkeypatch):
    monkeypatch.setattr(trainer, "FEWEST_SHORTENINGS", 1)
    assert train_judge(tmp_path, EARLY_CUTS * 10, "--treebank", treebank).exit_code == 0
    tree = tree_of(tmp_path / "model")
    assert ([head + 1 for head in tree.heads], tree.relations) == (HEADS, RELATIONS)
    assert captions(tmp_path / "model", EARLY_CUTS[:1], caption_chars=60)[0].text.endswith("ordered a crane.")
    assert judge_for(Model(tmp_path / "model")).shortening.names.languages == ["en"]
    assert first_draft(tmp_path / "model") is None


@pytest.mark.parametrize(
    ("flags", "status", "message"), [((), 1, "10,000 graded shortenings"), (("--warm-start",), 2, "for a new judge")]
)
def test_a_treebank_that_would_go_unused_is_refused(tmp_path, treebank, flags, status, message):
    result = train_judge(tmp_path, EARLY_CUTS, "--treebank", treebank, *flags)
    assert (result.exit_code, message in result.stderr) == (status, True)


def test_the_network_is_the_same_in_torch_and_in_numpy():
    served = judge_for(Model()).shortening
    trained = TrainableNetwork.like(served).eval()
    examples, expected, expected_scores = [], [], []
    for text in sorted(FERRY, key=len)[-3:]:
        one = document([text])
        sentence = SplitSentence(text, one.rules)
        clues = Clues(sentence, "en")
        ways = clues.of_ways(list(Shortener(sentence, one, served).ways_by_rule(60)))
        rows = {"clues": look_up(clues.of_rows(), number_names(served.names.clues)), "has_head": clues.has_head()}
        examples.append(ways._asdict() | rows)
        reading = served.read(clues.of_rows(), clues.has_head())
        expected.append(served.log_odds(reading, ways))
        expected_scores.append(gap_scores(served.weights, reading))
    assert trained.log_odds(examples).detach().numpy() == pytest.approx(np.vstack(expected), abs=1e-4)
    for padded, own in zip(trained.gap_scores(examples).detach().numpy(), expected_scores, strict=True):
        assert padded[: len(own), : len(own)] == pytest.approx(own, abs=1e-2, rel=1e-3)
    assert all(map(np.array_equal, trained.to_weights(), served.weights))

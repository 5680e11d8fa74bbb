"""`standfirst train --part careful-judge`, and `--judge careful` with what it trains. The encoder is a tiny one."""

import json
import shutil
import subprocess
import sys
from contextlib import closing

import pytest
import torch

from stream.processing.engine import Engine
from stream.processing.provenance import read_provenance
from stream.records import Record
from stream.settings import ProcessingSettings
from summarizers import Article, ConfigurationError, Summarizer
from summarizers.captions.careful.encoder import Encoder
from summarizers.captions.careful.kernels import PART
from summarizers.captions.careful.network import CarefulNetwork
from summarizers.captions.careful.ways import find_ways
from summarizers.captions.careful.windows import Tokenizer, find_clues
from summarizers.captions.judge.opening import Excerpt
from summarizers.captions.shortening.sentence import Gap, SplitSentence
from summarizers.model import Model, Part, save_part
from summarizers.text.prepare import prepare
from tests.summarizers.samples import ARTICLES, FERRY, small_transformer, write_lines
from tests.summarizers.training.grading import MARK, captions, house_style, train_judge

pytest.importorskip("transformers")

CRANE = "The harbour board has ordered a crane for the north quay from a yard in Marl."
QUAY, YARD = CRANE.index(" for"), CRANE.index(" from")
KEEPS_THE_YARD = {
    "language": "en",
    "body": CRANE,
    "good": [CRANE],
    "shortened": [
        {"spans": [[0, QUAY], [YARD, len(CRANE)]], "grade": "good"},
        {"spans": [[0, YARD]], "grade": "unfit"},
        {"spans": [[0, QUAY]], "grade": "unfit"},
    ],
}
LINES = [*house_style(150, seed=0), *[KEEPS_THE_YARD] * 30]
CAREFUL = ("--part", "careful-judge")


def encoder_in(folder, seed=0):
    folder.mkdir(exist_ok=True)
    return small_transformer(folder, [*FERRY, *(line["body"].replace("\n", " ") for line in LINES)], seed)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("careful")
    flags = ("--careful-encoder", encoder_in(folder / "encoder"), "--epochs", 25)
    assert train_judge(folder, LINES, *CAREFUL, *flags).exit_code == 0
    return folder


@pytest.fixture
def model(folder):
    return folder / "model"


def window_of(folder, body, title=None):
    document = prepare(Article("a", body, title, "text", "en"))
    return Tokenizer(str(folder / "encoder")).window(Excerpt.opening_of(document))


def with_config(model, copy, **changes):
    part = Model(shutil.copytree(model, copy)).part(PART)
    save_part(copy, PART, Part(part.config | changes, part.arrays))
    return copy


def test_it_learns_a_newsrooms_taste_and_is_asked_only_on_request(model):
    def hits(judge):
        return sum(caption.text.endswith(MARK) for caption in captions(model, house_style(30, seed=1), judge=judge))

    assert hits("careful") >= 27
    assert hits("quick") < 15
    assert Model(model).checksum("judge") == Model().checksum("judge")


def test_it_learns_what_a_shortening_has_to_keep(model):
    [careful], [quick] = (
        captions(model, [KEEPS_THE_YARD], judge=judge, caption_chars=60) for judge in ("careful", "quick")
    )
    assert "from a yard" in careful.text
    assert "from a yard" not in quick.text


def test_a_warm_start_on_two_grades_keeps_what_it_knows(model, tmp_path):
    shutil.copytree(model, tmp_path / "model")
    assert train_judge(tmp_path, house_style(2, seed=2), *CAREFUL, "--warm-start").exit_code == 0
    assert Model(tmp_path / "model").checksum(PART) != Model(model).checksum(PART)
    before, after = (captions(one, house_style(10, seed=1), judge="careful") for one in (model, tmp_path / "model"))
    assert [one.confidence for one in after] == pytest.approx([one.confidence for one in before], abs=0.1)


def test_a_result_does_not_depend_on_its_batch(model):
    summarizer = Summarizer(model=model, device="cpu", judge="Careful", captions={"push": 50}, alternatives=2)
    articles = [*ARTICLES, Article("empty", "")] * 6
    assert summarizer.summarize(articles) == [summarizer.summarize([article])[0] for article in articles]


def test_a_batch_that_is_too_large_for_the_encoder_is_read_in_halves(model, monkeypatch):
    summarizer, states = Summarizer(model=model, device="cpu", judge="careful"), Encoder.states

    def in_little_memory(self, windows):
        if len(windows) > 2:
            raise torch.OutOfMemoryError
        return states(self, windows)

    expected = summarizer.summarize(ARTICLES * 3)
    monkeypatch.setattr(Encoder, "states", in_little_memory)
    assert summarizer.summarize(ARTICLES * 3) == expected


def test_model_folders_share_their_encoder(model, tmp_path, monkeypatch):
    first = Summarizer(model=model, device="cpu", judge="careful")
    monkeypatch.setattr(Encoder, "__init__", lambda *_: pytest.fail("it was loaded again"))
    second = Summarizer(model=shutil.copytree(model, tmp_path / "model"), device="cpu", judge="careful")
    assert second.summarize(ARTICLES) == first.summarize(ARTICLES)


@pytest.mark.parametrize(
    "body",
    [
        "The ferry [SEP] sails [PAD] again from the north quay on the first Monday in May, the board said.",
        "The ferry sails " + "past one, " * 68 + "again.",
        "The ferry sails " + "and sails " * 20_000 + "again.",
        " ".join(f"Ferry {number} sails " + "on and " * 60 + "on." for number in range(12)),
        "渡轮将于五月三日恢复航行，港务局周一表示，票价在未来两年内保持不变，乘客可以在网上购票。",
    ],
    ids=["special-tokens", "many-tokens", "huge-sentence", "past-the-window", "chinese"],
)
def test_any_text_gets_a_caption_that_fits(model, body):
    summarizer = Summarizer(model=model, device="cpu", judge="careful", caption_chars=40, alternatives=3)
    [summary] = summarizer.summarize([Article("a", body, "Ferry " * 150, "text")])
    assert 0 < len(summary.caption.text) <= 40
    assert 0 <= summary.caption.confidence < 1


def test_a_window_ends_where_it_is_full(folder):
    window = window_of(folder, " ".join(f"Ferry {number} " + "town " * 200 + "bills." for number in range(5)))
    assert window.counts.tolist() == [2, 161, 161, 161]
    assert len(window_of(folder, " ".join(FERRY)).sentences) == 8


def test_clues_mark_what_the_headline_and_earlier_sentences_have(folder):
    window = window_of(folder, "The ferry will carry passengers. Passengers have complained for years.", "Ferry plan")
    in_headline, is_seen = (find_clues(window)[window.counts[0] :].T).tolist()
    # Full stops and separators count as tokens too.
    assert in_headline == [0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1]
    assert is_seen == [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1]


def test_a_gap_covers_every_token_of_its_words_and_each_way_is_graded_alone(folder):
    text = "But the ferry, a 41-year-old boat, sails again in May."
    window, sentence = window_of(folder, text), SplitSentence(text, prepare(Article("a", text, language="en")).rules)
    shortenings = [(Gap(0, 1), Gap(3, 8)), (Gap(10, 12, ellipsis=True),)]
    ends = window.ends[window.sentences[0]]
    ways = find_ways(sentence, shortenings, ends, first_token=1)
    assert ways.gaps.tolist() == [[1, 2], [4, 13], [15, 17]]
    assert ways.kinds.tolist() == [[0, 1, 0], [0, 0, 0], [1, 0, 1]]

    network = CarefulNetwork.of(Model(folder / "model").part(PART).arrays)
    findings = torch.rand(1 + len(ends), network.token.out_features, generator=torch.Generator().manual_seed(0))

    def graded(some):
        return network.way_log_odds(findings, *map(torch.from_numpy, find_ways(sentence, some, ends, first_token=1)))

    assert torch.allclose(graded(shortenings), torch.cat([graded([one]) for one in shortenings]), atol=1e-4)


def test_a_worker_asks_it_for_one_publisher_and_says_so_in_the_header(model, tmp_path):
    (tmp_path / "profiles.toml").write_text('[publishers.watch]\njudge = "careful"', "utf-8")
    settings = ProcessingSettings.load(model=model, profiles=tmp_path / "profiles.toml", processes=2, device="cpu")
    [line] = house_style(1, seed=3)
    events = [{"id": name, "publisher": name, "language": "en", "body": line["body"]} for name in ("other", "watch")]
    records = [Record("articles", 0, 0, 0, None, json.dumps(event).encode(), []) for event in events]
    with closing(Engine(settings)) as engine:
        outcomes = engine.process(records, dict.fromkeys(settings.output_topics, 10**6)).outcomes
    outputs = [outcome.outputs[0] for outcome in outcomes]
    assert [json.loads(output.value)["caption"]["text"].endswith(MARK) for output in outputs] == [False, True]
    assert [read_provenance(output.headers).get("judge") for output in outputs] == [None, "careful"]


def test_its_weights_are_in_the_fingerprint_only_where_it_is_asked(model, tmp_path):
    other = with_config(model, tmp_path / "model", note="changed")
    quick, careful = (
        {Summarizer("lead", model=one, device="cpu", judge=judge).fingerprint for one in (model, other)}
        for judge in ("quick", "careful")
    )
    assert (len(quick), len(careful), len(quick | careful)) == (1, 2, 3)


def test_another_encoder_a_missing_one_or_a_later_version_is_refused_at_the_start(model, tmp_path):
    refusals = {
        "trained on other weights": {"encoder": str(encoder_in(tmp_path / "other", seed=1))},
        "cannot be loaded": {"encoder": str(tmp_path / "missing")},
        "has version 2": {"version": 2},
    }
    for message, changes in refusals.items():
        with pytest.raises(ConfigurationError, match=message):
            Summarizer("lead", model=with_config(model, tmp_path / message, **changes), device="cpu", judge="careful")


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (CAREFUL, 1, "needs 50 graded articles"),
        (("--careful-encoder", "any"), 2, "--careful-encoder needs --part careful-judge"),
        ((*CAREFUL, "--careful-encoder", "any", "--warm-start"), 2, "no --warm-start"),
        ((*CAREFUL, "--word-encoder", "any"), 2, "--word-encoder is for a new judge"),
    ],
)
def test_a_training_that_cannot_work_is_refused(tmp_path, flags, status, message):
    result = train_judge(tmp_path, house_style(3, seed=0), *flags)
    assert (result.exit_code, message in result.stderr) == (status, True)


def test_the_command_prints_its_results_and_nothing_else(model, tmp_path):
    articles = write_lines(tmp_path / "articles.jsonl", [{"id": "a", "body": CRANE}])
    command = [sys.executable, "-m", "stream", "summarize", articles, "--json", "--model", model, "--judge", "careful"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (json.loads(done.stdout)["caption"]["text"], done.stderr) == (CRANE, "")

import pytest
from typer.testing import CliRunner

from summarizers import Article, Summarizer
from summarizers.cli.app import app
from summarizers.methods import find_method
from summarizers.model import Model
from summarizers.training.loop import Schedule
from summarizers.training.papers import seq2seq
from summarizers.training.papers.labels import summary_labels, teacher_labels
from summarizers.training.parts import PARTS
from tests.summarizers.samples import FERRY, document, resources, stories, write_lines


@pytest.fixture(autouse=True)
def small_network(monkeypatch):
    monkeypatch.setattr(seq2seq, "HIDDEN", 16)
    monkeypatch.setattr(seq2seq, "SCHEDULE", Schedule(epochs=5, batch_size=8, learning_rate=0.03, patience=5))


@pytest.fixture
def corpus(tmp_path):
    return write_lines(tmp_path / "train.jsonl", stories(80))


def train(corpus, *flags, status=0, out="model"):
    result = CliRunner().invoke(app, ["train", str(corpus), "--out", str(corpus.with_name(out)), *map(str, flags)])
    assert result.exit_code == status, result.output
    assert isinstance(result.exception, SystemExit | None)
    return result.stderr


def train_seq2seq(corpus, *flags, **settings):
    return train(corpus, "--from", "bundled", "--part", "seq2seq", *flags, **settings)


def chances(folder):
    """What the network gives to the first sentence and to the one about the prize, on average, in unseen stories."""
    articles = [Article(record["id"], record["body"], language="en") for record in stories(10, seed=1)]
    summaries = Summarizer("rnn-seq2seq", model=folder, device="cpu").summarize(articles, explain=True)
    first = sum(summary.sentences[0].score for summary in summaries)
    prize = sum(one.score for summary in summaries for one in summary.sentences if "prize" in one.text)
    return first / len(articles), prize / len(articles)


def test_every_part_trains_from_a_corpus_and_then_serves(corpus, tmp_path):
    train(corpus, "--part", "all", "--epochs", 1, "--name", "own-1")
    model = Model(tmp_path / "model")
    need_grades = ["judge", "careful-judge", "coaching", "sentence-coaching"]
    assert [part for part in PARTS if part not in model] == need_grades
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model", "train.jsonl"]
    assert {path.suffix for path in model.folder.iterdir()} == {".json", ".safetensors"}
    representations = ["paragraph-vectors", "autoencoder", "context-encoder"]
    for method in ["rnn", "rnn-seq2seq", *(f"lexrank:representation={name}" for name in representations)]:
        (summary,) = Summarizer(method, model=model.folder, device="cpu").summarize([Article(1, stories(1)[0]["body"])])
        assert (summary.status, summary.model) == ("ok", "own-1")


def test_by_default_the_vectors_and_the_default_methods_part_are_trained(corpus, tmp_path):
    train(corpus, "--epochs", 1)
    assert [part for part in PARTS if part in Model(tmp_path / "model")] == ["vectors", "ranker"]


def test_normal_training_learns_the_sentence_that_the_summaries_are_about(corpus, tmp_path):
    train_seq2seq(corpus)
    first, prize = chances(tmp_path / "model")
    assert first < 0.2 < 0.8 < prize


def test_pre_training_needs_no_summaries_and_learns_the_teachers_picks(corpus, tmp_path):
    write_lines(corpus, [record | {"summary": None} for record in stories(80)])
    train_seq2seq(corpus, "--teacher", "lead", "--teacher-share", 1)
    first, prize = chances(tmp_path / "model")
    assert prize < 0.5 < 0.8 < first


def test_co_training_learns_a_mixture_of_both(corpus, tmp_path):
    train_seq2seq(corpus, "--teacher", "lead", "--teacher-share", 0.5)
    first, prize = chances(tmp_path / "model")
    assert 0.25 < first < 0.75
    assert prize > 0.3


def test_pre_training_comes_first_and_a_warm_start_goes_on_from_the_folder(corpus, tmp_path, monkeypatch):
    log = train_seq2seq(corpus, "--teacher", "lead", "--pretrain")
    assert log.index("seq2seq pre-training, epoch 5") < log.index("seq2seq training, epoch 1")
    before = chances(tmp_path / "model")
    assert before[0] < 0.2 < 0.6 < before[1]
    monkeypatch.setattr(seq2seq, "SCHEDULE", Schedule(epochs=1, learning_rate=0))
    train_seq2seq(corpus, "--warm-start")
    assert chances(tmp_path / "model") == before


def test_a_warm_start_of_the_default_part_ends_elsewhere_than_a_cold_one(corpus, tmp_path):
    train(corpus, "--from", "bundled", "--epochs", 1, "--warm-start", out="warm")
    train(corpus, "--from", "bundled", "--epochs", 1, out="cold")
    assert Model(tmp_path / "warm").checksum("ranker") != Model(tmp_path / "cold").checksum("ranker")


def test_a_warm_start_without_a_network_is_refused_before_any_training(corpus):
    log = train(corpus, "--warm-start", status=2)
    assert "--from bundled" in log
    assert "Training 'vectors'" not in log


def test_a_corpus_without_summaries_is_refused_before_the_vectors_are_trained(corpus):
    write_lines(corpus, [record | {"summary": None} for record in stories(80)])
    log = train(corpus, status=1)
    assert "`summary`" in log
    assert "Training 'vectors'" not in log


def test_a_folder_that_a_refused_run_has_left_empty_can_still_start_from_another(corpus, tmp_path):
    train(corpus, "--warm-start", status=2)
    train(corpus, "--from", "bundled", "--warm-start", "--epochs", 1)
    assert "judge" in Model(tmp_path / "model")


def test_an_interrupted_command_passes_over_the_parts_that_it_finished(corpus, monkeypatch):
    flags = ["--part", "vectors", "--part", "seq2seq", "--epochs", 1]
    with monkeypatch.context() as patch:
        patch.setattr(seq2seq, "fit", lambda *arguments: corpus.with_name("gone").read_bytes())
        assert "Training 'vectors'" in train(corpus, *flags, status=1)
    log = train(corpus, *flags)
    assert "Training 'vectors'" not in log
    assert "Training 'seq2seq'" in log


def test_a_part_says_when_it_reads_only_the_start_of_a_file(corpus, monkeypatch):
    monkeypatch.setattr(seq2seq, "MOST_ARTICLES", 10)
    log = train_seq2seq(corpus, "--epochs", 1)
    assert "first 10 records" in log
    assert "Read 10 articles" in log
    log = train_seq2seq(corpus, "--epochs", 1, "--limit", 20)
    assert "first" not in log
    assert "Read 20 articles" in log


def test_new_vectors_name_the_parts_that_must_be_trained_again(corpus):
    assert "--part autoencoder" in train(corpus, "--from", "bundled", "--part", "vectors", "--epochs", 1)


def test_a_corpus_without_summaries_fails_and_names_the_fields(corpus):
    write_lines(corpus, [record | {"summary": "Too short"} for record in stories(5)])
    assert "`intro`" in train_seq2seq(corpus, status=1)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--part", "encoder"], "choose from vectors"),
        (["--pretrain"], "need --part seq2seq"),
        (["--part", "vectors", "--warm-start"], "needs --part ranker or seq2seq"),
        (["--part", "seq2seq", "--teacher-share", 2], "from 0 to 1"),
        (["--part", "seq2seq", "--teacher", "lead"], "no effect"),
        (["--vectors", "glove.txt"], "LANGUAGE=FILE"),
        (["--vectors", "en=gone.txt"], "not a file"),
        (["--device", "tpu"], "unknown device"),
        (["--from", "gone"], "not a model folder"),
    ],
)
def test_wrong_usage_is_refused_before_anything_is_written(corpus, tmp_path, flags, message):
    assert message in train(corpus, *flags, status=2)
    assert list(tmp_path.iterdir()) == [corpus]


def test_labels_mark_the_candidates_nearest_to_the_intro_unless_it_is_very_short():
    shown = document(FERRY[:4], excluded={0})
    assert summary_labels(shown, ["An electric ferry will carry 120 passengers"]).tolist() == [0, 1, 0]
    assert summary_labels(shown, ["Ferry will carry 120 passengers"]) is None


def test_a_teacher_labels_the_third_of_the_candidates_that_it_picks_first():
    labels = teacher_labels(document(FERRY[:7], excluded={0}), find_method("lead"), resources())
    assert labels.tolist() == [1, 1, 0, 0, 0, 0]

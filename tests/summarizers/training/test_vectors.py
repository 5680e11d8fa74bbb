import gzip

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors, Word2Vec
from gensim.models.fasttext import save_facebook_model

from summarizers import ConfigurationError
from summarizers.inputs.corpora import CorpusError
from summarizers.model import Model, create
from summarizers.rankers.papers.representations.word_vectors import languages, word_vectors
from summarizers.training.job import Job
from summarizers.training.vectors.files import read_vectors
from summarizers.training.vectors.word_vectors import train_vectors
from tests.summarizers.samples import DUTCH, stories, write_lines

GLOVE = "The 1 2\nthe 3 4\nNew_York 5 6\n. . . 0 0\nCafé 7 8\n"


@pytest.fixture
def job(tmp_path):
    corpus = write_lines(tmp_path / "train.jsonl", [*stories(60), {"body": DUTCH, "language": "nl"}])
    create(tmp_path / "model")
    return Job((corpus,), tmp_path / "model", tmp_path / "work", epochs=4)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", GLOVE.encode()),
        ("fasttext.vec", f"5 2\n{GLOVE}".replace("\n", " \n").encode()),
        ("windows.txt", f"5 2\n\n{GLOVE}".replace("\n", "\r\n").encode("utf-8-sig")),
        ("glove.TXT.GZ", gzip.compress(GLOVE.encode())),
        ("tabs.tsv", GLOVE.replace(" ", "\t").encode()),
    ],
    ids=["glove", "fasttext", "windows", "gzip", "tabs"],
)
def test_text_vectors_keep_the_first_spelling_of_each_single_word(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    words, vectors = read_vectors(tmp_path / name)
    assert (words, vectors.tolist()) == (["the", "café"], [[1, 2], [7, 8]])


def test_binary_word2vec_and_fasttext_files_are_told_apart(tmp_path):
    plain = KeyedVectors(2)
    plain.add_vectors(["Boat", "sail"], np.array([[1, 2], [3, 4]]))
    plain.save_word2vec_format(str(tmp_path / "plain.bin.gz"), binary=True)
    assert read_vectors(tmp_path / "plain.bin.gz")[1].tolist() == [[1, 2], [3, 4]]
    subwords = FastText([["boat", "sail"]], vector_size=4, min_count=1, bucket=10, epochs=1, workers=1)
    save_facebook_model(subwords, str(tmp_path / "subwords.bin"))
    words, vectors = read_vectors(tmp_path / "subwords.bin")
    assert vectors[words.index("boat")] == pytest.approx(subwords.wv["boat"])


DAMAGED_GZIP = gzip.compress(b"")[:10] + b"\xff" * 20


@pytest.mark.parametrize("content", [b"", b"a 1 2\nb 1\n", b"a one two\n", b"a nan 1\n", b"\xff\xfe\x00", DAMAGED_GZIP])
@pytest.mark.parametrize("name", ["bad.txt", "bad.bin", "bad.txt.gz"])
def test_a_bad_vector_file_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ConfigurationError, match=name):
        read_vectors(tmp_path / name)


def test_imported_vectors_get_their_frequencies_and_component_from_the_corpus(job, tmp_path):
    (tmp_path / "glove.txt").write_text("prize 0 2\nzebra 3 0\n", "utf-8")
    train_vectors(job, {"en": tmp_path / "glove.txt"})
    vectors = word_vectors(Model(job.out), "en")
    rows = vectors.rows(["prize", "zebra", "farmer"])
    assert vectors.table[rows] == pytest.approx(np.array([[0, 2], [3, 0], [0, 0]]))
    words = sum(len(record["body"].split()) for record in stories(60))
    assert vectors.frequencies[rows] == pytest.approx([60 / words, 0, 0])
    assert np.abs(vectors.component) == pytest.approx([0, 1])


def test_vectors_for_a_language_that_the_corpus_lacks_are_refused(job, tmp_path):
    (tmp_path / "glove.txt").write_text(GLOVE, "utf-8")
    with pytest.raises(CorpusError, match=r"'fr'.*its languages are en"):
        train_vectors(job, {"fr": tmp_path / "glove.txt"})


def test_a_language_with_little_text_gets_no_table(job):
    train_vectors(job)
    assert list(languages(Model(job.out))) == ["en"]


def test_interrupted_skip_gram_training_resumes_to_the_same_vectors(job, monkeypatch):
    train_vectors(job)
    whole, passes, train = Model(job.out).checksum("vectors"), [], Word2Vec.train

    def interrupted(model, **settings):
        passes.append(settings)
        if len(passes) == 3:
            raise KeyboardInterrupt
        return train(model, **settings)

    monkeypatch.setattr(Word2Vec, "train", interrupted)
    with pytest.raises(KeyboardInterrupt):
        train_vectors(job)
    train_vectors(job)
    assert (Model(job.out).checksum("vectors"), len(passes)) == (whole, 5)

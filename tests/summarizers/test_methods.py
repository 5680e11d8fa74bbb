import subprocess
import sys

import pytest
from typer.testing import CliRunner

from summarizers import ConfigurationError, Summarizer
from summarizers.cli.app import app
from summarizers.methods import METHODS, find_method
from summarizers.model import create
from tests.summarizers.samples import ARTICLES, summarizer


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        (" LexRank ", "lexrank"),
        ("mmr:lambda=0.70", "mmr"),
        ("mmr:similarity=Euclidean, lambda=.5,", "mmr:lambda=0.5,similarity=euclidean"),
        ("sumsim:representation=transformer:Some/Model", "sumsim:representation=transformer:Some/Model"),
    ],
)
def test_texts_that_mean_the_same_get_one_name(text, canonical):
    assert find_method(text).name == find_method(canonical).name == canonical


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lexrnak", "choose from rnn, lead, .*lexrank"),
        ("lead:lambda=1", "it has none"),
        ("lexrank:lambda=1", "choose from representation, similarity, negative, relevance"),
        ("lexrank:representation=bert", "choose from tfidf, .*transformer:MODEL"),
        ("lexrank:representation=transformer:", "choose from"),
        ("lexrank:similarity", "choose from cosine, euclidean"),
        ("mmr:lambda=2", "from 0 to 1"),
        ("mmr:lambda=nan", "from 0 to 1"),
        ("mmr:lambda=high", "from 0 to 1"),
        ("mmr:lambda=0.1,lambda=0.2", "twice"),
    ],
)
def test_a_wrong_name_or_option_lists_the_choices(text, message):
    with pytest.raises(ConfigurationError, match=message):
        find_method(text)


@pytest.mark.parametrize(
    "option", ["representation=sif", "similarity=euclidean", "relevance=sum", "negative=clip,representation=sif"]
)
def test_an_option_changes_the_scores(option):
    one, other = (summarizer(name).summarize(ARTICLES[:1], explain=True) for name in ("lexrank", f"lexrank:{option}"))
    assert one[0].sentences != other[0].sentences


def test_the_parts_follow_the_representation():
    assert find_method("kageback").parts == ("vectors",)
    assert find_method("kageback:representation=tfidf").parts == ()
    assert find_method("mmr:representation=autoencoder").parts == ("vectors", "autoencoder")


def test_a_missing_part_fails_at_start_and_names_the_command(tmp_path):
    create(tmp_path)
    with pytest.raises(ConfigurationError, match=r"standfirst train CORPUS --out .* --part paragraph-vectors"):
        Summarizer("lexrank:representation=paragraph-vectors", model=tmp_path)


def test_a_missing_extra_fails_at_start_and_names_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(ConfigurationError, match=r"pip install .* '\.\[transformers\]'"):
        Summarizer("lexrank:representation=transformer:any", device="cpu")


def test_a_transformer_folder_that_is_not_there_is_never_downloaded(tmp_path):
    pytest.importorskip("sentence_transformers")
    with pytest.raises(ConfigurationError, match="not a folder"):
        Summarizer(f"lexrank:representation=transformer:{tmp_path / 'gone'}", device="cpu")
    with pytest.raises(ConfigurationError, match="cannot be loaded"):
        Summarizer(f"lexrank:representation=transformer:{tmp_path}", device="cpu")


def test_the_methods_command_prints_a_line_for_each_and_what_is_missing(tmp_path):
    create(tmp_path)
    lines = CliRunner().invoke(app, ["methods", "--model", str(tmp_path)]).stdout.splitlines()
    assert [line.split()[0] for line in lines] == list(METHODS)
    assert "kageback\tKågebäck et al. 2014\tpart 'vectors' (missing)\trepresentation=idf-sum" in lines


def test_the_table_of_methods_imports_no_heavy_library():
    code = "import sys, summarizers.cli.app; print(*{'torch', 'gensim', 'nltk', 'matplotlib'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"

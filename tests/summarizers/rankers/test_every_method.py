"""What must hold for every method, and for every representation under LexRank."""

import math
import random
from importlib.util import find_spec

import pytest

from summarizers import Article
from summarizers.methods import METHODS, find_method
from summarizers.rankers.papers.representations.table import REPRESENTATIONS
from summarizers.scoring import Budget
from tests.summarizers.samples import ARTICLES, FERRY, document, resources, small_transformer, summarizer

TRANSFORMER = "lexrank:representation=transformer:"
EXTRAS = {"textrank-pos": "HanTa", TRANSFORMER: "sentence_transformers"}
NAMES = [
    *METHODS,
    *(f"lexrank:representation={name}" for name in REPRESENTATIONS),
    "mmr:representation=autoencoder,similarity=euclidean",
    "sumsim:representation=joined,similarity=euclidean",
    "lexrank:representation=sif,negative=shift",
    "msv:representation=idf-sum",
    TRANSFORMER,
]


@pytest.fixture(scope="module", params=NAMES)
def name(request, tmp_path_factory):
    if request.param in EXTRAS and not find_spec(EXTRAS[request.param]):
        pytest.skip(f"needs the extra that installs {EXTRAS[request.param]}")
    if request.param == TRANSFORMER:
        return TRANSFORMER + str(small_transformer(tmp_path_factory.mktemp("transformer")))
    return request.param


@pytest.fixture(scope="module")
def method(name):
    return summarizer(name, highlight_words=30)


def test_an_empty_article_is_skipped(method):
    (summary,) = method.summarize([Article(1, " \n")])
    assert (summary.status, summary.caption, summary.highlights) == ("skipped", None, ())


def test_a_single_sentence_is_the_caption_and_the_highlight(method):
    (summary,) = method.summarize([Article(1, FERRY[0])])
    assert [summary.caption.text, *(highlight.text for highlight in summary.highlights)] == [FERRY[0]] * 2


def test_a_repeated_sentence_is_highlighted_once(method):
    (summary,) = method.summarize([Article(1, " ".join([FERRY[2]] * 6))])
    assert [highlight.text for highlight in summary.highlights] == [FERRY[2]]


def test_an_article_of_unknown_words_gets_highlights(method):
    body = "Zorblat quixnel vramp oskiddle frunt. Plimth yarvex qwob snargle tivvit. Grexal umpth zorblat wibnar klov."
    (summary,) = method.summarize([Article(1, body, language="en")])
    assert " ".join(highlight.text for highlight in summary.highlights) == body
    assert all(math.isfinite(highlight.score) for highlight in summary.highlights)


def test_the_batch_never_changes_a_result(method):
    alone = [method.summarize([article], explain=True)[0] for article in ARTICLES]
    assert [summary.status for summary in alone] == ["ok"] * len(ARTICLES)
    assert method.summarize(ARTICLES, explain=True) == alone
    assert method.summarize(ARTICLES[::-1] * 2, explain=True) == alone[::-1] * 2


def test_highlights_reach_the_budget_and_stand_in_article_order(method):
    (summary,) = method.summarize(ARTICLES[:1])
    places = [FERRY.index(highlight.text) for highlight in summary.highlights]
    assert places == sorted(set(places))
    assert 30 <= sum(len(FERRY[place].split()) for place in places) < 60


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "sentences",
    [FERRY, [FERRY[0]] * 7, ["It is.", "So was he.", "And then?", "Was it?"], ["Qwx.", "Qwx.", "Ferry.", "Ferry."]],
    ids=["prose", "copies", "stop-words", "single-words"],
)
def test_every_candidate_is_offered_once_and_no_other_sentence(name, sentences):
    row, shown = find_method(name), document(sentences, excluded={1})
    (scored,) = row.score([shown], resources())
    assert len(scored.scores) == len(sentences)
    assert all(map(math.isfinite, scored.scores))
    assert sorted(row.select(shown, scored, Budget(10**6, 10**6))) == shown.candidates


@pytest.mark.parametrize("long_name", ["textrank", "textrank-idf", "lb2011", "embdist-word", "msv", "rnn-seq2seq"])
def test_a_long_document_shares_a_batch_with_short_ones(long_name):
    chance, pool = random.Random(0), " ".join(FERRY).replace(".", "").split()
    long = document([" ".join(chance.sample(pool, 8)) for _ in range(650)])
    row, short = find_method(long_name), document(FERRY)
    first, middle, last = row.score([short, long, short], resources())
    assert first.scores == pytest.approx(last.scores)
    assert first.scores == pytest.approx(row.score([short], resources())[0].scores)
    assert next(iter(row.select(long, middle, Budget(50, 5)))) in range(650)

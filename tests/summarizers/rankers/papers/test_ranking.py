"""Scorers against networkx, against each other and against sums worked out by hand."""

import math

import networkx as nx
import numpy as np
import pytest
import torch

from summarizers.methods import find_method
from summarizers.rankers.papers.graph import pagerank, tagged_stems
from summarizers.rankers.papers.networks.lstm import Encoder
from summarizers.rankers.papers.networks.seq2seq import Seq2Seq
from summarizers.rankers.papers.networks.shared import with_weights
from summarizers.rankers.papers.representations.batches import in_pieces
from summarizers.rankers.papers.representations.similarity import Space
from summarizers.rankers.papers.representations.table import find_representation
from summarizers.rankers.papers.representations.word_vectors import word_vectors
from tests.summarizers.samples import FERRY, document, resources, small_transformer


def scores(name, sentences, language="en"):
    return find_method(name).score([document(sentences, language)], resources())[0].scores


def vectors(name, sentences, language="en"):
    ((block,),) = find_representation(name).embed([document(sentences, language)], resources())
    return block if isinstance(block, np.ndarray) else block.toarray()


def vector(word):
    table = word_vectors(resources().model, "en")
    return table.table[table.index[word]].astype(float)


def networkx_pagerank(weights):
    ranks = nx.pagerank(nx.from_numpy_array(np.array(weights)), alpha=0.85, tol=1e-12, max_iter=1000)
    return np.array(list(ranks.values()))


def test_pagerank_equals_networkx_also_with_an_isolated_sentence():
    weights = np.random.default_rng(0).random((9, 9))
    weights += weights.T
    assert pagerank(weights) / 9 == pytest.approx(networkx_pagerank(weights))
    weights[3] = weights[:, 3] = 0
    assert pagerank(weights) / pagerank(weights).sum() == pytest.approx(networkx_pagerank(weights))


def test_pagerank_stays_bounded_when_negative_edges_cancel_the_positive():
    assert np.abs(pagerank(np.array([[1, -1, 0.1], [-1, 1, 0], [0.1, 0, 1]]))).sum() <= 3


def test_textrank_counts_a_shared_word_once_and_divides_by_log_lengths():
    sentences = ["red red boat sails", "red boat", "boat sinks near grey rocks"]
    sets = [set(sentence.split()) for sentence in sentences]
    weights = [[len(a & b) / (math.log(len(a)) + math.log(len(b))) for b in sets] for a in sets]
    assert scores("textrank-raw", sentences) / 3 == pytest.approx(networkx_pagerank(weights))


def test_textrank_matches_stems_and_ignores_stop_words():
    ranks = scores(
        "textrank", ["The boats sailed.", "The heron slept.", "Boat sails, herons.", "The bread of the day."]
    )
    assert ranks.argmax() == 2
    assert ranks[3] == pytest.approx(1)


@pytest.mark.parametrize(
    ("language", "sentence", "kept"),
    [
        ("en", "The red boat sank quickly with 12 sheep", ["red", "boat", "12", "sheep"]),
        ("nl", "De groene boot zonk gisteren met 12 man", ["groen", "bot", "12", "man"]),
        ("de", "Das rote Boot sank gestern mit 12 Schafen", ["rot", "boot", "12", "schaf"]),
    ],
)
def test_the_tagger_keeps_nouns_adjectives_and_numbers(language, sentence, kept):
    pytest.importorskip("HanTa")
    assert tagged_stems(document([sentence], language)).terms == kept


@pytest.mark.parametrize(("name", "representation"), [("sum", "sum"), ("idf", "idf-sum"), ("sif", "sif")])
@pytest.mark.parametrize("language", ["en", "nl", "fr"])
def test_textrank_on_the_device_equals_pagerank_on_the_host(name, representation, language):
    expected = scores(f"lexrank:representation={representation}", FERRY, language)
    assert scores(f"textrank-{name}", FERRY, language) == pytest.approx(expected, abs=1e-4)


def test_tfidf_is_counts_times_smoothed_idf_over_the_sentences():
    rare = math.log(3 / 2) + 1
    expected = [[2, rare, 0], [1, 0, rare]]
    assert vectors("tfidf", ["The boat and the boats sail", "A boat sinks"]) == pytest.approx(np.array(expected))


@pytest.mark.parametrize(("name", "terms"), [("tfidf-words", 4), ("tfidf-porter", 3), ("tfidf-lancaster", 2)])
def test_each_stemmer_merges_its_own_words(name, terms):
    assert vectors(name, ["boat boats run runner"]).shape == (1, terms)


def test_word_vectors_are_summed_with_each_weighting():
    sentences, rare = ["the boat boats zzqx", "boat"], math.log(3 / 2) + 1
    the, boat, boats = map(vector, ("the", "boat", "boats"))
    expected = {"sum": the + boat + boats, "content-sum": boat + boats, "idf-sum": boat + rare * boats}
    expected["tfidf-sum"] = boat + boats
    for name, value in expected.items():
        assert vectors(name, sentences)[0] == pytest.approx(value, abs=1e-5), name


def test_sif_weighs_by_frequency_and_removes_the_common_component():
    table = word_vectors(resources().model, "en")
    mean = sum(1e-3 / (1e-3 + table.frequencies[table.index[word]]) * vector(word) for word in ("the", "boat")) / 2
    expected = mean - table.component * (table.component @ mean)
    assert vectors("sif", ["the boat"])[0] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", ["idf-sum", "sif", "paragraph-vectors", "autoencoder", "context-encoder"])
def test_a_sentence_is_nearer_to_its_paraphrase_than_to_another_subject(name):
    sentences = [
        "Police arrested two men after the shooting on Monday",
        "Officers detained three suspects after the killing on Friday",
        "The striker scored a late goal in the cup final",
    ]
    similarities = Space((vectors(name, sentences),)).similarities()
    assert similarities[0, 1] > max(similarities[0, 2], similarities[1, 2]) + 0.1


def test_a_language_without_vectors_still_matches_equal_words():
    ranks = scores("textrank-idf", ["ciel bleu", "piscine ville", "piscine neuve ville maire", "maire content"], "fr")
    assert ranks.argmax() == 2


def test_similarities_follow_their_formulas():
    points = np.array([[2.0, 0], [0, 3], [-1, 0], [0, 0]])
    assert Space((points,)).similarities()[0] == pytest.approx([1, 0, -1, 0])
    assert Space((points,), "euclidean").similarities()[0] == pytest.approx([1, 1 - 2**0.5 / 2, 0, 0])
    assert Space((points,), negative="clip").similarities()[0] == pytest.approx([1, 0, 0, 0])
    assert Space((points,), negative="shift").similarities()[0] == pytest.approx([2, 1, 0, 1])
    assert Space((points, 100 * np.ones((4, 1)))).similarities()[0, :3] == pytest.approx([1, 0.5, 0])


def test_discrete_lexrank_and_summed_similarity_follow_the_cosines():
    unit = vectors("tfidf", FERRY)
    unit /= np.linalg.norm(unit, axis=1, keepdims=True)
    cosines = unit @ unit.T
    assert scores("sumsim", FERRY) == pytest.approx(cosines.sum(axis=1))
    assert scores("lexrank", FERRY) / len(FERRY) == pytest.approx(networkx_pagerank(cosines))
    assert scores("lexrank-discrete", FERRY) / len(FERRY) == pytest.approx(networkx_pagerank(1.0 * (cosines > 0.1)))


def test_mead_weighs_centroid_position_and_first_sentence_alike_and_puts_short_sentences_last():
    one, other = "boat " * 9, "heron " * 9
    expected = [(1 + 1 + 1) / 3, (1 + 3 / 4 + 0) / 3, (1 + 2 / 4 + 1) / 3, (1 + 1 / 4 + 0) / 3 - 1]
    assert scores("centroid", [one, other, one, "heron"]) == pytest.approx(expected)


def test_random_scores_depend_on_the_article_alone():
    assert scores("random", FERRY).tolist() == scores("random", FERRY).tolist()
    assert scores("random", FERRY)[0] != scores("random", FERRY[::-1])[0]


def test_the_batched_decoder_equals_the_thesis_model_run_on_one_article():
    torch.manual_seed(0)
    network, sizes = Seq2Seq(3, 4).eval(), [5, 3, 1]
    torch.nn.init.normal_(network.first_state)
    sentences = torch.randn(3, 5, 3)
    for article, size, batched in zip(sentences, sizes, network(sentences, sizes), strict=True):
        state, outputs = tuple(network.first_state[:, 0]), []
        for sentence in article[:size]:
            state = network.encoder(sentence, state)
            outputs.append(state[0])
        previous = torch.zeros(2 + 3)
        for position in range(size):
            state = network.decoder(previous, state)
            logits = network.head(torch.cat([state[0], outputs[position]]))
            assert batched[position].tolist() == pytest.approx(logits.tolist(), abs=1e-6)
            previous = torch.cat([logits.softmax(0), article[position]])


def test_the_context_encoder_sums_every_window_of_five_known_words():
    part = resources().model.part("context-encoder")
    encoder = with_weights(Encoder(100, part.config["hidden"]), part, torch.device("cpu"), torch.float64)

    def code(text):
        words = torch.tensor(np.array([[vector(word) for word in text.split()]]))
        return encoder(words, torch.tensor([words.shape[1]]))[0].detach().numpy()

    found = vectors("context-encoder", ["the old boat zzqx sank at night", "zzqx", "rain fell"])
    expected = [code("the old boat sank at") + code("old boat sank at night"), np.zeros(128), code("rain fell")]
    assert found == pytest.approx(np.array(expected))


def test_a_transformer_gives_each_sentence_the_vector_that_it_gets_alone(tmp_path):
    library = pytest.importorskip("sentence_transformers")
    sentences = [FERRY[0], "Crème brûlée in 東京 for the crews", FERRY[5]]
    encoder = library.SentenceTransformer(str(small_transformer(tmp_path)), device="cpu")
    expected = np.array([encoder.encode(sentence) for sentence in sentences])
    assert vectors(f"transformer:{tmp_path}", sentences) == pytest.approx(expected, abs=1e-5)


def test_device_batches_are_sorted_capped_and_put_back_in_order():
    documents = [document([f"{size} words"] * size) for size in [3, 900, 40, 900, 900, 41, 2500]]
    pieces = []

    def run(piece, sizes):
        pieces.append(sizes.tolist())
        return np.repeat(sizes, sizes)

    assert [rows.tolist() for rows in in_pieces(documents, run)] == [[len(d.words)] * len(d.words) for d in documents]
    assert pieces == [[2500], [900, 900], [900], [41, 40], [3]]

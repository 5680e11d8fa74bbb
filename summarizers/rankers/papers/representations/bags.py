"""Sentences as weighted sums of word vectors (de Haas 2017, section 4.3; SALTIER, section 5.1)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from summarizers.document import Document
from summarizers.model import Model
from summarizers.rankers.papers.representations.terms import Tokens, candidate_words, content_words, idf
from summarizers.rankers.papers.representations.word_vectors import WordVectors, word_vectors
from summarizers.scoring import Floats, Ints


class Bags(NamedTuple):
    """Sentence `i` is the sum of the table's `rows[offsets[i]:offsets[i + 1]]`, each times its weight."""

    rows: Ints
    weights: Floats
    offsets: Ints
    component: Floats
    """A unit direction to remove from the sums, or zeros."""


Weighting = Callable[[Document, WordVectors], Bags]


def plain(document: Document, vectors: WordVectors) -> Bags:
    """Every word counts once."""
    return _bags(Tokens.of(candidate_words(document)), vectors)


def content(document: Document, vectors: WordVectors) -> Bags:
    """Every word but the stop words counts once."""
    return _bags(content_words(document), vectors)


def mean(document: Document, vectors: WordVectors) -> Bags:
    """The mean of the words that have a vector."""
    tokens = Tokens.of(candidate_words(document))
    bags = _bags(tokens, vectors)
    known = np.bincount(tokens.owners, bags.rows > 0, tokens.size)
    return bags._replace(weights=(1 / np.maximum(known, 1)[tokens.owners]).astype(np.float32))


def by_idf(document: Document, vectors: WordVectors) -> Bags:
    """A word weighs more if few of the article's sentences have it. Stop words are left out."""
    tokens = content_words(document)
    return _bags(tokens, vectors, idf(tokens.counts())[tokens.ids])


def by_idf_of_stems(document: Document, vectors: WordVectors) -> Bags:
    """Like `by_idf`, but words with the same stem count as one."""
    tokens = content_words(document)
    stems = tokens.stemmed(document.rules, "porter")
    return _bags(tokens, vectors, idf(stems.counts())[stems.ids])


def sif(document: Document, vectors: WordVectors) -> Bags:
    """Smooth inverse frequency (Arora et al. 2017), with the component that was fitted on the training corpus."""
    bags = mean(document, vectors)
    return bags._replace(weights=bags.weights * vectors.sif_weights(bags.rows), component=vectors.component)


def summed(weighting: Weighting, document: Document, model: Model) -> Floats:
    """A vector for each candidate, computed without a device."""
    vectors = word_vectors(model, document.language)
    rows, weights, offsets, component = weighting(document, vectors)
    matrix = csr_array((weights, rows, offsets), shape=(len(offsets) - 1, len(vectors.table)))
    sums: Floats = (matrix @ vectors.table).astype(np.float64)
    return sums - np.outer(sums @ component, component)


def _bags(tokens: Tokens, vectors: WordVectors, weights: Floats | None = None) -> Bags:
    # In 32 bits like the table, which a product with wider numbers would copy whole.
    weights = np.ones(len(tokens.ids), np.float32) if weights is None else weights.astype(np.float32)
    return Bags(vectors.rows(tokens.terms)[tokens.ids], weights, tokens.offsets(), np.zeros_like(vectors.component))

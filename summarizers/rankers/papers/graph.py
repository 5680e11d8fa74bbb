"""Scores for sentences that are like many others."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from summarizers.devices.device import Kernel
from summarizers.document import Document
from summarizers.rankers.papers.networks.kernels import build_textrank
from summarizers.rankers.papers.representations.bags import Weighting
from summarizers.rankers.papers.representations.batches import device_bags, in_pieces, join
from summarizers.rankers.papers.representations.parts_of_speech import nouns_adjectives_and_numbers
from summarizers.rankers.papers.representations.similarity import Space, products
from summarizers.rankers.papers.representations.table import find_representation
from summarizers.rankers.papers.representations.terms import Tokens, candidate_words, content_words
from summarizers.rankers.papers.representations.word_space import WordSpace, word_space
from summarizers.scoring import Floats, Ints, Resources, Scored

DAMPING = 0.85

T = TypeVar("T")


def pagerank(weights: Floats) -> Floats:
    """The scores that TextRank's iteration would end on, solved directly. Their mean is about 1.

    `weights` is symmetric. Each edge is divided by the sum of its sentence's absolute weights, so that negative
    cosines cannot make the scores diverge.
    """
    system = weights * (-DAMPING / np.abs(weights).sum(axis=0).clip(1e-12))
    system[np.diag_indices_from(system)] += 1
    return np.linalg.solve(system, np.full(len(system), 1 - DAMPING))


def summed_similarity(weights: Floats) -> Floats:
    total: Floats = weights.sum(axis=1)
    return total


RELEVANCES = {"pagerank": pagerank, "sum": summed_similarity}


def of_candidates(document: Document, scores: Floats, evidence: T) -> Scored[T]:
    """From a score for each candidate to one for each sentence; the others get 0."""
    full = np.zeros(len(document.sentences))
    # Sentences that tie must do so exactly, so that the earlier one wins in every batch.
    full[document.candidates] = scores.round(10)
    return Scored(full, evidence)


def centrality(
    documents: Sequence[Document],
    resources: Resources,
    *,
    representation: str,
    similarity: str = "cosine",
    negative: str = "keep",
    relevance: str = "sum",
    threshold: float | None = None,
) -> list[Scored[Space]]:
    """LexRank (Erkan and Radev 2004) and its variants in SALTIER, section 5. A threshold makes edges 0 or 1."""
    scored = []
    vectors = find_representation(representation).embed(documents, resources)
    for document, blocks in zip(documents, vectors, strict=True):
        space = Space(blocks, similarity, negative)
        weights = space.similarities()
        if threshold is not None:
            weights = (weights > threshold).astype(np.float64)
        scored.append(of_candidates(document, RELEVANCES[relevance](weights), space))
    return scored


def centrality_with_words(documents: Sequence[Document], resources: Resources) -> list[Scored[WordSpace]]:
    """For a selector that compares single words."""
    scored = centrality(documents, resources, representation="idf-sum")
    return [
        Scored(own.scores, word_space(document, resources.model))
        for document, own in zip(documents, scored, strict=True)
    ]


def raw_words(document: Document) -> Tokens:
    return Tokens.of(candidate_words(document))


def stems(document: Document) -> Tokens:
    return content_words(document).stemmed(document.rules)


def tagged_stems(document: Document) -> Tokens:
    """The stems of the nouns, adjectives and numbers."""
    tokens = Tokens.of(nouns_adjectives_and_numbers(candidate_words(document), document.language))
    return tokens.without_stop_words(document.rules).stemmed(document.rules)


def textrank(
    terms: Callable[[Document], Tokens], documents: Sequence[Document], resources: Resources
) -> list[Scored[None]]:
    """Mihalcea and Tarau (2004), as in de Haas (2017), section 4.1: edges count the terms that two sentences share."""
    return [of_candidates(document, pagerank(overlaps(terms(document))), None) for document in documents]


def overlaps(tokens: Tokens) -> Floats:
    """For every two sentences, the terms that they share, divided by the logarithms of their sizes."""
    present = tokens.counts()
    present.data[:] = 1
    shared = products(present)
    sizes = np.log(shared.diagonal().clip(1))
    # The formula divides by zero for two sentences of one term.
    shared /= (sizes + sizes[:, None]).clip(np.log(2))
    return shared


def vector_textrank(weighting: Weighting, documents: Sequence[Document], resources: Resources) -> list[Scored[None]]:
    """TextRank over cosines of summed word vectors (de Haas 2017, section 4.3), embedded and ranked on the device."""

    def run(piece: list[Document], sizes: Ints) -> Floats:
        bags = join([device_bags(weighting, document, resources.model) for document in piece])
        return resources.device.run(Kernel("textrank", build_textrank, (DAMPING,)), *bags, sizes)

    return [of_candidates(one, scores, None) for one, scores in zip(documents, in_pieces(documents, run), strict=True)]

"""The objectives of de Haas (2017), section 3.1, each as the gains that a greedy selection needs."""

import numpy as np
from scipy.sparse import csr_array

from summarizers.rankers.papers.greedy import Gains
from summarizers.rankers.papers.representations.similarity import Space
from summarizers.rankers.papers.representations.word_space import WordSpace
from summarizers.scoring import Floats, Ints

REDUNDANCY_WEIGHT = 4
DIVERSITY_WEIGHT = 6
SENTENCES_PER_CLUSTER = 5
SATURATION_SENTENCES = 5
MOST_CLUSTERING_STEPS = 20


def graph_cut(space: Space) -> Gains:
    """Lin and Bilmes (2010): likeness to the sentences left out, less that within the summary."""
    similarities = _between_others(space.similarities())
    gains = similarities.sum(axis=1)
    while True:
        picked = yield gains
        # A pair within the summary no longer crosses the cut, and is penalised in both of its orders.
        gains = gains - 2 * (1 + REDUNDANCY_WEIGHT) * similarities[picked]


def coverage_and_diversity(space: Space) -> Gains:
    """Lin and Bilmes (2011): cover each sentence until it is saturated, and draw on many clusters."""
    similarities = space.similarities()
    size = len(similarities)
    clusters = k_means(similarities, max(1, size // SENTENCES_PER_CLUSTER))
    similarities = _between_others(similarities.clip(0))
    rewards = similarities.mean(axis=1)
    uncovered, drawn = SATURATION_SENTENCES * rewards, np.zeros(size)
    while True:
        unsaturated = uncovered > 0
        coverage = np.minimum(similarities[unsaturated], uncovered[unsaturated, None]).sum(axis=0)
        picked = yield coverage + DIVERSITY_WEIGHT * (np.sqrt(drawn + rewards) - np.sqrt(drawn))
        uncovered -= similarities[picked]
        drawn[clusters == clusters[picked]] += rewards[picked]


def k_means(products: Floats, k: int) -> Ints:
    """Lloyd's algorithm on the vectors' inner products, started from evenly spaced sentences."""
    size = len(products)
    members = np.arange(k) * size // k
    clusters = np.arange(k)
    for _ in range(MOST_CLUSTERING_STEPS):
        means = csr_array((1 / np.bincount(clusters)[clusters], (clusters, members)), shape=(k, size))
        toward = means @ products
        norms = (means * toward).sum(axis=1)
        nearest = (norms[:, None] - 2 * toward).round(9).argmin(axis=0)
        if np.array_equal(nearest, clusters):
            break
        members, clusters = np.arange(size), nearest
    return clusters


def document_cosine(space: Space) -> Gains:
    """DocEmb (Kobayashi et al. 2015): the cosine of the summary's and the document's summed vectors."""
    products = space.products()
    toward_document = products.sum(axis=1)
    document_norm = np.sqrt(max(toward_document.sum(), 0))
    squares, dots, cosine = products.diagonal().copy(), toward_document.copy(), 0.0
    toward_summary = np.zeros(len(products))
    while True:
        # What the summary's squared norm and its product with the document would be with each sentence added.
        cosines = dots / (np.sqrt((squares + 2 * toward_summary).clip(0)) * document_norm).clip(1e-12)
        picked = yield cosines - cosine
        cosine = cosines[picked]
        squares += products[picked, picked] + 2 * toward_summary[picked]
        dots += toward_document[picked]
        toward_summary += products[picked]


def sentence_distance(space: Space) -> Gains:
    """EmbDist (Kobayashi et al. 2015): every sentence should be near another one that is in the summary."""
    distances = 1 - space.similarities()
    np.fill_diagonal(distances, distances.max(axis=1))
    return _nearness(distances, np.ones(len(distances)))


def word_distance(space: WordSpace) -> Gains:
    """EmbDist for words: every word should be near a word of the summary."""
    return _nearness(space.distances(), space.counts.sum(axis=0))


def _nearness(distances: Floats, weights: Floats) -> Gains:
    """The gain is how much nearer the summary comes to the things that it should cover.

    `distances` has a row for each such thing and a column for each sentence. While the summary is empty, a thing
    counts as being as far away as its farthest sentence.
    """
    nearest = distances.max(axis=1)
    totals = np.einsum("i,ij->j", weights, distances, dtype=np.float64)
    while True:
        picked = yield weights @ nearest - totals
        # Only the rows that the new sentence came closer to need an update.
        closer = np.flatnonzero(distances[:, picked] < nearest)
        rows = np.minimum(distances[closer], nearest[closer, None])
        nearest[closer] = distances[closer, picked]
        rows -= nearest[closer, None]
        totals -= np.einsum("i,ij->j", weights[closer], rows.clip(0, out=rows), dtype=np.float64)


def _between_others(similarities: Floats) -> Floats:
    np.fill_diagonal(similarities, 0)
    return similarities

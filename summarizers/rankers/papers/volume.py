"""Maximum semantic volume (Yogatama et al. 2015; de Haas 2017, section 3.1.5)."""

from collections.abc import Iterator

import numpy as np

from summarizers.document import Document
from summarizers.rankers.papers.greedy import Gains, greedily
from summarizers.rankers.papers.representations.similarity import Space
from summarizers.scoring import Budget, Floats, Scored

DIMENSIONS = 600


def by_volume(document: Document, scored: Scored[Space], budget: Budget) -> Iterator[int]:
    """Starts farthest from the centroid, then adds the sentence farthest from the space that the summary spans."""
    return greedily(document, _distances(_reduced(scored.evidence.products())))


def _reduced(products: Floats) -> Floats:
    """The inner products after a singular value decomposition, which changes none unless there are many sentences."""
    if len(products) <= DIMENSIONS:
        return products
    values, vectors = np.linalg.eigh(products)
    reduced: Floats = (vectors[:, -DIMENSIONS:] * values[-DIMENSIONS:]) @ vectors[:, -DIMENSIONS:].T
    return reduced


def _distances(products: Floats) -> Gains:
    """Squared distances, by Gram-Schmidt on inner products with the first sentence as the origin."""
    origin = yield products.diagonal() - 2 * products.mean(axis=1)
    products = products - products[origin] - products[origin, :, None] + products[origin, origin]
    distances = products.diagonal().copy()
    smallest = 1e-9 * distances.max()
    coordinates = np.empty((0, len(products)))
    while True:
        picked = yield np.where(distances > smallest, distances, 0)
        if distances[picked] > smallest:
            along = (products[picked] - coordinates[:, picked] @ coordinates) / np.sqrt(distances[picked])
            coordinates = np.vstack([coordinates, along])
            distances -= along**2

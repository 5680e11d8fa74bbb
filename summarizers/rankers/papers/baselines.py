"""The scorers that others are measured against."""

import zlib
from collections.abc import Sequence

import numpy as np

from summarizers.document import Document
from summarizers.rankers.papers.graph import of_candidates
from summarizers.rankers.papers.representations.similarity import Space
from summarizers.rankers.papers.representations.table import find_representation
from summarizers.rankers.papers.representations.terms import candidate_words
from summarizers.scoring import Resources, Scored

MEAD_FEWEST_WORDS = 9


def lead(documents: Sequence[Document], resources: Resources) -> list[Scored[None]]:
    """Earlier is better (de Haas 2017, section 3.1.1)."""
    return [Scored(1 / np.arange(1, len(document.sentences) + 1), None) for document in documents]


def random(documents: Sequence[Document], resources: Resources) -> list[Scored[None]]:
    """Chance (SALTIER, section 4.1), seeded by the article's words so that it repeats."""
    scored = []
    for document in documents:
        sentences = candidate_words(document)
        seed = zlib.crc32("\n".join(map(" ".join, sentences)).encode())
        scored.append(of_candidates(document, np.random.RandomState(seed).random(len(sentences)), None))
    return scored


def centroid(documents: Sequence[Document], resources: Resources, *, representation: str) -> list[Scored[None]]:
    """MEAD (Radev et al. 2004): likeness to the centroid, position and likeness to the first sentence weigh the same.

    Short sentences come after all others.
    """
    scored = []
    vectors = find_representation(representation).embed(documents, resources)
    for document, blocks in zip(documents, vectors, strict=True):
        cosines = Space(blocks, negative="clip").similarities()
        central = cosines.sum(axis=1)
        position = np.arange(len(central), 0, -1) / len(central)
        is_short = np.array([len(words) < MEAD_FEWEST_WORDS for words in candidate_words(document)])
        scores = (central / max(central.max(), 1e-12) + position + cosines[0]) / 3
        scored.append(of_candidates(document, scores - is_short, None))
    return scored

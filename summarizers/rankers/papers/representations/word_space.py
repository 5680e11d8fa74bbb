"""How far each word of a document is from each of its sentences."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from summarizers.document import Document
from summarizers.model import Model
from summarizers.rankers.papers.representations.terms import content_words
from summarizers.rankers.papers.representations.word_vectors import word_vectors
from summarizers.scoring import Floats, Ints


class WordSpace(NamedTuple):
    """`counts` has a column for each of the document's known words, whose vectors are `table[rows]`."""

    counts: csr_array
    rows: Ints
    table: Floats

    def distances(self) -> Floats:
        """For each word and sentence, the cosine distance to the sentence's nearest word."""
        vectors = self.table[self.rows]
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
        distances = np.empty(self.counts.shape, np.float32)
        for sentence, words in enumerate(np.split(self.counts.indices, self.counts.indptr[1:-1])):
            distances[sentence] = 1 - (vectors[words] @ vectors.T).max(axis=0, initial=0)
        return distances.T


def word_space(document: Document, model: Model) -> WordSpace:
    vectors, tokens = word_vectors(model, document.language), content_words(document)
    rows = vectors.rows(tokens.terms)
    known = np.flatnonzero(rows)
    return WordSpace(tokens.counts()[:, known], rows[known], vectors.table)

"""How alike the sentences of a document are."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array

from summarizers.scoring import Floats

SIMILARITIES = ("cosine", "euclidean")
NEGATIVES = ("keep", "clip", "shift")

Matrix: TypeAlias = Floats | csr_array


@dataclass(frozen=True, slots=True)
class Space:
    """A vector for each candidate, and a way to compare two. Several blocks are joined, each at unit length.

    A batch keeps this, not the square matrices, which are far larger for long documents.
    """

    blocks: tuple[Matrix, ...]
    similarity: str = "cosine"
    negative: str = "keep"

    def products(self) -> Floats:
        """The inner product of every two vectors."""
        if len(self.blocks) == 1:
            return products(self.blocks[0])
        return sum((_cosines(products(block)) for block in self.blocks), np.zeros(()))

    def similarities(self) -> Floats:
        """A new matrix. A sentence without a vector is like no other, nor like itself."""
        result = _cosines(self.products())
        if self.similarity == "euclidean":
            # Unit vectors lie up to 2 apart. Rounding comes first, since a root magnifies errors near zero.
            present = result.diagonal() > 0
            result = (1 - np.sqrt((1 - result.round(12)).clip(0) / 2)) * np.outer(present, present)
        if self.negative == "clip":
            return result.clip(0)
        return result - min(0, result.min()) if self.negative == "shift" else result


def products(matrix: Matrix) -> Floats:
    result: Floats = matrix @ matrix.T if isinstance(matrix, np.ndarray) else (matrix @ matrix.T).toarray()
    return result


def _cosines(products: Floats) -> Floats:
    norms = np.sqrt(products.diagonal()).clip(1e-12)
    products /= norms
    products /= norms[:, None]
    return products

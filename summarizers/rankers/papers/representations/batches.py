"""Cuts a batch of documents into pieces that suit a device."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from summarizers.document import Document
from summarizers.model import Model
from summarizers.rankers.papers.representations.bags import Bags, Weighting
from summarizers.rankers.papers.representations.word_vectors import first_row, word_vectors
from summarizers.scoring import Floats, Ints

MOST_PADDED_SENTENCES = 2048


def in_pieces(documents: Sequence[Document], run: Callable[[list[Document], Ints], Floats]) -> list[Floats]:
    """Each document's share of what `run(piece, sizes)` gives, which is a row for every candidate of the piece."""
    sizes = np.array([len(document.candidates) for document in documents])
    results: dict[int, Floats] = {}
    for piece in _pieces(sizes):
        rows = run([documents[i] for i in piece], sizes[piece])
        results.update(zip(piece.tolist(), np.split(rows, np.cumsum(sizes[piece])[:-1]), strict=True))
    return [results[i] for i in range(len(documents))]


def _pieces(sizes: Ints) -> Iterator[Ints]:
    """The longest first. A piece ends before it is too large when padded, or before half of a row is padding."""
    order = np.argsort(-sizes, kind="stable")
    while len(order):
        longest = sizes[order[0]]
        end = min(max(1, MOST_PADDED_SENTENCES // longest), np.count_nonzero(2 * sizes[order] >= longest))
        yield order[:end]
        order = order[end:]


def device_bags(weighting: Weighting, document: Document, model: Model) -> Bags:
    """A document's bags with their rows in the table of all languages."""
    bags = weighting(document, word_vectors(model, document.language))
    return bags._replace(rows=bags.rows + first_row(model, document.language))


def join(bags: Sequence[Bags]) -> Bags:
    """Many documents' bags as one, with a row of `component` for each document."""
    rows, weights, offsets, components = zip(*bags, strict=True)
    joined = np.cumsum(np.concatenate([[0], *map(np.diff, offsets)]))
    return Bags(np.concatenate(rows), np.concatenate(weights), joined, np.stack(components))

"""Scores a batch of documents with the default ranker."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from summarizers import ragged
from summarizers.devices.device import Forward, Kernel
from summarizers.document import Document
from summarizers.rankers.rnn.features import encode, feature_names
from summarizers.rankers.rnn.forecast import Forecast, forecasts
from summarizers.rankers.rnn.index import Indexed, index
from summarizers.rankers.rnn.vocabulary import vocabulary
from summarizers.scoring import Floats, Resources, Scored

if TYPE_CHECKING:
    from summarizers.devices.torch_device import Placement

_MOST_SENTENCES = 4096
"""A larger batch is scored in parts."""


def _build(placement: "Placement") -> Forward:
    from summarizers.rankers.rnn.network import build

    return build(placement)


_KERNEL = Kernel("rnn", _build)


def score(documents: Sequence[Document], resources: Resources) -> list[Scored[Forecast]]:
    """A sentence's score is its share of the article's importance, so the scores of an article add up to 1."""
    return [scored for batch in _batches(documents) for scored in _score(batch, resources)]


def _batches(documents: Sequence[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        if batch and size + len(document.sentences) > _MOST_SENTENCES:
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += len(document.sentences)
    yield batch


def _score(documents: Sequence[Document], resources: Resources) -> Iterator[Scored[Forecast]]:
    known = resources.model.load(vocabulary)
    batch = index(documents, known)
    inputs = encode(batch, known.rarity, resources.model.load(feature_names))
    output = resources.device.run(_KERNEL, *inputs)
    logits, use_chances = np.split(output, [2 * batch.sizes.sentences.sum()])

    # Each sentence's second logit only helps training.
    highlight_shares = _shares_of_article(np.exp(logits[::2]), batch)
    expected = forecasts(batch, highlight_shares, use_chances.reshape(batch.sizes.words.sum(), -1))

    # The result has a score for every sentence. Those that may not be picked get 0.
    sizes = np.array([len(document.sentences) for document in documents])
    places = ragged.starts(sizes).repeat(batch.sizes.sentences) + batch.sentences.index_in_document
    highlight = np.zeros(sizes.sum())
    highlight[places] = highlight_shares
    for own, forecast in zip(ragged.slices(sizes), expected, strict=True):
        yield Scored(highlight[own], forecast)


def _shares_of_article(weights: Floats, batch: Indexed) -> Floats:
    """Divides each sentence's weight by the sum over its article."""
    totals = np.add.reduceat(weights, ragged.starts(batch.sizes.sentences))
    return weights / totals.repeat(batch.sizes.sentences)

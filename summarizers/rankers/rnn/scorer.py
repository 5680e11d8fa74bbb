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
_OPENING_ODDS = 4
"""The opening's caption score counts this many times.

That score is learned from shared words, which undervalue a short opening that introduces the story well.
"""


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

    weights = np.exp(logits.reshape(-1, 2))
    _, caption_weights = weights.T
    caption_weights[ragged.starts(batch.sizes.sentences)] *= _OPENING_ODDS
    highlight_shares, caption_shares = _shares_of_article(weights, batch).T
    expected = forecasts(batch, highlight_shares, use_chances.reshape(batch.sizes.words.sum(), -1))

    # The result has a score for every sentence. Those that may not be picked get 0.
    sizes = np.array([len(document.sentences) for document in documents])
    places = ragged.starts(sizes).repeat(batch.sizes.sentences) + batch.sentences.index_in_document
    highlight, caption = np.zeros((2, sizes.sum()))
    highlight[places], caption[places] = highlight_shares, caption_shares
    for own, forecast in zip(ragged.slices(sizes), expected, strict=True):
        yield Scored(highlight[own], forecast, caption[own])


def _shares_of_article(weights: Floats, batch: Indexed) -> Floats:
    """Divides each sentence's weights by the sum over its article."""
    totals = np.add.reduceat(weights, ragged.starts(batch.sizes.sentences))
    return weights / totals.repeat(batch.sizes.sentences, axis=0)

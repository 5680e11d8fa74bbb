"""The scorer of the default method, `rnn`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from summarizers.devices.device import Kernel
from summarizers.document import Document
from summarizers.rankers.rnn.features import encode
from summarizers.rankers.rnn.forecast import forecasts
from summarizers.rankers.rnn.index import index, starts
from summarizers.rankers.rnn.vocabulary import vocabulary
from summarizers.scoring import Resources, Scored

_KERNEL = Kernel("rnn.network")
_MOST_SENTENCES = 4096
_OPENING_ODDS = 4
"""The caption score learns from shared words, which undervalue a short opening that introduces the story well."""


def score(documents: Sequence[Document], resources: Resources) -> list[Scored]:
    """Each sentence's share of the article's importance, and a `Forecast` for the sets of the best ones."""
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


def _score(documents: Sequence[Document], resources: Resources) -> Iterator[Scored]:
    known = resources.model.load(vocabulary)
    batch = index(documents, known)
    logits, uses = np.split(resources.device.run(_KERNEL, *encode(batch, known.rarity)), [2 * len(batch.sentences)])
    counts = batch.sizes[:, 2]
    weights = np.exp(logits.reshape(-1, 2))
    weights[starts(counts), 1] *= _OPENING_ODDS
    shares = weights / np.add.reduceat(weights, starts(counts)).repeat(counts, axis=0)
    expected = forecasts(batch, shares[:, 0], uses.reshape(len(batch.words), -1))

    bounds = np.cumsum([0, *(len(document.sentences) for document in documents)])
    highlight, caption = scores = np.zeros((2, bounds[-1]))
    scores[:, bounds[:-1].repeat(counts) + batch.sentences[:, 2]] = shares.T
    for (start, end), forecast in zip(pairwise(bounds.tolist()), expected, strict=True):
        yield Scored(highlight[start:end], caption[start:end], forecast)

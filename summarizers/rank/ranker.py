"""The scorer of the default method, `rnn`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from summarizers.device import Kernel
from summarizers.document import Document
from summarizers.represent.ranker_inputs import Indexed, encode, index_words
from summarizers.represent.ranker_vocabulary import vocabulary
from summarizers.scoring import Floats, Resources, Scored

_KERNEL = Kernel("ranker")
_MOST_SENTENCES = 4096


class Forecast(NamedTuple):
    """What a summary of the article is expected to hold."""

    article: Indexed
    uses: Floats
    """For each distinct word, the chance that a summary uses it at least once, twice and three times."""


def score(documents: Sequence[Document], resources: Resources) -> list[Scored]:
    """Each sentence's share of the article's importance, and a forecast of the words in its summary."""
    known = resources.model.load(vocabulary)
    articles = [index_words(document, known.rows.get(document.language, {})) for document in documents]
    return [
        scored
        for batch in _batches(articles)
        for scored in _split(batch, resources.device.run(_KERNEL, *encode(batch, known.rarity)))
    ]


def _batches(articles: Sequence[Indexed]) -> Iterator[list[Indexed]]:
    batch: list[Indexed] = []
    size = 0
    for article in articles:
        if batch and size + len(article.sentences) > _MOST_SENTENCES:
            yield batch
            batch, size = [], 0
        batch.append(article)
        size += len(article.sentences)
    yield batch


def _split(articles: Sequence[Indexed], output: Floats) -> Iterator[Scored]:
    counts = np.array([len(article.sentences) for article in articles])
    logits, uses = np.split(output, [2 * counts.sum()])
    logits, uses = logits.reshape(-1, 2), uses.reshape(-1, 3)
    # Training never shows the network what an excluded sentence is worth.
    weights = np.exp(logits) * (np.concatenate([article.sentences[:, 2:3] for article in articles]) == 0)
    shares = weights / np.add.reduceat(weights, counts.cumsum() - counts).repeat(counts, axis=0)
    sentence = word = 0
    for article in articles:
        rows = slice(sentence, sentence := sentence + len(article.sentences))
        forecast = Forecast(article, uses[word : (word := word + len(article.words))])
        yield Scored(shares[rows, 0], shares[rows, 1], forecast)

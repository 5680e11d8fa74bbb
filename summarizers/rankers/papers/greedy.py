"""Selection of one sentence at a time, each the best addition to those before it."""

from collections.abc import Callable, Generator, Iterator

import numpy as np

from summarizers.document import Document
from summarizers.rankers.papers.representations.similarity import Space
from summarizers.scoring import Budget, Evidence, Floats, Scored
from summarizers.text.words import length_in_words

COST_EXPONENT = 0.3

Gains = Generator[Floats, int, None]
"""An objective, as a generator. It yields what each candidate would add to the summary.

It is then sent the candidate that was added, and yields the new gains. So `picked = yield gains` is one round.
"""


def greedily(document: Document, gains: Gains, costs: Floats | float = 1.0) -> Iterator[int]:
    """Yields the candidate with the most gain for its cost, again and again.

    Gains that differ only by rounding error count as equal, and the earlier sentence wins.
    """
    candidates = document.candidates
    taken = np.zeros(len(candidates), bool)
    values = next(gains)
    for _ in candidates:
        best = int(np.where(taken, -np.inf, values / costs).round(9).argmax())
        yield candidates[best]
        taken[best] = True
        values = gains.send(best)


def by_gain(
    objective: Callable[[Evidence], Gains], document: Document, scored: Scored[Evidence], budget: Budget
) -> Iterator[int]:
    """The algorithm of Lin and Bilmes (2010): the most gain for a sentence's scaled length."""
    lengths = np.array([length_in_words(document.sentences[i].text) for i in document.candidates])
    return greedily(document, objective(scored.evidence), lengths**COST_EXPONENT)


def by_marginal_relevance(
    document: Document, scored: Scored[Space], budget: Budget, *, lambda_: float = 0
) -> Iterator[int]:
    """MMR (SALTIER, section 5.5): λ × relevance + (1 − λ) × the distance to the nearest sentence of the summary."""
    return greedily(document, _marginal_relevance(scored.scores[document.candidates], scored.evidence, lambda_))


def _marginal_relevance(relevance: Floats, space: Space, lambda_: float) -> Gains:
    relevance = relevance / max(np.abs(relevance).max(), 1e-12)
    picked = yield relevance
    similarities = space.similarities()
    # A sentence without a vector would be the most novel of all, though it says nothing.
    novelty = np.where(similarities.diagonal() < 1 - 1e-9, 0, np.inf)
    while True:
        novelty = np.minimum(novelty, 1 - similarities[picked])
        picked = yield lambda_ * relevance + (1 - lambda_) * novelty

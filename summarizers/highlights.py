"""Fills the highlight budget from a selector's order, for every method alike."""

import math
from collections.abc import Iterable, Set
from itertools import islice

from summarizers.document import Document
from summarizers.scoring import Budget, Scored
from summarizers.text.words import length_in_words, repeats

SENTENCES_PER_HIGHLIGHT = 4
MOST_HIGHLIGHTS = 5
_NO_LIMIT = 2**31
_MOST_COMPARED = 50
"""A sentence is compared with only so many picks before it, or a huge budget would take time by its square."""


def budget_for(document: Document, words: int | None) -> Budget:
    """The words asked for, or else one highlight for every four sentences, up to five."""
    if words is not None:
        return Budget(words, _NO_LIMIT)
    return Budget(_NO_LIMIT, min(MOST_HIGHLIGHTS, math.ceil(len(document.candidates) / SENTENCES_PER_HIGHLIGHT)))


def by_score(document: Document, scored: Scored, budget: Budget) -> list[int]:
    """The selector of a method that needs none of its own."""
    return best_first(document, scored)


def best_first(document: Document, scored: Scored) -> list[int]:
    """The highest score first. Scores that differ only by rounding error count as equal, and the earlier wins."""
    scores = scored.scores.round(9).tolist()
    return sorted(document.candidates, key=scores.__getitem__, reverse=True)


def fill(document: Document, order: Iterable[int], budget: Budget) -> list[int]:
    """Takes sentences until the budget is reached, passing over repeats."""
    picked: dict[int, Set[str]] = {}
    length = 0
    for index in order:
        words = set(document.words[index])
        if any(repeats(words, other) for other in islice(reversed(picked.values()), _MOST_COMPARED)):
            continue
        picked[index] = words
        length += length_in_words(document.sentences[index].text)
        if length >= budget.words or len(picked) >= budget.sentences:
            break
    return list(picked)

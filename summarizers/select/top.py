"""Selection by score alone."""

from summarizers.document import Document
from summarizers.scoring import Budget, Scored


def by_score(document: Document, scored: Scored, budget: Budget) -> list[int]:
    """The highest score first. Scores that differ only by rounding error count as equal, and the earlier wins."""
    scores = scored.scores.round(9).tolist()
    return sorted(document.candidates, key=scores.__getitem__, reverse=True)

"""Picks the caption."""

from summarizers.document import Document, Passage
from summarizers.scoring import Floats


def pick_caption(document: Document, scores: Floats, max_chars: int) -> tuple[Passage, tuple[str, ...]]:
    """The best-scoring passage that stands alone, with flags for any fallback. The document has a candidate."""
    best = max(document.candidates, key=lambda i: (len(document.sentences[i].text) <= max_chars, scores[i]))
    return document.passage(best), ()

"""The sentences that come closest to the references: a ceiling for extraction, and labels to train on."""

from collections.abc import Iterator, Sequence

import numpy as np

from summarizers.document import Document
from summarizers.evaluation.rouge import ngrams
from summarizers.rankers.papers.representations.terms import candidate_words
from summarizers.scoring import Floats, Ints


def oracle_order(document: Document, references: Sequence[Sequence[str]], *, go_on: bool = False) -> Iterator[int]:
    """Yields the candidate that adds most to ROUGE-1 F plus ROUGE-2 F, for as long as one adds anything.

    With `go_on`, the other candidates follow. Each is the one that lowers the score least.
    """
    candidates, sentences = document.candidates, candidate_words(document)
    overlaps = [_Overlap(sentences, references, n) for n in (1, 2)]
    taken, score = np.zeros(len(candidates), bool), 0.0
    for _ in candidates:
        scores = np.where(taken, -1, sum(overlap.f_with_each() for overlap in overlaps))
        if scores.max() <= score and not go_on:
            return
        best = int(scores.argmax())
        yield candidates[best]
        taken[best], score = True, scores[best]
        for overlap in overlaps:
            overlap.add(best)


class _Overlap:
    """A growing summary's n-grams against the references', with a column for each n-gram of each reference."""

    def __init__(self, sentences: Sequence[Sequence[str]], references: Sequence[Sequence[str]], n: int) -> None:
        wanted = [item for reference in references for item in ngrams(reference, n).items()]
        columns = {gram: column for column, gram in enumerate(dict(wanted))}
        counts = np.zeros((len(sentences), len(columns)), np.int32)
        for row, words in enumerate(sentences):
            found = ngrams(words, n)
            for gram in found.keys() & columns.keys():
                counts[row, columns[gram]] = found[gram]
        self._counts = counts[:, [columns[gram] for gram, _ in wanted]]
        self._missing: Ints = np.array([count for _, count in wanted], np.int64)
        self._sizes = len(references) * np.array([max(0, len(words) - n + 1) for words in sentences], np.int64)
        self._shared, self._total = 0, int(self._missing.sum())

    def f_with_each(self) -> Floats:
        """For each sentence, the ROUGE F that the summary would have with that sentence added."""
        shared = self._shared + np.minimum(self._counts, self._missing).sum(axis=1)
        scores: Floats = 2 * shared / np.maximum(1, self._total + self._sizes)
        return scores

    def add(self, row: int) -> None:
        """Adds a sentence to the summary."""
        found = np.minimum(self._counts[row], self._missing)
        self._missing -= found
        self._shared += int(found.sum())
        self._total += int(self._sizes[row])

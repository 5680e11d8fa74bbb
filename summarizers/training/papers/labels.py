"""Which sentences a network should learn to pick."""

import math
from collections.abc import Sequence
from itertools import islice

import numpy as np

from summarizers.document import Document
from summarizers.evaluation.oracle import oracle_order
from summarizers.evaluation.rouge import tokens
from summarizers.methods import Method
from summarizers.scoring import Budget, Ints, Resources

FEWEST_SUMMARY_WORDS = 6
TEACHER_PICKS_ONE_IN = 3


def summary_labels(document: Document, references: Sequence[str]) -> Ints | None:
    """1 for the candidates that together come closest to the article's summaries or intro (de Haas 2017, appendix A).

    None if there is nothing to go by: an intro of up to five words is no summary.
    """
    summaries = [words for words in map(tokens, references) if len(words) >= FEWEST_SUMMARY_WORDS]
    picked = list(oracle_order(document, summaries))
    return _labels(document, picked) if picked else None


def teacher_labels(document: Document, teacher: Method, resources: Resources) -> Ints:
    """1 for the third of the candidates that a method picks first (de Haas 2017, section 5.4.3)."""
    count = math.ceil(len(document.candidates) / TEACHER_PICKS_ONE_IN)
    (scored,) = teacher.score([document], resources)
    budget = Budget(sum(len(sentence.text) for sentence in document.sentences), count)
    return _labels(document, list(islice(teacher.select(document, scored, budget), count)))


def _labels(document: Document, picked: Sequence[int]) -> Ints:
    return np.isin(document.candidates, picked).astype(np.int8)

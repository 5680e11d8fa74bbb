"""A graded opening, with the encoder's states, as an example for the careful judge."""

from collections.abc import Sequence

import numpy as np

from summarizers.captions.careful.ways import Ways, find_ways, is_read_whole
from summarizers.captions.careful.windows import Window, find_clues
from summarizers.captions.flaws import FlawFinder
from summarizers.captions.judge.judge import Judge
from summarizers.document import Document
from summarizers.inputs.grades import Grade
from summarizers.scoring import Floats
from summarizers.training.examples import Example
from summarizers.training.judge.examples import NO_GRADE
from summarizers.training.judge.excerpts import Kind, Prepared
from summarizers.training.judge.shortening_examples import graded_ways

_NO_WAYS = Ways(np.zeros((0, 2), int), np.zeros((0, 2), int), np.zeros((0, 3), int), np.zeros(0, bool))


def make_example(one: Prepared, window: Window, states: Floats, quick_judge: Judge) -> Example:
    """The quick judge's weights for flaws are added to every verdict, so the careful one learns what they leave."""
    indices = one.excerpt.indices[: len(window.sentences)]
    grades = [NO_GRADE if grade is None else grade for grade in one.grades()[: len(indices)]]
    return {
        "states": states.astype(np.float16),
        "clues": find_clues(window),
        "counts": window.counts,
        "grades": np.array(grades),
        "of_flaws": weights_of_flaws(one.document, indices, quick_judge),
        **_ways_in_window(one, window, indices),
    }


def weights_of_flaws(document: Document, indices: Sequence[int], quick_judge: Judge) -> Floats:
    """A row for each of these sentences: what its flaws add to its log odds."""
    finder = FlawFinder(document)
    return np.array([quick_judge.weights_of(finder.flaw(index, index)) for index in indices])


def _ways_in_window(one: Prepared, window: Window, indices: Sequence[int]) -> Example:
    texts = (one.document.sentences[index].text for index in indices)
    tokens_of = dict(zip(texts, window.sentences, strict=True))
    ways, grades = [_NO_WAYS], list[Grade]()
    for sentence, graded in graded_ways(one) if one.kind is Kind.OPENING else ():
        tokens = tokens_of.get(sentence.text)
        if tokens and is_read_whole(sentence, window.ends[tokens]):
            ways.append(find_ways(sentence, list(graded), window.ends[tokens], tokens.start))
            grades += graded.values()
    joined = Ways._make(map(np.concatenate, zip(*ways, strict=True)))
    return joined._asdict() | {"way_grades": np.array(grades, np.int64)}

"""Learns the weights of a shortening's clues from graded shortenings."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from summarizers.captions.judge.judge import Judge
from summarizers.captions.passages import spans_of
from summarizers.captions.shortening.clues import Clues
from summarizers.captions.shortening.sentence import Gap, Shortening, SplitSentence
from summarizers.captions.shortening.word_classes import WordClasses
from summarizers.document import Document
from summarizers.inputs.grades import Grade, GradedShortening
from summarizers.training.judge.examples import Prepared
from summarizers.training.judge.regression import answers, fit_weights
from summarizers.training.judge.word_classes import learn_word_classes


class ShorteningWeights(NamedTuple):
    clues: dict[str, tuple[float, float]]
    word_classes: Mapping[str, WordClasses]


_FEWEST_USES = 3
_PENALTY = 10.0


def fit_shortening(prepared: Sequence[Prepared], seed: int, earlier: Judge | None) -> ShorteningWeights:
    """An earlier judge's weights are the starting point, and stay as they are where the grades say nothing."""
    known, word_classes = (earlier.clues, dict(earlier.word_classes)) if earlier else ({}, {})
    for language in sorted({one.document.language for one in prepared if one.graded.shortened} - {*word_classes}):
        documents = [one.document for one in prepared if one.document.language == language]
        texts = (document.sentences[index].text for document in documents for index in document.candidates)
        word_classes[language] = learn_word_classes(texts, seed)
    examples = [example for one in prepared for example in _examples(one, word_classes.get(one.document.language, {}))]
    if not examples:
        return ShorteningWeights(known, word_classes)
    uses = Counter(clue for clues, _ in examples for clue in clues)
    names = sorted({*known, *(clue for clue, count in uses.items() if count >= _FEWEST_USES)})
    columns = {name: column for column, name in enumerate(names)}
    rows = [[columns[clue] for clue in clues if clue in columns] for clues, _ in examples]
    used = np.fromiter(chain.from_iterable(rows), np.int64)
    inputs = csr_array((np.ones(len(used)), used, np.cumsum([0, *map(len, rows)])), shape=(len(rows), len(names)))
    start = np.array([known.get(name, (0.0, 0.0)) for name in names]).reshape(-1, 2)
    targets = answers(np.array([grade for _, grade in examples]))
    weights = start + fit_weights(inputs, targets, _PENALTY, offset=inputs @ start)
    return ShorteningWeights(dict(zip(names, map(tuple, weights.tolist()), strict=True)), word_classes)


def _examples(one: Prepared, classes: WordClasses) -> Iterator[tuple[list[str], Grade]]:
    """A shortening of text that is no longer read as one sentence teaches nothing, and is passed over."""
    document = one.document
    if not one.graded.shortened:
        return
    starts = [document.passage(index).spans[0].start for index in document.candidates]
    for graded in one.graded.shortened:
        index = document.candidates[max(0, bisect_right(starts, graded.spans[0][0]) - 1)]
        sentence = SplitSentence(document.sentences[index].text, document.rules)
        if gaps := _gaps(graded, sentence, document, index):
            clues = Clues(sentence, document, classes)
            yield [*clues.of_whole(gaps), *chain.from_iterable(map(clues.of_gap, gaps))], Grade[graded.grade.upper()]


def _gaps(graded: GradedShortening, sentence: SplitSentence, document: Document, index: int) -> Shortening:
    in_body = [spans_of(document, index, [stretch]) for stretch in zip(sentence.starts, sentence.ends, strict=True)]
    is_kept = [any(start <= spans[0].start < end for start, end in graded.spans) for spans in in_body]
    if not any(is_kept) or graded.spans[-1][1] > document.passage(index).spans[-1].end:
        return ()
    gaps = []
    for is_shown, run in groupby(range(len(sentence)), is_kept.__getitem__):
        start, *rest = run
        if not is_shown:
            has_ellipsis = start > 0 and in_body[start - 1][-1].end == graded.ellipsis_at
            gaps.append(Gap(start, start + 1 + len(rest), has_ellipsis))
    return tuple(gaps)

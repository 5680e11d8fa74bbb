"""Graded shortenings, as the network for shortenings learns from them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from summarizers.captions.passages import spans_of
from summarizers.captions.shortening.clues import Clues
from summarizers.captions.shortening.network import look_up
from summarizers.captions.shortening.sentence import Gap, Shortening, SplitSentence
from summarizers.document import Document
from summarizers.inputs.grades import Grade, GradedShortening
from summarizers.training.examples import Example
from summarizers.training.judge.excerpts import Prepared
from summarizers.training.judge.regression import answers


def graded_examples(one: Prepared, clue_numbers: dict[str, int]) -> Iterator[Example]:
    """One for each sentence. A shortening of text that is no longer read as one sentence is passed over."""
    document = one.document
    starts = [document.passage(index).spans[0].start for index in document.candidates]
    by_sentence = defaultdict(list)
    for graded in one.graded.shortened:
        by_sentence[document.candidates[max(0, bisect_right(starts, graded.spans[0][0]) - 1)]].append(graded)
    for index, shortenings in by_sentence.items():
        sentence = SplitSentence(document.sentences[index].text, document.rules)
        grades = {_gaps(graded, sentence, document, index): Grade[graded.grade.upper()] for graded in shortenings}
        grades.pop((), None)
        if grades:
            clues = Clues(sentence, document.language, document.title_words)
            yield clues.of_ways(list(grades))._asdict() | {
                "clues": look_up(clues.of_rows(), clue_numbers),
                "has_head": clues.has_head(),
                "answers": answers(np.array(list(grades.values()))),
            }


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

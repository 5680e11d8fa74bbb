"""Graded and written shortenings, as the network for shortenings learns from them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from summarizers.captions.passages import spans_of
from summarizers.captions.shortening.clues import Clues
from summarizers.captions.shortening.drafts import token_widths
from summarizers.captions.shortening.network import look_up
from summarizers.captions.shortening.sentence import Gap, Shortening, SplitSentence
from summarizers.inputs.grades import Grade, GradedShortening, Stretch
from summarizers.scoring import Floats
from summarizers.training.examples import Example
from summarizers.training.judge.excerpts import Prepared
from summarizers.training.judge.regression import answers

_CHARACTERS_IN_A_UNIT = 4
"""Training measures lengths in units, which is faster and exact enough."""


def graded_examples(one: Prepared, clue_numbers: dict[str, int]) -> Iterator[Example]:
    """One for each sentence of `graded_ways`."""
    for sentence, grades in graded_ways(one):
        clues = Clues(sentence, one.document.language, one.document.title_words)
        yield example_of_ways(clues, list(grades), answers(np.array(list(grades.values()))), clue_numbers)


def example_of_ways(clues: Clues, ways: Sequence[Shortening], chances: Floats, clue_numbers: dict[str, int]) -> Example:
    """`chances` have a row for each way: that it passes, and that it is good."""
    return _of_sentence(clues, clue_numbers) | clues.of_ways(ways)._asdict() | {"answers": chances}


def graded_ways(one: Prepared) -> Iterator[tuple[SplitSentence, dict[Shortening, Grade]]]:
    """Each sentence that has shortenings which were graded, and not written, with those."""
    for sentence, shortenings in _by_sentence(one):
        if grades := {gaps: Grade[graded.grade.upper()] for gaps, graded in shortenings if not graded.written_for}:
            yield sentence, grades


def written_examples(one: Prepared, clue_numbers: dict[str, int]) -> Iterator[Example]:
    """One for each shortening that was written for a length. One that is too long counts as written for its own."""
    for sentence, shortenings in _by_sentence(one):
        clues = Clues(sentence, one.document.language, one.document.title_words)
        widths = np.diff(token_widths(sentence).cumsum() // _CHARACTERS_IN_A_UNIT, prepend=0)
        for gaps, graded in shortenings:
            if graded.written_for and graded.grade != "unfit":
                own_length = widths.sum() - sum(widths[gap.start : gap.end].sum() for gap in gaps)
                room = np.clip(graded.written_for // _CHARACTERS_IN_A_UNIT, own_length, widths.sum())
                written = {"gaps": np.array(gaps), "widths": widths, "room": np.array([room])}
                yield _of_sentence(clues, clue_numbers) | written


def is_written(example: Example) -> bool:
    """Whether it is one of `written_examples`, which teach drafting instead of grading."""
    return "room" in example


def _of_sentence(clues: Clues, clue_numbers: dict[str, int]) -> Example:
    return {"clues": look_up(clues.of_rows(), clue_numbers), "has_head": clues.has_head()}


def _by_sentence(one: Prepared) -> Iterator[tuple[SplitSentence, list[tuple[Shortening, GradedShortening]]]]:
    """A shortening of text that is no longer read as one sentence is passed over."""
    document = one.document
    starts = [document.passage(index).spans[0].start for index in document.candidates]
    by_sentence = defaultdict(list)
    for graded in one.graded.shortened:
        by_sentence[document.candidates[max(0, bisect_right(starts, graded.spans[0][0]) - 1)]].append(graded)
    for index, shortenings in by_sentence.items():
        sentence = SplitSentence(document.sentences[index].text, document.rules)
        stretches = zip(sentence.starts, sentence.ends, strict=True)
        spans = [spans_of(document, index, [stretch]) for stretch in stretches]
        places = [(own[0].start, own[-1].end) for own in spans]
        end = document.passage(index).spans[-1].end
        ways = [
            (gaps, graded) for graded in shortenings if graded.spans[-1][1] <= end and (gaps := _gaps(graded, places))
        ]
        yield sentence, ways


def _gaps(graded: GradedShortening, places: list[Stretch]) -> Shortening:
    """`places` tell where each token stands in the body."""
    is_kept = [any(left <= start < right for left, right in graded.spans) for start, _ in places]
    gaps = []
    for is_shown, run in groupby(range(len(places)), is_kept.__getitem__) if any(is_kept) else ():
        start, *rest = run
        if not is_shown:
            has_ellipsis = start > 0 and places[start - 1][1] == graded.ellipsis_at
            gaps.append(Gap(start, start + 1 + len(rest), has_ellipsis))
    return tuple(gaps)

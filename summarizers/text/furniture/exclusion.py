"""Decides which sentences are page furniture, and so may never be picked."""

import re
from collections.abc import Sequence

from summarizers.document import Sentence
from summarizers.text.furniture import shapes, wording
from summarizers.text.furniture.boilerplate import mark_boilerplate
from summarizers.text.furniture.interviews import QUESTION, mark_questions
from summarizers.text.furniture.marking import Marking
from summarizers.text.furniture.repeats import mark_repeats
from summarizers.text.furniture.walls import mark_wall
from summarizers.text.sentences import is_finished

_SHAPE_REASONS = ("fragment", "title", "question", "dateline", "results")


def mark_furniture(marking: Marking, patterns: Sequence[re.Pattern[str]]) -> None:
    """Gives each piece of furniture its reason: first sentence by sentence, then by what stands around it."""
    reasons = marking.reasons
    by_wording: list[int] = []
    closing_questions: list[int] = []
    unfinished: list[int] = []
    for index, (sentence, words) in enumerate(zip(marking.sentences, marking.words, strict=True)):
        if reasons[index]:
            continue
        text = sentence.text
        if (reason := wording.reason_for(text, words, marking)) and not wording.is_quoted(marking, index, reason):
            reasons[index] = reason
            by_wording.append(index)
        elif len(words) <= shapes.LONGEST_STAMP and shapes.is_stamp(text, marking.language):
            reasons[index] = "timestamp"
        elif text[-1] != "." or len(words) <= shapes.LONGEST_DATE:
            reasons[index] = shapes.reason_for(sentence, words, marking.title)
            if text[-1] == "?" and marking.ends_paragraph(index):
                closing_questions.append(index)
            elif index and text[-1] != ":" and not is_finished(sentence.with_stop):
                unfinished.append(index)
    mark_questions(marking, closing_questions)
    if patterns:
        _mark_matches(marking, patterns)
    shapes.mark_place(marking)
    shapes.mark_picture_lines(marking, unfinished)
    mark_boilerplate(marking)
    wording.mark_neighbours(marking, by_wording)
    if by_wording:
        mark_wall(marking)
    mark_repeats(marking)


def _mark_matches(marking: Marking, patterns: Sequence[re.Pattern[str]]) -> None:
    """An interviewer's turn keeps its reason, since that shows the answers after it to be speech."""
    for index, sentence in enumerate(marking.sentences):
        is_open = sentence.excluded in (None, *_SHAPE_REASONS) and marking.reasons[index] != QUESTION
        if is_open and any(pattern.search(sentence.text) for pattern in patterns):
            marking.reasons[index] = "pattern"


def readmit(marking: Marking) -> None:
    """For an article with nothing left: lets back in what was excluded for its shape alone."""
    for index, sentence in enumerate(marking.sentences):
        if marking.reasons[index] in _SHAPE_REASONS and _has_letters(sentence):
            marking.reasons[index] = None


def _has_letters(sentence: Sentence) -> bool:
    return any(map(str.isalpha, sentence.text))

"""Finds an interviewer's turns. What follows the first of them is speech, though it has no quotation marks."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from summarizers.text.furniture.draft import Draft
from summarizers.text.languages.language import Language
from summarizers.text.letters import CAPITALS
from summarizers.text.visible import region_at

QUESTION = "interview_question"
LABEL = re.compile(rf"(?:[{CAPITALS}][\w.'’-]*+ ?){{1,3}}:(?= )")
"""A speaker's name before a turn: `Ann Lee:`"""

_LONGEST_TURN = 4
_QUOTATION_MARKS = re.compile("[\"“”„«»]|(?<!\\w)['‘]")


class _Paragraph(NamedTuple):
    members: list[int]
    text: str
    label: str | None
    is_bold: bool

    @property
    def asks(self) -> bool:
        return self.text[-1] == "?" and len(self.members) <= _LONGEST_TURN


def mark_questions(draft: Draft, closing_questions: Sequence[int]) -> None:
    """`closing_questions` each end a paragraph. Outside an interview, one that is a whole paragraph is a crosshead."""
    if not closing_questions:
        return
    if len(closing_questions) > 1 or draft.bold or ": " in draft.sentences[closing_questions[0]].text:
        for index in _interviewers_sentences(draft):
            draft.reasons[index] = draft.sentences[index].excluded or QUESTION
    for index in closing_questions:
        if draft.starts_paragraph(index):
            draft.reasons[index] = draft.reasons[index] or "question"


def _interviewers_sentences(draft: Draft) -> list[int]:
    """The sentences of every turn that a recurring name, bold type or the word "you" gives away."""
    sentences, paragraphs = draft.sentences, []
    for _, group in groupby(range(len(sentences)), lambda i: sentences[i].paragraph):
        members = list(group)
        first, last = sentences[members[0]], sentences[members[-1]]
        label = LABEL.match(first.text)
        is_bold = region_at(draft.bold, first.start, last.end - 1) is not None
        paragraphs.append(
            _Paragraph(members, " ".join(sentences[i].text for i in members), label and label[0], is_bold)
        )
    turns = _by_name(paragraphs, draft.language) or _by_address(paragraphs, draft.words, draft.language)
    return [index for turn in turns for index in turn.members]


def _by_name(paragraphs: Sequence[_Paragraph], language: Language) -> list[_Paragraph]:
    """All turns of a speaker who asks in at least half of them. A topic before each crosshead has nobody to talk to."""
    turns = defaultdict(list)
    for paragraph in paragraphs:
        if paragraph.label:
            turns[paragraph.label].append(paragraph)
    askers = [own for own in turns.values() if len(own) > 1 and 2 * sum(turn.asks for turn in own) >= len(own)]
    asked = [turn for own in askers for turn in own if len(turn.members) <= _LONGEST_TURN]
    is_answered = sum(len(own) > 1 for own in turns.values()) > len(askers)
    return asked if is_answered or any(language.you.search(turn.text) for turn in asked) else []


def _by_address(
    paragraphs: Sequence[_Paragraph], words: Sequence[Sequence[str]], language: Language
) -> list[_Paragraph]:
    """An explainer asks too, but not "you", or else nobody says "I" in reply."""
    in_bold = any(paragraph.asks and paragraph.is_bold for paragraph in paragraphs)
    turns, addressed, replies = [], 0, 0
    for paragraph, following in pairwise(paragraphs):
        if not (paragraph.asks or (in_bold and paragraph.is_bold)):
            continue
        addresses = language.you.search(paragraph.text) is not None
        if paragraph.asks or addresses:
            turns.append(paragraph)
            addressed += addresses
            speaks = any(not language.first_person.isdisjoint(words[i]) for i in following.members)
            replies += speaks and not _QUOTATION_MARKS.search(following.text)
    is_interview = len(turns) > 1 and 2 * addressed >= len(turns) and (in_bold or 2 * replies >= len(turns))
    return turns if is_interview else []

"""Finds an interviewer's turns. What follows the first of them is speech, though it has no quotation marks."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from summarizers.text.furniture.marking import Marking
from summarizers.text.languages.language import Language
from summarizers.text.letters import CAPITALS, SMALL_LETTERS
from summarizers.text.members import members_of_each
from summarizers.text.visible import region_at

QUESTION = "interview_question"
LABEL = re.compile(rf"(?:(?:[{CAPITALS}][\w.'’-]*+ ?){{1,3}}|(?:[{SMALL_LETTERS}][\w.-]*+ ?){{1,2}}):(?= )")
"""A speaker's name before a turn: `Ann Lee:`, or a paper that has no capitals, as in `fennow.de:`"""

_LONGEST_TURN = 4
_TURNS_OF_A_SERIES = 3
_QUOTATION_MARKS = re.compile("[\"“”„«»]|(?<!\\w)['‘]")


class _Paragraph(NamedTuple):
    members: list[int]
    text: str
    label: str | None
    """Without its colon."""
    is_bold: bool
    is_heading: bool

    @property
    def asks(self) -> bool:
        return self.text[-1] == "?" and len(self.members) <= _LONGEST_TURN


class _Exchange(NamedTuple):
    """What may be an interviewer's turn, and the paragraph after it."""

    turn: _Paragraph
    reply: _Paragraph
    turn_says_you: bool
    reply_says_i: bool
    reply_is_personal: bool
    """It says "I" or "we" more often than "you", which a publisher's advice seldom does."""


def mark_questions(marking: Marking, closing_questions: Sequence[int]) -> None:
    """`closing_questions` each end a paragraph. Outside an interview, one that is a whole paragraph is a crosshead."""
    if _may_be_interview(marking, closing_questions):
        for turn in _interviewers_turns(marking):
            for index in turn.members:
                marking.reasons[index] = QUESTION if turn.is_heading else marking.sentences[index].excluded or QUESTION
    for index in closing_questions:
        if marking.starts_paragraph(index):
            marking.reasons[index] = marking.reasons[index] or "question"


def _may_be_interview(marking: Marking, closing_questions: Sequence[int]) -> bool:
    """A quick look, which spares most articles the search."""
    if closing_questions and (
        len(closing_questions) > 1 or marking.bold or ": " in marking.sentences[closing_questions[0]].text
    ):
        return True
    if "heading" not in marking.reasons:
        return False
    headings = (sentence for sentence in marking.sentences if sentence.excluded == "heading")
    return sum(sentence.text[-1] == "?" for sentence in headings) >= _TURNS_OF_A_SERIES


def _interviewers_turns(marking: Marking) -> list[_Paragraph]:
    """Every turn that a recurring name, bold type or the word "you" gives away. Teasers and boxes have no say."""
    sentences, paragraphs = marking.sentences, []
    for members in members_of_each(sentences):
        first, last = sentences[members[0]], sentences[members[-1]]
        is_heading = first.excluded == "heading"
        if is_heading or not (first.excluded and last.excluded):
            text = " ".join(sentences[i].text for i in members)
            label = LABEL.match(first.text)
            is_bold = region_at(marking.bold, first.start, last.end - 1) is not None
            paragraphs.append(_Paragraph(members, text, label and label[0].rstrip(" :"), is_bold, is_heading))
    return _by_name(paragraphs, marking.language) or _by_address(paragraphs, marking)


def _by_name(paragraphs: Sequence[_Paragraph], language: Language) -> list[_Paragraph]:
    """All turns of a speaker who asks in at least half of them. A topic before each crosshead has nobody to talk to."""
    turns = defaultdict(list)
    full_names: dict[str, str] = {}
    for paragraph in paragraphs:
        if paragraph.label and not paragraph.is_heading:
            name = paragraph.label.casefold()
            for part in name.split():  # After "Ann Lee", both "Lee" and "Ann" are she.
                full_names.setdefault(part, name)
            turns[full_names.get(name, name)].append(paragraph)
    askers = [own for own in turns.values() if len(own) > 1 and 2 * sum(turn.asks for turn in own) >= len(own)]
    asked = [turn for own in askers for turn in own if len(turn.members) <= _LONGEST_TURN]
    is_answered = sum(len(own) > 1 for own in turns.values()) > len(askers)
    return asked if is_answered or any(language.you.search(turn.text) for turn in asked) else []


def _by_address(paragraphs: Sequence[_Paragraph], marking: Marking) -> list[_Paragraph]:
    """An explainer asks too, but not "you", or else nobody says "I" in reply. Headings need both signs."""
    in_bold = any(paragraph.asks and paragraph.is_bold and not paragraph.is_heading for paragraph in paragraphs)
    exchanges = _exchanges(paragraphs, in_bold, marking)
    addressed = sum(exchange.turn_says_you for exchange in exchanges)
    if len(exchanges) < 2 or not addressed:
        return []
    half, is_series = len(exchanges) / 2, len(exchanges) >= _TURNS_OF_A_SERIES
    has_one_voice = any(_speaks_in_the_singular(exchange.reply, marking) for exchange in exchanges)
    personal = sum(exchange.reply_is_personal for exchange in exchanges) if has_one_voice else 0
    has_guest = is_series and personal > 0 and _is_answered_by_name(exchanges[0], paragraphs)
    if sum(exchange.turn.is_heading for exchange in exchanges) > half:
        is_interview = has_guest or (is_series and min(addressed, personal) >= half)
        return _from_first_question(exchanges, marking) if is_interview else []
    if in_bold:
        opens_on_you = exchanges[0].turn.asks and exchanges[0].turn_says_you
        is_interview = addressed >= half or (is_series and opens_on_you and personal >= half)
    else:
        is_interview = addressed >= max(2, half) and sum(exchange.reply_says_i for exchange in exchanges) >= half
    turns = [exchange.turn for exchange in exchanges if not exchange.turn.is_heading]
    return turns if is_interview or has_guest else []


def _exchanges(paragraphs: Sequence[_Paragraph], in_bold: bool, marking: Marking) -> list[_Exchange]:
    """Where the questions are bold, a bold remark to "you" is a turn too."""
    exchanges, language = [], marking.language
    for turn, reply in pairwise(paragraphs):
        if not (turn.asks or (in_bold and turn.is_bold)) or (turn.is_heading and reply.is_heading):
            continue
        says_you = language.you.search(turn.text.replace(", ", " ")) is not None  # As in "Frau Berg, Sie".
        if turn.asks or says_you:
            own_words = sum(word in language.first_person for i in reply.members for word in marking.words[i])
            says_i = own_words > 0 and not _QUOTATION_MARKS.search(reply.text)
            is_personal = says_i and own_words > len(language.you.findall(reply.text))
            exchanges.append(_Exchange(turn, reply, says_you, says_i, is_personal))
    return exchanges


def _speaks_in_the_singular(paragraph: _Paragraph, marking: Marking) -> bool:
    """An explainer's "we" is the publisher's."""
    singular = marking.language.first_person - marking.language.first_person_plural
    return any(not singular.isdisjoint(marking.words[index]) for index in paragraph.members)


def _is_answered_by_name(exchange: _Exchange, paragraphs: Sequence[_Paragraph]) -> bool:
    """Many interviews name their guest in the introduction, and then before the first answer alone."""
    label, text = exchange.reply.label, exchange.reply.text
    if not label or " " not in label or _QUOTATION_MARKS.match(text.partition(": ")[2]):
        return False
    name = label.casefold()
    return any(name in earlier.text.casefold() for earlier in paragraphs[: paragraphs.index(exchange.turn)])


def _from_first_question(exchanges: Sequence[_Exchange], marking: Marking) -> list[_Paragraph]:
    """The headline may ask too, and so may a crosshead in the introduction."""
    opening = marking.reasons.index(None) if None in marking.reasons else 0
    below_opening = (exchange for exchange in exchanges if exchange.turn.members[0] > opening)
    interview = dropwhile(lambda exchange: not (exchange.turn_says_you or exchange.reply.label), below_opening)
    return [exchange.turn for exchange in interview]

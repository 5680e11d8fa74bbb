"""Tells the publisher's own words from those of the people in the story."""

from collections.abc import Iterable
from typing import NamedTuple

from summarizers.document import Document
from summarizers.text.furniture.interviews import LABEL, QUESTION
from summarizers.text.members import members_of
from summarizers.text.posts import sentences_in_posts
from summarizers.text.quotations import Quotation, find_quotations
from summarizers.text.words import words

_QUOTATION_REACH = 3
_LONGEST_TITLE = 5


class _Paragraph(NamedTuple):
    """Places count in its sentences, joined by spaces."""

    quotations: list[Quotation]
    sentence_starts: dict[int, int]
    length: int


class Speech:
    """Works on one document, and only on the paragraphs that it is asked about."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._sentences = document.sentences
        self._language = document.rules
        self._opening = document.candidates[0] if document.candidates else 0
        reasons = [sentence.excluded for sentence in document.sentences]
        self._interview = reasons.index(QUESTION) if QUESTION in reasons else len(reasons)
        self._posts = sentences_in_posts(document)
        self._paragraphs: dict[int, _Paragraph] = {}

    def lacks_speaker(self, index: int, text: str, narration: str) -> bool:
        """Whether the passage that starts at this sentence is someone's words, and does not say whose."""
        is_all_quoted = narration is not text and len(words(narration)) < 2
        is_set_apart = self._sentences[index].role == "quotation" or index in self._posts
        return is_all_quoted or is_set_apart or self._is_answer(index)

    def follows_question(self, index: int) -> bool:
        """Whether the paragraph before this sentence's is a question, with at most a sentence of lead-in."""
        opening = self._members(self._sentences[index].paragraph)[0]
        asked = self._sentences[opening - 1]
        return opening > 0 and asked.text[-1] == "?" and len(self._members(asked.paragraph)) <= 2

    def narration(self, first: int, last: int, text: str) -> str | None:
        """The words outside quotation marks in `text`, which is these sentences. None if it breaks a quotation."""
        paragraph = self._paragraph(self._sentences[first].paragraph)
        start, narration = paragraph.sentence_starts[first], text
        for quotation in paragraph.quotations:
            left, right = quotation.start - start, quotation.end - start
            if right > 0 and left < len(text):
                if left < 0 or right > len(text):
                    return None
                if _is_speech(text[left : right + 1]):
                    narration = narration[:left] + " " * (right - left) + narration[right:]
        return None if self._lies_inside_long_quotation(self._sentences[last].paragraph) else narration

    def outside_quotations(self, index: int) -> str:
        """The publisher's own words in a sentence. There are none in part of a quotation."""
        return self.narration(index, index, self._sentences[index].text) or ""

    def _members(self, paragraph: int) -> range:
        return members_of(paragraph, self._sentences)

    def _paragraph(self, number: int) -> _Paragraph:
        if number not in self._paragraphs:
            starts, length = {}, 0
            for index in self._members(number):
                starts[index] = length
                length += len(self._sentences[index].text) + 1
            text = " ".join(self._sentences[index].text for index in starts)
            self._paragraphs[number] = _Paragraph(find_quotations(text, self._language), starts, len(text))
        return self._paragraphs[number]

    def _has_quotation_nearby(self, index: int) -> bool:
        """In this sentence's paragraph."""
        return bool(self._paragraph(self._sentences[index].paragraph).quotations)

    def _lies_inside_long_quotation(self, number: int) -> bool:
        """A paragraph without marks, between one that leaves a quotation open and one that closes it."""
        if self._paragraph(number).quotations:
            return False
        near = range(1, _QUOTATION_REACH + 1)
        before = self._first_with_quotation(number - step for step in near if step <= number)
        if not before or all(quotation.end <= before.length for quotation in before.quotations):
            return False
        after = self._first_with_quotation(number + step for step in near)
        return after is not None and any(quotation.start < 0 for quotation in after.quotations)

    def _first_with_quotation(self, numbers: Iterable[int]) -> _Paragraph | None:
        return next((paragraph for paragraph in map(self._paragraph, numbers) if paragraph.quotations), None)

    def _is_answer(self, index: int) -> bool:
        """An interview is speech from its first question on. So is a personal reply to a lone question."""
        if index > self._interview:
            return True
        opening = self._members(self._sentences[index].paragraph)[0]
        label = LABEL.match(self._sentences[opening].text)
        if label and label[0][:-1].capitalize() in self._language.answer_labels:
            return True
        if not self.follows_question(opening):
            return self._follows_speaker(opening)
        if label:
            return True
        own_words = {word for i in self._members(self._sentences[index].paragraph) for word in self._document.words[i]}
        speaks = not self._language.first_person.isdisjoint(own_words)
        return speaks and opening > self._opening and not self._has_quotation_nearby(index)

    def _follows_speaker(self, opening: int) -> bool:
        """After "The union said:" comes what it said, even where the marks were lost with the markup."""
        before, speech = self._sentences[opening - 1].text, self._language.speech
        announces = opening > 0 and before[-1] == ":" and speech.search(before) is not None
        return announces and not self._has_quotation_nearby(opening)


def _is_speech(quotation: str) -> bool:
    """A few quoted words without punctuation are a title or a term. The character after the marks is included."""
    return quotation.count(" ") > _LONGEST_TITLE or any(
        mark in quotation[-4 if quotation[0] in "`," else -3 :] for mark in ",.!?。！？"
    )

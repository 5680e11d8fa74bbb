"""Tells the publisher's own words from those of the people in the story."""

from collections.abc import Sequence

from summarizers.document import Document
from summarizers.text.furniture.interviews import LABEL, QUESTION
from summarizers.text.languages.language import Language
from summarizers.text.members import members_of
from summarizers.text.posts import sentences_in_posts
from summarizers.text.quotations import Quotation, find_quotations
from summarizers.text.words import words

_QUOTATION_REACH = 3
_LONGEST_TITLE = 5
_WORDS_OF_A_CLOSING_SOURCE = 2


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
        self._quotations: dict[int, tuple[list[Quotation], dict[int, int], int]] = {}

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
        quotations, offsets, _ = self._quotations_in(self._sentences[first].paragraph)
        start = offsets[first]
        narration = text
        for quotation in quotations:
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

    def _quotations_in(self, paragraph: int) -> tuple[list[Quotation], dict[int, int], int]:
        """A paragraph's quotations, its sentences' offsets and its length."""
        if paragraph not in self._quotations:
            offsets, length = {}, 0
            for index in self._members(paragraph):
                offsets[index] = length
                length += len(self._sentences[index].text) + 1
            text = " ".join(self._sentences[index].text for index in offsets)
            self._quotations[paragraph] = (find_quotations(text, self._language), offsets, len(text))
        return self._quotations[paragraph]

    def _lies_inside_long_quotation(self, paragraph: int) -> bool:
        """A paragraph without marks, between one that leaves a quotation open and one that closes it."""
        if self._quotations_in(paragraph)[0]:
            return False
        near = range(1, _QUOTATION_REACH + 1)
        earlier = (self._quotations_in(paragraph - step) for step in near if step <= paragraph)
        before = next((found for found in earlier if found[0]), None)
        if not before or all(quotation.end <= before[2] for quotation in before[0]):
            return False
        after: list[Quotation] = next((q for step in near if (q := self._quotations_in(paragraph + step)[0])), [])
        return any(quotation.start < 0 for quotation in after)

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
        return speaks and opening > self._opening and not self._quotations_in(self._sentences[index].paragraph)[0]

    def _follows_speaker(self, opening: int) -> bool:
        """After "The union said:" comes what it said, even where the marks were lost with the markup."""
        before, speech = self._sentences[opening - 1].text, self._language.speech
        announces = opening > 0 and before[-1] == ":" and speech.search(before) is not None
        return announces and not self._quotations_in(self._sentences[opening].paragraph)[0]


def closes_on_a_pronoun(own_words: Sequence[str], language: Language) -> bool:
    """As in `…, she said`, whose speaker only an earlier sentence names."""
    return not language.pronouns.isdisjoint(own_words[-_WORDS_OF_A_CLOSING_SOURCE:])


def _is_speech(quotation: str) -> bool:
    """A few quoted words without punctuation are a title or a term. The character after the marks is included."""
    return quotation.count(" ") > _LONGEST_TITLE or any(
        mark in quotation[-4 if quotation[0] in "`," else -3 :] for mark in ",.!?。！？"
    )

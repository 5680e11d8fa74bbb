"""Finds the flaws that a rule can see in a sentence which is to be printed without the text around it.

The three worst bar it from the caption. The judge has learned how much each of the others weighs.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import IntFlag

from summarizers.captions.damage import is_damaged
from summarizers.captions.shortening.sentence import connective_length
from summarizers.document import Document
from summarizers.text.claims import is_disowned
from summarizers.text.furniture.interviews import LABEL, QUESTION
from summarizers.text.languages.language import Language
from summarizers.text.quotations import Quotation, find_quotations
from summarizers.text.sentences import CLOSERS, OPENERS, STOPS, is_finished
from summarizers.text.words import words

_SHORTEST_CAPTION = 6
_SHORTEST_OPENING = 4
_QUOTATION_REACH = 3
_LONGEST_TITLE = 5
_CALM_ENDINGS = STOPS.replace("!", "").replace("！", "") + CLOSERS


class Flaw(IntFlag):
    """From harmless to never."""

    NONE = 0
    LINKED = 1
    """Opens on a word such as "But". The caption leaves it off, and the other flaws are those of the rest."""
    PRESUMES = 2
    """Printable, but written for someone who has read the opening."""
    WEAK = 4
    """Printable, but hardly a caption."""
    NEEDS_CONTEXT = 8
    """Points at text that is not there, or is no statement."""
    MISATTRIBUTED = 16
    """Someone's words without their marks or their speaker, which a card would print as the publisher's own."""
    BROKEN = 32
    """Part of a quotation."""
    DAMAGED = 64
    """Has lost a word, or has other text glued in, as happens when a feed strips tags."""


LEARNED_FLAWS = (Flaw.LINKED, Flaw.PRESUMES, Flaw.WEAK, Flaw.NEEDS_CONTEXT, Flaw.MISATTRIBUTED, Flaw.BROKEN)
"""Stored judges have a weight for each, in this order."""


class FlawFinder:
    """Works on one document, and only on the paragraphs that it is asked about."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._sentences = document.sentences
        self._language = document.rules
        self._paragraphs = [sentence.paragraph for sentence in document.sentences]
        reasons = [sentence.excluded for sentence in document.sentences]
        self._opening = reasons.index(None) if None in reasons else 0
        self._interview = reasons.index(QUESTION) if QUESTION in reasons else len(reasons)
        self._quotations: dict[int, tuple[list[Quotation], dict[int, int], int]] = {}
        self._flaws: dict[tuple[int, int], Flaw] = {}

    def flaw(self, first: int, last: int) -> Flaw:
        """The flaws of the passage from sentence `first` to `last`, which share a paragraph."""
        if (first, last) not in self._flaws:
            flaw = self._find_flaw(first, last)
            damaged = any(is_damaged(index, self._document) for index in range(first, last + 1))
            self._flaws[first, last] = flaw | Flaw.DAMAGED if damaged else flaw
        return self._flaws[first, last]

    def _find_flaw(self, first: int, last: int) -> Flaw:
        run = self._sentences[first : last + 1]
        text = run[0].text if first == last else " ".join(sentence.text for sentence in run)
        narration = self._narration(first, last, text)
        if narration is None:
            return Flaw.BROKEN | self._flaw_in_wording(first, text, text)
        lacks_speaker = narration is not text and len(words(narration)) < 2
        if lacks_speaker or run[0].role == "quotation" or self._is_answer(first) or is_disowned(self._document, first):
            return Flaw.MISATTRIBUTED | self._flaw_in_wording(first, text, text)
        if link := connective_length(text, self._language):
            rest, narrated = (part[link].upper() + part[link + 1 :] for part in (text, narration))
            return Flaw.LINKED | self._flaw_in_wording(first, rest, narrated)
        return self._flaw_in_wording(first, text, narration)

    def _flaw_in_wording(self, index: int, text: str, narration: str) -> Flaw:
        own_words = self._document.words[index] if narration is self._sentences[index].text else words(narration)
        if self._document.field_of(index) == "intro" and not is_finished(text):
            text += "."  # Many newsrooms leave it off there.
        if self._needs_context(text, narration, own_words):
            return Flaw.NEEDS_CONTEXT
        if self._is_weak(index, text, narration, own_words):
            return Flaw.WEAK
        return Flaw.PRESUMES if self._presumes(index, narration, own_words) else Flaw.NONE

    def _narration(self, first: int, last: int, text: str) -> str | None:
        """The passage's words outside quotation marks; None if it breaks a quotation."""
        quotations, offsets, _ = self._quotations_in(self._paragraphs[first])
        start = offsets[first]
        narration = text
        for quotation in quotations:
            left, right = quotation.start - start, quotation.end - start
            if right > 0 and left < len(text):
                if left < 0 or right > len(text):
                    return None
                if _is_speech(text[left : right + 1]):
                    narration = narration[:left] + " " * (right - left) + narration[right:]
        return None if self._lies_inside_long_quotation(self._paragraphs[last]) else narration

    def _members(self, paragraph: int) -> range:
        return range(bisect_left(self._paragraphs, paragraph), bisect_right(self._paragraphs, paragraph))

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
        opening = self._members(self._paragraphs[index])[0]
        label = LABEL.match(self._sentences[opening].text)
        if label and label[0][:-1].capitalize() in self._language.answer_labels:
            return True
        if not self._follows_question(opening):
            return self._follows_speaker(opening)
        if label:
            return True
        own_words = {word for i in self._members(self._paragraphs[index]) for word in self._document.words[i]}
        speaks = not self._language.first_person.isdisjoint(own_words)
        return speaks and opening > self._opening and not self._quotations_in(self._paragraphs[index])[0]

    def _follows_speaker(self, opening: int) -> bool:
        """After "The union said:" comes what it said, even where the marks were lost with the markup."""
        before, speech = self._sentences[opening - 1].text, self._language.speech
        announces = opening > 0 and before[-1] == ":" and speech.search(before) is not None
        return announces and not self._quotations_in(self._paragraphs[opening])[0]

    def _follows_question(self, opening: int) -> bool:
        """Whether the paragraph before the one that starts here is a question, with at most a sentence of lead-in."""
        asked = self._sentences[opening - 1]
        return opening > 0 and asked.text[-1] == "?" and len(self._members(asked.paragraph)) <= 2

    def _needs_context(self, text: str, narration: str, own_words: Sequence[str]) -> bool:
        language = self._language
        opening = text.lstrip(OPENERS + ", ") if narration[0] != " " else narration.lstrip(" ,.-–—")
        if not is_finished(text) or text.rstrip(CLOSERS).endswith(("?", "？", "؟", "…", "...")):
            return True
        if text[0] in "([.…-–—" or (text.partition(" ")[0].islower() and text[0].isalpha()):
            return True
        if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
            return True
        if narration[0] == " ":
            quoted = words(text)
            dangles = quoted[0] not in language.first_person and language.dangling.match(text.lstrip(OPENERS + ", "))
            return bool(dangles) or not language.pronouns.isdisjoint(own_words[:3])
        if language.dangling.match(opening) and not _is_a_name(opening):
            return True
        return not language.reported.isdisjoint(own_words) and not language.speech.search(narration)

    def _is_weak(self, index: int, text: str, narration: str, own_words: Sequence[str]) -> bool:
        language = self._language
        shortest = _SHORTEST_OPENING if index == self._opening else _SHORTEST_CAPTION
        if text.count(" ") + 1 < shortest and text[-1] < "\u3000":
            return True
        if narration[0] == " " or self._sentences[index].role or text[-1] not in _CALM_ENDINGS or _has_address(text):
            return True
        if language.stop_words and language.stop_words.isdisjoint(own_words):
            return True  # A score line or a row of names.
        return index > self._opening and (
            bool(LABEL.match(text) or language.you.search(narration))
            or not language.first_person.isdisjoint(own_words)
            or _has_early_pronoun(narration, language)
        )

    def _presumes(self, index: int, narration: str, own_words: Sequence[str]) -> bool:
        """The opening sentence has nothing before it, so only words that can mean nothing else count against it."""
        language = self._language
        if language.points_back.search(narration):
            return True
        return index > self._opening and (
            not language.stop_words
            or bool(language.known_subject.match(narration))
            or not language.refers_back.isdisjoint(own_words)
            or self._follows_question(self._members(self._paragraphs[index])[0])
            or not language.pronouns.isdisjoint(own_words[-2:])
        )


def _is_speech(quotation: str) -> bool:
    """A few quoted words without punctuation are a title or a term. The character after the marks is included."""
    return quotation.count(" ") > _LONGEST_TITLE or any(
        mark in quotation[-4 if quotation[0] in "`," else -3 :] for mark in ",.!?。！？"
    )


def _has_address(text: str) -> bool:
    return "://" in text or "www." in text or "@" in text or " #" in text


def _is_a_name(opening: str) -> bool:
    """Neither "IT workers" nor "So-called experts" opens on the function word that it spells."""
    first, _, rest = opening.partition(" ")
    return ("-" in first and not first[0].isdigit()) or (first.isupper() and len(first) > 1 and not rest.isupper())


def _has_early_pronoun(narration: str, language: Language) -> bool:
    """A pronoun in the first clause, before any name or speaker that it could point at: "On Monday he resigned"."""
    clause = narration.partition(",")[0] if language.capital_nouns else narration
    tokens = clause.split()
    reach = len(tokens) if language.capital_nouns else 6 if tokens and tokens[0] in language.starters else 3
    at = next((i for i, token in enumerate(tokens[:reach]) if token.rstrip(",.") in language.pronouns), None)
    return at is not None and (language.capital_nouns or not language.speech.search(" ".join(tokens[:at])))

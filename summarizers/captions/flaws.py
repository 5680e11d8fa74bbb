"""Finds the flaws that a rule can see in a sentence which is to be printed without the text around it.

The three worst bar it from the caption. The judge has learned how much each of the others weighs.
"""

from collections.abc import Sequence
from enum import IntFlag

from summarizers.captions.damage import is_damaged
from summarizers.captions.shortening.sentence import connective_length
from summarizers.document import Document
from summarizers.text.claims import is_disowned
from summarizers.text.furniture.interviews import LABEL
from summarizers.text.languages.language import Language
from summarizers.text.pointing import closes_on_a_pronoun, dangling_opening
from summarizers.text.sentences import CLOSERS, OPENERS, STOPS, is_statement
from summarizers.text.speech import Speech
from summarizers.text.words import words

_SHORTEST_CAPTION = 6
_SHORTEST_OPENING = 4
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
        self.speech = Speech(document)
        self._opening = document.candidates[0] if document.candidates else 0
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
        narration = self.speech.narration(first, last, text)
        if narration is None:
            return Flaw.BROKEN | self._flaw_in_wording(first, text, text)
        if self.speech.lacks_speaker(first, text, narration) or is_disowned(self._document, first):
            return Flaw.MISATTRIBUTED | self._flaw_in_wording(first, text, text)
        if link := connective_length(text, self._language):
            rest, narrated = (part[link].upper() + part[link + 1 :] for part in (text, narration))
            return Flaw.LINKED | self._flaw_in_wording(first, rest, narrated)
        return self._flaw_in_wording(first, text, narration)

    def _flaw_in_wording(self, index: int, text: str, narration: str) -> Flaw:
        own_words = self._document.words[index] if narration is self._sentences[index].text else words(narration)
        if self._sentences[index].omits_stop:
            text += "."
        if self._needs_context(text, narration, own_words):
            return Flaw.NEEDS_CONTEXT
        if self._is_weak(index, text, narration, own_words):
            return Flaw.WEAK
        return Flaw.PRESUMES if self._presumes(index, narration, own_words) else Flaw.NONE

    def _needs_context(self, text: str, narration: str, own_words: Sequence[str]) -> bool:
        language = self._language
        opening = text.lstrip(OPENERS + ", ") if narration[0] != " " else narration.lstrip(" ,.-–—")
        if not is_statement(text):
            return True
        if narration[0] == " ":
            quoted = words(text)
            dangles = quoted[0] not in language.first_person and dangling_opening(text.lstrip(OPENERS + ", "), language)
            return bool(dangles) or not language.pronouns.isdisjoint(own_words[:3])
        if dangling_opening(opening, language):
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
            or self.speech.follows_question(index)
            or closes_on_a_pronoun(own_words, language)
        )


def _has_address(text: str) -> bool:
    return "://" in text or "www." in text or "@" in text or " #" in text


def _has_early_pronoun(narration: str, language: Language) -> bool:
    """A pronoun in the first clause, before any name or speaker that it could point at: "On Monday he resigned"."""
    clause = narration.partition(",")[0] if language.capital_nouns else narration
    tokens = clause.split()
    reach = len(tokens) if language.capital_nouns else 6 if tokens and tokens[0] in language.starters else 3
    at = next((i for i, token in enumerate(tokens[:reach]) if token.rstrip(",.") in language.pronouns), None)
    return at is not None and (language.capital_nouns or not language.speech.search(" ".join(tokens[:at])))

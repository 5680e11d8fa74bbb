"""Makes a sentence into a candidate for the caption: whole, shortened, or joined with its quotation or source."""

from enum import IntEnum
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from summarizers.captions.careful.judge import Opinion
from summarizers.captions.flaws import Flaw, FlawFinder
from summarizers.captions.judge.judge import Chances, Judge
from summarizers.captions.shortening.sentence import Gap, SplitSentence, Wording, connective_length
from summarizers.captions.shortening.shortener import SAYS_NOTHING, Shortener
from summarizers.document import Document
from summarizers.text.claims import awaits_its_source
from summarizers.text.words import is_chinese_or_japanese

UNHARMED = Chances(1.0, 1.0)
_LONGEST_QUOTATION = 4


class Fallback(IntEnum):
    """The hard rules. Whatever the judge thinks, a candidate is taken only if there is none further up this list."""

    NONE = 0
    SAYS_NOTHING = 1
    """No cut that keeps the meaning leaves more than a few words."""
    MISATTRIBUTED = 2
    BROKEN = 3
    """Part of a quotation, or damaged."""


class Candidate(NamedTuple):
    """The sentences from `first` to `last`."""

    first: int
    last: int
    flaw: Flaw
    shortened: Wording | None = None
    """What is left of the first sentence, if words were left off."""
    shortening: Chances = UNHARMED
    """The chances that it is still as printable as the whole sentence."""
    follow_ups_pass: float = 1.0
    """The chance that the sentences which a long slot has added all pass."""

    @property
    def fallback(self) -> Fallback:
        if self.flaw >= Flaw.MISATTRIBUTED:
            return Fallback.BROKEN if self.flaw >= Flaw.BROKEN else Fallback.MISATTRIBUTED
        return Fallback.SAYS_NOTHING if self.shortening == SAYS_NOTHING else Fallback.NONE

    @property
    def flags(self) -> tuple[str, ...]:
        is_speech = Flaw.MISATTRIBUTED in self.flaw or Flaw.BROKEN in self.flaw
        applies = {
            "caption_cut": self.shortened is not None,
            "caption_partial_quotation": is_speech,
            "caption_needs_context": not is_speech and Flaw.NEEDS_CONTEXT in self.flaw,
            "caption_damaged": Flaw.DAMAGED in self.flaw,
        }
        return tuple(flag for flag, is_set in applies.items() if is_set)

    def text(self, document: Document) -> str:
        sentences = document.sentences[self.first : self.last + 1]
        text = self.shortened.text if self.shortened else sentences[0].text
        for before, sentence in pairwise(sentences):
            is_joined = before.end == sentence.start and is_chinese_or_japanese(before.text)
            text += sentence.text if is_joined else " " + sentence.text
        return text


class Candidates:
    """Makes the candidates of one document. What it finds out about a sentence serves every length."""

    def __init__(self, document: Document, judge: Judge, careful: Opinion | None = None) -> None:
        self._document, self._judge, self._careful = document, judge, careful
        self.flaws = FlawFinder(document)
        self._split: dict[int, SplitSentence] = {}
        self._shorteners: dict[int, Shortener] = {}

    def make(self, index: int, max_chars: int) -> Candidate:
        """The best that sentence `index` can do within `max_chars`."""
        candidate = self._by_itself(index, max_chars)
        needs_source = candidate.last == index and awaits_its_source(self._document, index)
        return self._with_its_source(candidate, max_chars) if needs_source else candidate

    def _with_its_source(self, claim: Candidate, max_chars: int) -> Candidate:
        """Where there is no room for both, the claim stays alone, and the picker puts it in doubt."""
        document, joined = self._document, claim._replace(last=claim.last + 1)
        source = document.sentences[joined.last]
        is_in_one_field = document.field_of(joined.last) == document.field_of(claim.last)
        runs_on = is_in_one_field and not (source.excluded or source.role or document.sentences[claim.last].omits_stop)
        fits = claim.shortening == UNHARMED and len(joined.text(document)) <= max_chars
        return joined if runs_on and fits and self.flaws.flaw(joined.last, joined.last) < Flaw.MISATTRIBUTED else claim

    def _by_itself(self, index: int, max_chars: int) -> Candidate:
        text, flaw = self._document.sentences[index].text, self.flaws.flaw(index, index)
        if Flaw.BROKEN in flaw and (whole := self._with_its_quotation(index, max_chars)):
            return whole
        link = connective_length(text, self._document.rules) if Flaw.LINKED in flaw else 0
        if not link and len(text) <= max_chars:
            return Candidate(index, index, flaw)
        if index not in self._split:
            self._split[index] = SplitSentence(text, self._document.rules)
        sentence = self._split[index]
        if len(text) - link <= max_chars and sentence.first:
            return Candidate(index, index, flaw, sentence.wording((Gap(0, sentence.first),)))
        if index not in self._shorteners:
            second_opinion = partial(self._careful.on_ways, index) if self._careful else None
            self._shorteners[index] = Shortener(sentence, self._document, self._judge.shortening, second_opinion)
        return Candidate(index, index, flaw, *self._shorteners[index].shortened(max_chars))

    def _with_its_quotation(self, first: int, max_chars: int) -> Candidate | None:
        sentences = self._document.sentences
        for last in range(first + 1, min(first + _LONGEST_QUOTATION, len(sentences))):
            if sentences[last].excluded or sentences[last].paragraph != sentences[first].paragraph:
                break
            if len(Candidate(first, last, Flaw.NONE).text(self._document)) > max_chars:
                break
            if Flaw.BROKEN not in (flaw := self.flaws.flaw(first, last)):
                return Candidate(first, last, flaw | Flaw.WEAK)
        return None

"""Makes a sentence into a candidate for the caption: whole, shortened, or joined with the rest of its quotation."""

import math
from enum import IntEnum
from typing import NamedTuple

from summarizers.captions.flaws import Flaw, FlawFinder
from summarizers.captions.judge.judge import Chances, Judge
from summarizers.captions.shortening.clues import Clues
from summarizers.captions.shortening.parts import connective, connective_length
from summarizers.captions.shortening.sentence import ELLIPSIS, Shortening, SplitSentence, Wording
from summarizers.captions.shortening.ways import last_resort, ways_to_shorten
from summarizers.document import Document
from summarizers.scoring import Floats

UNHARMED = Chances(1.0, 1.0)
_SAYS_NOTHING = Chances(0.02, 0.0)
_WEIGHT_OF_LENGTH = 0.25
_SURELY_WHOLE = 0.7
_WORTH_IF_WHOLE, _WORTH_IF_IN_DOUBT = 1.1, 0.5
_LONGEST_QUOTATION = 4


class Fallback(IntEnum):
    """The hard rules. Whatever the judge thinks, a candidate is taken only if there is none further up this list."""

    NONE = 0
    SAYS_NOTHING = 1
    """No cut that keeps the meaning leaves more than a few words."""
    MISATTRIBUTED = 2
    BROKEN = 3


class Candidate(NamedTuple):
    """The sentences from `first` to `last`."""

    first: int
    last: int
    flaw: Flaw
    shortened: Wording | None = None
    """What is left of the first sentence, if words were left off."""
    shortening: Chances = UNHARMED
    """The chances that it is still as printable as the whole sentence."""

    @property
    def fallback(self) -> Fallback:
        if self.flaw >= Flaw.MISATTRIBUTED:
            return Fallback.BROKEN if self.flaw >= Flaw.BROKEN else Fallback.MISATTRIBUTED
        return Fallback.SAYS_NOTHING if self.shortening == _SAYS_NOTHING else Fallback.NONE

    @property
    def flags(self) -> tuple[str, ...]:
        is_speech = self.flaw >= Flaw.MISATTRIBUTED
        applies = {
            "caption_cut": self.shortened is not None,
            "caption_partial_quotation": is_speech,
            "caption_needs_context": not is_speech and Flaw.NEEDS_CONTEXT in self.flaw,
        }
        return tuple(flag for flag, is_set in applies.items() if is_set)

    def text(self, document: Document) -> str:
        texts = [sentence.text for sentence in document.sentences[self.first : self.last + 1]]
        return " ".join([self.shortened.text if self.shortened else texts[0], *texts[1:]])


class Candidates:
    """Makes the candidates of one document. What it finds out about a sentence serves every length."""

    def __init__(self, document: Document, judge: Judge) -> None:
        self._document, self._judge = document, judge
        self.flaw = FlawFinder(document).flaw
        self._split: dict[int, SplitSentence] = {}
        self._states: dict[SplitSentence, Floats] = {}

    def make(self, index: int, max_chars: int) -> Candidate:
        """The best that sentence `index` can do within `max_chars`."""
        text, flaw = self._document.sentences[index].text, self.flaw(index, index)
        if Flaw.BROKEN in flaw and (whole := self._with_its_quotation(index, max_chars)):
            return whole
        link = connective_length(text, self._document.rules) if Flaw.LINKED in flaw else 0
        if not link and len(text) <= max_chars:
            return Candidate(index, index, flaw)
        if index not in self._split:
            self._split[index] = SplitSentence(text, self._document.rules)
        sentence = self._split[index]
        if len(text) - link <= max_chars and (gap := connective(sentence)):
            return Candidate(index, index, flaw, sentence.wording((gap,)))
        return Candidate(index, index, flaw, *self._shortened(sentence, max_chars))

    def _with_its_quotation(self, first: int, max_chars: int) -> Candidate | None:
        sentences = self._document.sentences
        for last in range(first + 1, min(first + _LONGEST_QUOTATION, len(sentences))):
            if sentences[last].excluded or sentences[last].paragraph != sentences[first].paragraph:
                break
            if len(Candidate(first, last, Flaw.NONE).text(self._document)) > max_chars:
                break
            if Flaw.BROKEN not in (flaw := self.flaw(first, last)):
                return Candidate(first, last, flaw | Flaw.WEAK)
        return None

    def _shortened(self, sentence: SplitSentence, max_chars: int) -> tuple[Wording, Chances]:
        ways = ways_to_shorten(sentence, max_chars)
        if not ways:
            return _stump(sentence, max_chars), _SAYS_NOTHING
        network, clues = self._judge.shortening, Clues(sentence, self._document)
        if sentence not in self._states:
            self._states[sentence] = network.read(clues.of_rows())
        log_odds = network.log_odds(self._states[sentence], clues.of_ways(ways))
        graded = zip(ways, map(Chances.of, log_odds.tolist()), strict=True)
        gaps, chances = max(graded, key=lambda way: _worth(sentence, *way))
        return sentence.wording(gaps), chances


def _worth(sentence: SplitSentence, gaps: Shortening, chances: Chances) -> float:
    """Of two ways that are about as good, the one that tells more wins, and a whole sentence wins over a cut.

    But a fragment with a full stop misleads, where an ellipsis warns. So a sentence has to be surely whole.
    """
    tokens_kept = len(sentence) - sum(gap.end - gap.start for gap in gaps)
    worth = chances.value * math.pow(tokens_kept, _WEIGHT_OF_LENGTH)
    if any(gap.ellipsis for gap in gaps):
        return worth
    return worth * (_WORTH_IF_WHOLE if chances.passes >= _SURELY_WHOLE else _WORTH_IF_IN_DOUBT)


def _stump(sentence: SplitSentence, max_chars: int) -> Wording:
    if gaps := last_resort(sentence, max_chars):
        return sentence.wording(gaps)
    kept = sentence.text[: max_chars - len(ELLIPSIS)].rstrip()
    return Wording(kept + ELLIPSIS, [(0, len(kept))])

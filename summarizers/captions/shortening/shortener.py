"""Chooses the best way to shorten one sentence."""

import math
from collections.abc import Sequence
from functools import cached_property

from summarizers.captions.judge.judge import Chances
from summarizers.captions.shortening.clues import Clues
from summarizers.captions.shortening.network import ShorteningNetwork
from summarizers.captions.shortening.sentence import ELLIPSIS, Gap, Shortening, SplitSentence, Wording
from summarizers.captions.shortening.tree import Tree
from summarizers.captions.shortening.ways import LONGEST_SENTENCE, WayFinder, joined, last_resort
from summarizers.document import Document

SAYS_NOTHING = Chances(0.02, 0.0)
_WEIGHT_OF_LENGTH = 0.25
_SURELY_WHOLE = 0.7
_WORTH_IF_WHOLE, _WORTH_IF_IN_DOUBT = 1.1, 0.5
_LEAST_CHANCE_OF_A_PART = 0.4
_MOST_TOKENS_PARSED = 160
"""Prose of `LONGEST_SENTENCE` characters has fewer. Walking a tree takes time by the square of its size."""


class Shortener:
    """The sentence is read and parsed once, for every length."""

    def __init__(self, sentence: SplitSentence, document: Document, network: ShorteningNetwork) -> None:
        self._sentence, self._network = sentence, network
        self._clues = Clues(sentence, document.language, document.title_words)
        self._is_too_long = len(sentence.text) > LONGEST_SENTENCE
        self._tree = Tree.unknown(len(sentence))
        if not self._is_too_long:
            self._reading = network.read(self._clues.of_rows(), self._clues.has_head())
            if document.language in network.names.languages and len(sentence) <= _MOST_TOKENS_PARSED:
                self._tree = network.tree(self._reading)

    def shortened(self, max_chars: int) -> tuple[Wording, Chances]:
        """The text, and the chances that it is still as printable as the whole sentence."""
        if not (ways := self.ways(max_chars)):
            return self._stump(max_chars), SAYS_NOTHING
        gaps, chances = max(zip(ways, self._grades(ways), strict=True), key=lambda way: self._worth(*way))
        return self._sentence.wording(gaps), chances

    def ways(self, max_chars: int) -> list[Shortening]:
        """Each fits and keeps the meaning. There may be none."""
        return [] if self._is_too_long else self._finder.ways(max_chars, self._harmless_parts)

    def _grades(self, ways: Sequence[Shortening]) -> list[Chances]:
        log_odds = self._network.log_odds(self._reading, self._clues.of_ways(ways))
        return list(map(Chances.of, log_odds.tolist()))

    def _worth(self, gaps: Shortening, chances: Chances) -> float:
        """Of two ways that are about as good, the one that tells more wins, and a whole sentence wins over a cut.

        But a fragment with a full stop misleads, where an ellipsis warns. So a sentence has to be surely whole.
        """
        tokens_kept = len(self._sentence) - sum(gap.end - gap.start for gap in gaps)
        worth = chances.value * math.pow(tokens_kept, _WEIGHT_OF_LENGTH)
        if any(gap.ellipsis for gap in gaps):
            return worth
        return worth * (_WORTH_IF_WHOLE if chances.passes >= _SURELY_WHOLE else _WORTH_IF_IN_DOUBT)

    @cached_property
    def _finder(self) -> WayFinder:
        return WayFinder(self._sentence, self._tree)

    @cached_property
    def _harmless_parts(self) -> list[Gap]:
        """Those that the sentence is likely to survive on their own. The one that saves most for its harm is first."""
        always, parts = self._finder.always, self._finder.parts
        grades = self._grades([joined((*always, part)) for part in parts]) if parts else []
        harmless = {part: own for part, own in zip(parts, grades, strict=True) if own.passes >= _LEAST_CHANCE_OF_A_PART}
        return sorted(harmless, key=lambda part: -harmless[part].good * math.sqrt(self._sentence.saved_by(part)))

    def _stump(self, max_chars: int) -> Wording:
        if gaps := last_resort(self._sentence, self._tree, max_chars):
            return self._sentence.wording(gaps)
        kept = self._sentence.text[: max_chars - len(ELLIPSIS)].rstrip()
        return Wording(kept + ELLIPSIS, [(0, len(kept))])

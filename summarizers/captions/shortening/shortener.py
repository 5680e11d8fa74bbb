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
_PASSES_WITH_ITS_DETAILS, _PASSES_WITHOUT_ITS_DETAILS = 0.7, 0.5
"""Details may go only if no other way has the first chance, and the result has the second."""
_TRUST_WITHOUT_A_DETAIL = 0.92
"""No list knows every adjective that decides, so this is just enough to send such a caption to review."""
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
        graded = self._graded(self._ways_by_parts(max_chars))
        if all(chances.passes < _PASSES_WITH_ITS_DETAILS for chances in graded.values()):
            further = self._graded([way for way in self._ways_by_details(max_chars) if way not in graded])
            graded |= {
                way: Chances._make(chance * _TRUST_WITHOUT_A_DETAIL for chance in own)
                for way, own in further.items()
                if own.passes >= _PASSES_WITHOUT_ITS_DETAILS
            }
        if not graded:
            return self._stump(max_chars), SAYS_NOTHING
        gaps, chances = max(graded.items(), key=lambda way: self._worth(*way))
        return self._sentence.wording(gaps), chances

    def ways(self, max_chars: int) -> list[Shortening]:
        """Each fits and keeps the meaning. There may be none."""
        return list(dict.fromkeys([*self._ways_by_parts(max_chars), *self._ways_by_details(max_chars)]))

    def _ways_by_parts(self, max_chars: int) -> list[Shortening]:
        return [] if self._is_too_long else self._finder.ways(max_chars, self._best_first(self._harmless_parts))

    def _ways_by_details(self, max_chars: int) -> list[Shortening]:
        if self._is_too_long or not self._harmless_details:
            return []
        return self._finder.ways(max_chars, self._best_first(self._harmless_parts | self._harmless_details))

    def _graded(self, ways: Sequence[Shortening]) -> dict[Shortening, Chances]:
        if not ways:
            return {}
        log_odds = self._network.log_odds(self._reading, self._clues.of_ways(ways))
        return dict(zip(ways, map(Chances.of, log_odds.tolist()), strict=True))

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
    def _harmless_parts(self) -> dict[Gap, Chances]:
        return self._harmless(self._finder.parts)

    @cached_property
    def _harmless_details(self) -> dict[Gap, Chances]:
        return self._harmless(self._finder.details)

    def _harmless(self, parts: Sequence[Gap]) -> dict[Gap, Chances]:
        """Those that the sentence is likely to survive on their own."""
        ways = {part: joined((*self._finder.always, part)) for part in parts}
        graded = self._graded(list(ways.values()))
        return {part: graded[way] for part, way in ways.items() if graded[way].passes >= _LEAST_CHANCE_OF_A_PART}

    def _best_first(self, parts: dict[Gap, Chances]) -> list[Gap]:
        """The one that saves most for its harm."""
        return sorted(parts, key=lambda part: -parts[part].good * math.sqrt(self._sentence.saved_by(part)))

    def _stump(self, max_chars: int) -> Wording:
        if gaps := last_resort(self._sentence, self._tree, max_chars):
            return self._sentence.wording(gaps)
        kept = self._sentence.text[: max_chars - len(ELLIPSIS)].rstrip()
        return Wording(kept + ELLIPSIS, [(0, len(kept))])

"""Proposes ways from the parts that a sentence is likely to survive."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

from summarizers.captions.judge.judge import Chances
from summarizers.captions.shortening.rules.ways import WayFinder, joined
from summarizers.captions.shortening.sentence import Gap, Shortening, SplitSentence
from summarizers.captions.shortening.tree import Tree

Grader = Callable[[Sequence[Shortening]], dict[Shortening, Chances]]

_LEAST_CHANCE_OF_A_PART = 0.4
_PASSES_WITH_ITS_DETAILS, _PASSES_WITHOUT_ITS_DETAILS = 0.7, 0.5
"""Details may go only if no other way has the first chance, and the result has the second."""
_TRUST_WITHOUT_A_DETAIL = 0.92
"""No list knows every adjective that decides, so this is just enough to send such a caption to review."""


class Proposer:
    """What it finds out about its sentence serves every length."""

    def __init__(self, sentence: SplitSentence, tree: Tree, graded: Grader) -> None:
        self._sentence, self._graded = sentence, graded
        self._finder = WayFinder(sentence, tree)

    def proposals(self, max_chars: int) -> dict[Shortening, Chances]:
        """Each fits and keeps the meaning. There may be none."""
        graded = self._graded(self._finder.ways(max_chars, self._best_first(self._harmless_parts)))
        if all(chances.passes < _PASSES_WITH_ITS_DETAILS for chances in graded.values()) and self._harmless_details:
            ways = self._finder.ways(max_chars, self._best_first(self._harmless_parts | self._harmless_details))
            graded |= {
                way: Chances._make(chance * _TRUST_WITHOUT_A_DETAIL for chance in own)
                for way, own in self._graded([way for way in ways if way not in graded]).items()
                if own.passes >= _PASSES_WITHOUT_ITS_DETAILS
            }
        return graded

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

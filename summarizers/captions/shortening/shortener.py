"""Chooses the best way to shorten one sentence."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice

from summarizers.captions.judge.judge import Chances
from summarizers.captions.shortening.clues import Clues
from summarizers.captions.shortening.drafts import Drafter
from summarizers.captions.shortening.gap_scores import gap_scores
from summarizers.captions.shortening.meaning import keeps_meaning
from summarizers.captions.shortening.network import ShorteningNetwork
from summarizers.captions.shortening.rules.proposer import Proposer
from summarizers.captions.shortening.rules.ways import last_resort
from summarizers.captions.shortening.scope import keeps_scope
from summarizers.captions.shortening.seams import keeps_commas_paired, leaves_clean_seam
from summarizers.captions.shortening.sentence import ELLIPSIS, LONGEST_SENTENCE, Gap, Shortening, SplitSentence, Wording
from summarizers.captions.shortening.tree import Tree
from summarizers.document import Document
from summarizers.scoring import Floats

SecondOpinion = Callable[[SplitSentence, Sequence[Shortening], Floats], Floats]
"""Takes the network's log odds for some ways, and gives better ones."""

SAYS_NOTHING = Chances(0.02, 0.0)
_LEAST_CHANCE_OF_A_DRAFT = 0.6
_FIRST_DRAFTS, _FURTHER_DRAFTS, _GOOD_ENOUGH = 3, 12, 0.75
"""The further drafts are made only if none of the first has this chance to be good."""
_WEIGHT_OF_SCORE = 0.02
_WEIGHT_OF_LENGTH = 0.25
_SURELY_WHOLE = 0.7
_WORTH_IF_WHOLE, _WORTH_IF_IN_DOUBT = 1.1, 0.5
_MOST_TOKENS_PARSED = 160
"""Prose of `LONGEST_SENTENCE` characters has fewer. Walking a tree takes time by the square of its size."""


class Shortener:
    """The sentence is read and parsed once, for every length."""

    def __init__(
        self,
        sentence: SplitSentence,
        document: Document,
        network: ShorteningNetwork,
        second_opinion: SecondOpinion | None = None,
    ) -> None:
        self._sentence, self._network, self._second_opinion = sentence, network, second_opinion
        self.clues = Clues(sentence, document.language, document.title_words)
        self._is_too_long = len(sentence.text) > LONGEST_SENTENCE
        self._tree, self._can_draft = Tree.unknown(len(sentence)), False
        if not self._is_too_long:
            self._reading = network.read(self.clues.of_rows(), self.clues.has_head())
            if document.language in network.names.languages and len(sentence) <= _MOST_TOKENS_PARSED:
                self._tree, self._can_draft = network.tree(self._reading), network.can_draft

    def shortened(self, max_chars: int) -> tuple[Wording, Chances]:
        """The text, and the chances that it is still as printable as the whole sentence."""
        if best := self._best_draft(max_chars) or self._best_by_rule(max_chars):
            gaps, chances = best
            return self._sentence.wording(gaps), chances
        return self._stump(max_chars), SAYS_NOTHING

    def ways_by_rule(self, max_chars: int) -> dict[Shortening, Chances]:
        return {} if self._is_too_long else self._proposer.proposals(max_chars)

    def drafts(self, max_chars: int) -> Iterator[tuple[Shortening, float]]:
        """With their scores, the best first."""
        drafts = self._drafter.drafts(max_chars) if self._can_draft else ()
        return (draft for draft in drafts if self.may_combine(draft[0]))

    def log_odds(self, ways: Sequence[Shortening]) -> Floats:
        """The network's own grades, without a second opinion."""
        return self._network.log_odds(self._reading, self.clues.of_ways(ways))

    def may_draft(self, gap: Gap) -> bool:
        sentence, tree = self._sentence, self._tree
        is_clean = leaves_clean_seam(sentence, gap)
        return is_clean and keeps_meaning(sentence, tree, gap) and keeps_scope(sentence, tree, gap)

    def may_combine(self, gaps: Shortening) -> bool:
        return keeps_commas_paired(self._sentence, self._tree, gaps)

    def _best_draft(self, max_chars: int) -> tuple[Shortening, Chances] | None:
        """None if all are likely to be unfit: a fragment with a full stop is worse than a cut with an ellipsis."""
        drafts = self.drafts(max_chars)
        scores = dict(islice(drafts, _FIRST_DRAFTS))
        graded = self._graded(list(scores))
        if all(chances.good < _GOOD_ENOUGH for chances in graded.values()):
            further = dict(islice(drafts, _FURTHER_DRAFTS))
            scores, graded = scores | further, graded | self._graded(list(further))
        usable = [way for way in graded.items() if way[1].passes >= _LEAST_CHANCE_OF_A_DRAFT]
        return max(usable, key=lambda way: way[1].value + _WEIGHT_OF_SCORE * scores[way[0]], default=None)

    def _best_by_rule(self, max_chars: int) -> tuple[Shortening, Chances] | None:
        return max(self.ways_by_rule(max_chars).items(), key=lambda way: self._worth(*way), default=None)

    def _graded(self, ways: Sequence[Shortening]) -> dict[Shortening, Chances]:
        if not ways:
            return {}
        log_odds = self.log_odds(ways)
        if self._second_opinion:
            log_odds = self._second_opinion(self._sentence, ways, log_odds)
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
    def _drafter(self) -> Drafter:
        return Drafter(self._sentence, gap_scores(self._network.weights, self._reading), cache(self.may_draft))

    @cached_property
    def _proposer(self) -> Proposer:
        return Proposer(self._sentence, self._tree, self._graded)

    def _stump(self, max_chars: int) -> Wording:
        if gaps := last_resort(self._sentence, self._tree, max_chars):
            return self._sentence.wording(gaps)
        kept = self._sentence.text[: max_chars - len(ELLIPSIS)].rstrip()
        return Wording(kept + ELLIPSIS, [(0, len(kept))])

"""Drafts the ways to make a sentence fit, as a sub-editor would.

The network scores every gap that the sentence could have, and a way's score is the sum of its gaps' scores. It learned
them from shortenings that were written for a length. Arrays here have a place for each *boundary*: before each token,
and after the last.

The search is A*. It adds gaps from left to right, and always takes the step with the best *hope*: the score so far,
plus the best that the rest of the sentence can add in the room that is left.
"""

import heapq
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from summarizers.captions.shortening.sentence import Gap, Shortening, SplitSentence
from summarizers.scoring import Floats, Ints

_MOST_STEPS = 200
_MOST_NEXT_GAPS = 40
_LARGEST_SHORTFALL = 8.0
"""A way that scores this much less than the best one is about 3,000 times less likely."""


class _Draft(NamedTuple):
    """A way, up to the end of its last gap so far. `room` is the characters that are left there."""

    gaps: Shortening
    room: int
    score: float

    @property
    def boundary(self) -> int:
        return self.gaps[-1].end if self.gaps else 0


_Steps = Iterator[tuple[float, Gap | None]]
"""What may come next in a draft, each with its hope, the best first. None stands for keeping all the rest."""


def token_widths(sentence: SplitSentence) -> Ints:
    """The characters that each token adds, with the space before it. The first one pays for the last stop instead."""
    return np.diff(sentence.ends, prepend=sentence.starts[0] - 1)


class Drafter:
    """Finds those ways of one sentence whose gaps `is_allowed` accepts. `scores` are the network's for its gaps."""

    def __init__(self, sentence: SplitSentence, scores: Floats, is_allowed: Callable[[Gap], bool]) -> None:
        self._sentence, self._is_allowed = sentence, is_allowed
        self._widths = token_widths(sentence)
        self._widths[: sentence.first] = len(sentence.text)  # So an opening "But" never fits.
        self._width_so_far = np.append(0, self._widths.cumsum())
        size, enclosed = len(sentence), list(sentence.enclosed)
        is_gap = ~np.tri(size + 1, dtype=bool)
        is_gap[enclosed] = is_gap[:, enclosed] = is_gap[0, size] = False
        self._scores = np.where(is_gap[..., None], scores, -np.inf)
        self._scores[0, :, 1] = -np.inf  # No caption opens on an ellipsis.

    def drafts(self, max_chars: int) -> Iterator[tuple[Shortening, float]]:
        """The ways that fit, with their scores, the best first. Only as many are made as the caller reads."""
        if_kept, turns = self._best_if_kept(max_chars), count()
        waiting: list[tuple[float, int, _Draft, Gap | None, _Steps]] = []

        def queue_next(draft: _Draft, steps: _Steps) -> None:
            if step := next(steps, None):
                heapq.heappush(waiting, (-step[0], next(turns), draft, step[1], steps))

        untouched, least_score = _Draft((), max_chars, 0.0), -np.inf
        queue_next(untouched, self._steps(untouched, if_kept))
        for _ in range(_MOST_STEPS):
            if not waiting or -waiting[0][0] < least_score:
                return
            *_, draft, gap, steps = heapq.heappop(waiting)
            queue_next(draft, steps)
            if gap is None:
                # Widths leave out an inner ellipsis, and a space that only a gap brings.
                if len(self._sentence.wording(draft.gaps).text) <= max_chars:
                    least_score = max(least_score, draft.score - _LARGEST_SHORTFALL)
                    yield draft.gaps, draft.score
            elif self._is_allowed(gap):
                longer = self._with_gap(draft, gap)
                queue_next(longer, self._steps(longer, if_kept))

    def _with_gap(self, draft: _Draft, gap: Gap) -> _Draft:
        used = self._width_so_far[gap.start] - self._width_so_far[draft.boundary]
        score = self._scores.item(gap.start, gap.end, int(gap.ellipsis))
        return _Draft((*draft.gaps, gap), draft.room - used, draft.score + score)

    def _best_if_kept(self, max_chars: int) -> Floats:
        """By the room that is left at a boundary, and by that boundary: the best score if the next token is kept."""
        size, scores = len(self._sentence), self._scores.max(axis=2)
        np.fill_diagonal(scores, 0)  # A gap from a boundary to itself is none.
        if_kept = np.full((size + 1, max_chars + 1), -np.inf, np.float32)
        if_kept[size] = 0
        from_here = if_kept[size]
        for token, width in reversed(list(enumerate(self._widths.tolist()))):
            if_kept[token, width:] = from_here[:-width]
            from_here = (scores[token, token:, None] + if_kept[token:]).max(axis=0)
        return if_kept.T

    def _steps(self, draft: _Draft, if_kept: Floats) -> _Steps:
        size, boundary = len(self._sentence), draft.boundary
        if boundary == size:
            yield draft.score, None
            return
        # The next gap starts after at least one kept token, and before the room runs out.
        reach = self._width_so_far[boundary] + draft.room
        starts = slice(boundary + bool(draft.gaps), self._width_so_far.searchsorted(reach, "right"))
        hopes = self._scores[starts] + if_kept[reach - self._width_so_far[starts], :, None]
        if any(gap.ellipsis for gap in draft.gaps):
            hopes[..., 1] = -np.inf  # A caption has one at most.
        can_end = bool(draft.gaps) and self._width_so_far[size] <= reach
        for _ in range(_MOST_NEXT_GAPS):
            place = int(hopes.argmax())
            hope = hopes.item(place)
            if can_end and hope <= 0:
                can_end = False
                yield draft.score, None
            if hope == -np.inf:
                return
            hopes.flat[place] = -np.inf
            row, column = divmod(place, 2 * (size + 1))
            yield draft.score + hope, Gap(starts.start + row, column // 2, bool(column % 2))

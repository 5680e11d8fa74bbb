"""The part of the network that tells how readily a sub-editor would leave off each stretch of a sentence.

A gap's score comes from the tokens around its two edges, from those that it holds, and from the ties between words that
it cuts. A sum over a gap is the difference of two running sums, so all gaps are scored at once.
"""

import numpy as np

from summarizers.captions.shortening.network import Reading
from summarizers.captions.shortening.weights import TYPICAL_LENGTH, Weights
from summarizers.scoring import Floats


def gap_scores(weights: Weights, reading: Reading) -> Floats:
    """By the start and the end of a gap: its score without an ellipsis, and with one."""
    before, after = reading.states[:-1], reading.states[1:]  # The tokens on the two sides of each boundary.
    as_start, as_end = np.hsplit(np.hstack([before, after]) @ weights.edge + weights.edge_bias, 2)
    content_so_far = (before @ weights.content).cumsum(axis=0) / TYPICAL_LENGTH
    hidden = _cut_ties(weights, reading) @ weights.cut_ties
    hidden += (as_start - content_so_far)[:, None]
    hidden += as_end + content_so_far
    loss_so_far = (before @ weights.loss).cumsum(axis=0)
    of_hidden = np.maximum(hidden, 0, out=hidden) @ weights.draft_score + weights.draft_score_bias
    scores: Floats = of_hidden + loss_so_far - loss_so_far[:, None]
    return scores


def _cut_ties(weights: Weights, reading: Reading) -> Floats:
    """By the start and the end of a gap: the ties of its tokens to heads outside it, and then those that lead in."""
    ties = (reading.states[:-1] @ weights.tie + weights.tie_bias).clip(0)
    # At [d, h]: the ties of the tokens before boundary d to heads before boundary h.
    so_far = (ties[:, None] * reading.head_chances[:-1, :-1, None]).cumsum(axis=0).cumsum(axis=1)
    corners = so_far.diagonal().T
    inside = corners + corners[:, None] - so_far - so_far.transpose(1, 0, 2)
    leads_out = np.arange(ties.shape[1]) < ties.shape[1] // 2
    all_so_far = np.where(leads_out, so_far[:, -1], so_far[-1])
    cut: Floats = all_so_far - all_so_far[:, None] - inside
    return cut

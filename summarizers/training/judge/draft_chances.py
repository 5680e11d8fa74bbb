"""How likely the scores of a sentence's gaps make the shortening that was written for it.

A way's chance is the exponential of its score, as a share of the sum over all ways that fit the same length.
"""

import torch
from torch import Tensor


def log_sum_of_fitting_ways(scores: Tensor, widths: Tensor, rooms: Tensor, sizes: Tensor) -> Tensor:
    """For each sentence of a batch. It works as `drafts.py` does for the best way, with a sum for the maximum.

    `scores` are as `gap_scores.py` gives them. `sizes` count the tokens, whose `widths` are padded
    with zeros and have the unit of `rooms`.
    """
    boundaries = torch.arange(scores.shape[1])
    starts, ends = boundaries[:, None], boundaries
    is_gap = (starts < ends) & (ends <= sizes[:, None, None])
    # In 64 bits, the products do not overflow. A gap from a boundary to itself is none, and weighs 1.
    weights = (scores.double().exp().sum(dim=3) * is_gap + (starts == ends)).unbind(1)

    room_left = torch.arange(int(rooms.max()) + 1) - widths[..., None]
    fits, room_left = room_left >= 0, room_left.clamp(0)
    # For each room: the sum from a boundary on, and that from each later token on if it is kept.
    from_here = torch.ones_like(fits[:, 0], dtype=torch.double)
    if_kept = from_here[:, None]
    for token in reversed(range(widths.shape[1])):
        own = from_here.gather(1, room_left[:, token]) * fits[:, token]
        if_kept = torch.cat([own[:, None], if_kept], dim=1)
        from_here = (weights[token][:, None, token:] @ if_kept)[:, 0]
    return from_here.gather(1, rooms[:, None])[:, 0].log().float()

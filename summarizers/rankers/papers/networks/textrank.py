"""TextRank over summed word vectors, for many documents at once."""

import torch
from torch import Tensor, nn

from summarizers.devices.device import Forward
from summarizers.devices.torch_device import Placement
from summarizers.rankers.papers.networks.shared import embed, word_table

STEPS = 60
"""Enough for a tolerance of 1e-4 on any graph. A test for convergence would make a score depend on its batch."""


def build(placement: Placement, damping: float) -> Forward:
    table = word_table(placement.model, placement.device)

    def run(rows: Tensor, weights: Tensor, offsets: Tensor, components: Tensor, sizes: Tensor) -> Tensor:
        vectors, present = embed(table, rows, weights, offsets, sizes)
        vectors -= (vectors @ components[:, :, None]) * components[:, None]
        vectors = nn.functional.normalize(vectors, dim=2)
        edges = vectors @ vectors.mT
        edges /= torch.linalg.vector_norm(edges, 1, dim=2, keepdim=True).clamp(min=1e-12)
        ones = scores = edges.new_ones(len(edges), 1, edges.shape[1])
        for _ in range(STEPS):
            scores = torch.baddbmm(ones, scores, edges, beta=1 - damping, alpha=damping)
        return scores[:, 0][present]

    return run

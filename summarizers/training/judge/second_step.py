"""Trains the judge's small network, which takes seconds on a CPU."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from summarizers.captions.judge.network import Layer
from summarizers.scoring import Floats

_HIDDEN = 96
_DROPOUT = 0.3
_EPOCHS = 14
_BATCH = 512
_FEWEST_STEPS = 200
_LEARNING_RATE = 8e-3
_FINE_TUNING_RATE = 3e-4
_WEIGHT_DECAY = 0.3


class Network(NamedTuple):
    hidden: Layer
    last: Layer
    flaws: Floats

    def __call__(self, inputs: Floats, flaws: Floats) -> Floats:
        return self.last(self.hidden(inputs).clip(0)) + flaws @ self.flaws


class Rows(NamedTuple):
    """A row for each graded sentence."""

    inputs: Floats
    flaws: Floats
    targets: Floats
    importance: Floats


def fit_network(rows: Rows, seed: int, earlier: Network | None = None) -> Network:
    """Starts from random weights, or goes on gently from an earlier network."""
    torch.manual_seed(seed)
    inputs, flaws, targets, importance = (torch.tensor(array, dtype=torch.float32) for array in rows)
    hidden, last = nn.Linear(inputs.shape[1], _HIDDEN), nn.Linear(_HIDDEN, 2)
    flaw_weights = nn.Parameter(torch.tensor(earlier.flaws if earlier else -np.ones((flaws.shape[1], 2))).float())
    for module, layer in ((hidden, earlier.hidden), (last, earlier.last)) if earlier else ():
        module.weight.data, module.bias.data = torch.tensor(layer.weights.T).float(), torch.tensor(layer.bias).float()
    network = nn.Sequential(hidden, nn.ReLU(), nn.Dropout(_DROPOUT), last)

    groups: list[dict[str, Any]] = [{"params": network.parameters()}, {"params": [flaw_weights], "weight_decay": 0}]
    # Adam's steps are as large for five grades as for thousands, so a few grades have to be held back.
    rate = _FINE_TUNING_RATE * min(1, len(inputs) / _BATCH) if earlier else _LEARNING_RATE
    optimizer = torch.optim.AdamW(groups, rate, weight_decay=_WEIGHT_DECAY)
    epochs = max(_EPOCHS, 0 if earlier else _FEWEST_STEPS // -(-len(inputs) // _BATCH))
    batches = [batch for _ in range(epochs) for batch in torch.randperm(len(inputs)).split(_BATCH)]
    decay = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
    for batch in batches:
        scores = network(inputs[batch]) + flaws[batch] @ flaw_weights
        optimizer.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(scores, targets[batch], importance[batch, None]).backward()
        optimizer.step()
        decay.step()
        flaw_weights.data.clamp_(max=0)  # Picking relies on a flaw never raising a score.

    def as_layer(module: nn.Linear) -> Layer:
        return Layer(module.weight.detach().double().numpy().T, module.bias.detach().double().numpy())

    return Network(as_layer(hidden), as_layer(last), flaw_weights.detach().double().numpy())

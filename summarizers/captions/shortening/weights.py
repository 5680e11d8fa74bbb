"""The weights of the network for shortenings, and how a model folder stores them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from summarizers.quantize import restore_weights, store_weights
from summarizers.scoring import Floats, Numbers

TYPICAL_LENGTH = 10
"""Sums over tokens are divided by this, to stay about as large as one token's numbers."""
_NETWORK = "shortening"
_LARGE = ("clues", "lstm_inputs", "lstm_memory", "upper_inputs", "upper_memory", "edge", "gap", "link", "whole")


class Weights(NamedTuple):
    """The LSTMs' arrays hold the forward one first. Their gates are in torch's order: input, forget, cell, output."""

    clues: Floats
    lstm_inputs: Floats
    lstm_memory: Floats
    lstm_bias: Floats
    upper_inputs: Floats
    upper_memory: Floats
    upper_bias: Floats
    """The states of the upper layer are added to those of the lower one."""
    # Parsing
    grammar: Floats
    grammar_bias: Floats
    kind: Floats
    kind_bias: Floats
    relation: Floats
    relation_bias: Floats
    dependant: Floats
    dependant_bias: Floats
    head: Floats
    """A word's `dependant` vector is matched with the `head` vector of every row."""
    distance: Floats
    # Drafting
    edge: Floats
    edge_bias: Floats
    """Two blocks: what a boundary between tokens means as the start of a gap, and as its end."""
    content: Floats
    tie: Floats
    tie_bias: Floats
    """Two blocks: what it means that a token goes without its head, and that it stays without it."""
    cut_ties: Floats
    draft_score: Floats
    draft_score_bias: Floats
    loss: Floats
    """What each lost token adds to a gap's score, whatever else the gap holds."""
    # Grading
    gap: Floats
    gap_bias: Floats
    """A row for a gap without an ellipsis, and one for a gap with it."""
    gap_grade: Floats
    link: Floats
    link_bias: Floats
    whole: Floats
    whole_bias: Floats
    whole_grade: Floats


def stored(weights: Weights) -> dict[str, Numbers]:
    return store_weights(_NETWORK, weights._asdict(), in_bytes=_LARGE)


def restored(arrays: Mapping[str, Numbers]) -> Weights:
    found = restore_weights(_NETWORK, [name for name in Weights._fields if f"{_NETWORK}.{name}" in arrays], arrays)
    return Weights(**_idle_weights(units=found["lstm_memory"].shape[1]) | found)


def _idle_weights(units: int) -> dict[str, Floats]:
    """A judge of version 1 has no upper layer and no weights for drafting. Zeros in their place change nothing."""
    state, gates = 2 * units, 4 * units
    shapes = {
        "upper_inputs": (2, state, gates),
        "upper_memory": (2, units, gates),
        "upper_bias": (2, 1, gates),
        "edge": (2 * state, 2),
        "edge_bias": (2,),
        "content": (state, 1),
        "tie": (state, 2),
        "tie_bias": (2,),
        "cut_ties": (2, 1),
        "draft_score": (1, 2),
        "draft_score_bias": (2,),
        "loss": (state, 1),
    }
    return {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}

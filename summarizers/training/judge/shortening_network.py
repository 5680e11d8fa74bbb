"""The network of `captions/shortening/network.py` in torch, with the two things that it is trained to do."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from summarizers.captions.shortening.clues import AMOUNTS, TokenClues
from summarizers.captions.shortening.network import TYPICAL_LENGTH, UNKNOWN_CLUE, Weights
from summarizers.training.examples import Example

WORD_KINDS = 300
"""Guessing a neighbour means choosing from this many common words and endings of its language."""

_VECTOR, _UNITS, _HIDDEN = 48, 96, 96
_DROPOUT = 0.25
_HIDDEN_WORDS = 0.15
_NO_WORD = -100


class TrainableNetwork(nn.Module):
    def __init__(self, clues: int, languages: int) -> None:
        super().__init__()
        self.clues = nn.EmbeddingBag(clues, _VECTOR, mode="sum", padding_idx=UNKNOWN_CLUE)
        self.clues.weight.data *= 0.1
        self.lstms = nn.ModuleList(nn.LSTM(_VECTOR, _UNITS, batch_first=True) for _ in range(2))
        self.gap = nn.Linear(8 * _UNITS, _HIDDEN, bias=False)
        self.gap_bias = nn.Parameter(0.3 * torch.randn(2, _HIDDEN))
        self.gap_grade = nn.Linear(_HIDDEN, 2, bias=False)
        self.whole = nn.Linear(4 * _UNITS + AMOUNTS, _HIDDEN)
        self.whole_grade = nn.Linear(_HIDDEN, 2, bias=False)
        self.neighbours = nn.Parameter(0.05 * torch.randn(2, languages, _UNITS, WORD_KINDS))

    def guessing_loss(self, batch: Sequence[Example]) -> Tensor:
        """How badly it guesses the kind of the next word and of the one before. That teaches it some grammar."""
        forwards, backwards = self._read(_padded(batch, "clues"), batch).chunk(2, dim=2)
        kinds = _padded(batch, "kinds", _NO_WORD).long()
        to_next, to_previous = self.neighbours[:, [int(example["language"]) for example in batch]]
        guesses = torch.cat([forwards[:, :-1] @ to_next, backwards[:, 1:] @ to_previous])
        answers = torch.cat([kinds[:, 1:], kinds[:, :-1].masked_fill(kinds[:, 1:] == _NO_WORD, _NO_WORD)])
        return functional.cross_entropy(guesses.flatten(0, 1), answers.flatten(), ignore_index=_NO_WORD)

    def grading_loss(self, batch: Sequence[Example]) -> Tensor:
        return functional.binary_cross_entropy_with_logits(self.log_odds(batch), _joined(batch, "answers").float())

    def log_odds(self, batch: Sequence[Example]) -> Tensor:
        """A row for each way of each example."""
        clues = _padded(batch, "clues")
        if self.training:  # Without this it would learn the grades of rare words by heart.
            words = clues[..., TokenClues._fields.index("word")]
            words[torch.rand(words.shape) < _HIDDEN_WORDS] = UNKNOWN_CLUE
        states = self._dropped(self._read(clues, batch))

        way_counts = torch.tensor([len(example["amounts"]) for example in batch])
        example_of_gap = torch.repeat_interleave(torch.tensor([len(example["sides"]) for example in batch]))
        around_gaps = states[example_of_gap[:, None], _joined(batch, "sides")].flatten(1)
        gaps = self.gap(around_gaps) + self.gap_bias[_joined(batch, "has_ellipsis")]
        way_of_gap = _joined(batch, "way_of_gap") + (way_counts.cumsum(0) - way_counts)[example_of_gap]

        sums = []
        for own, example in zip(states, batch, strict=True):
            is_kept = torch.tensor(example["is_kept"])
            sums.append((torch.stack([is_kept, 1 - is_kept], dim=1) @ own[: is_kept.shape[1]]).flatten(1))
        whole = self.whole(torch.cat([torch.cat(sums) / TYPICAL_LENGTH, _joined(batch, "amounts")], dim=1))
        of_wholes: Tensor = self.whole_grade(self._dropped(whole.relu()))
        return of_wholes.index_add(0, way_of_gap, self.gap_grade(self._dropped(gaps.relu())))

    def soften(self, divisor: float) -> None:
        """Divides all log odds."""
        for layer in (self.gap_grade, self.whole_grade):
            layer.weight.data /= divisor

    def _read(self, clues: Tensor, batch: Sequence[Example]) -> Tensor:
        vectors = self.clues(clues.flatten(0, 1).long()).unflatten(0, clues.shape[:2])
        # Each sentence is reversed within its own length, so that its padding stays at the end.
        lengths = torch.tensor([len(example["clues"]) for example in batch])[:, None]
        reverse = torch.arange(len(batch))[:, None], (lengths - 1 - torch.arange(clues.shape[1])) % clues.shape[1]
        forwards, backwards = self.lstms[0](vectors)[0], self.lstms[1](vectors[reverse])[0]
        return torch.cat([forwards, backwards[reverse]], dim=2)

    def _dropped(self, numbers: Tensor) -> Tensor:
        return functional.dropout(numbers, _DROPOUT, self.training)

    def _stored(self) -> dict[str, Tensor]:
        """The weights outside the LSTMs, by their names in `Weights`. Changing one changes the network."""
        layers = {name: getattr(self, name).weight.data.T for name in ("gap", "gap_grade", "whole", "whole_grade")}
        biases = {"gap_bias": self.gap_bias.data, "whole_bias": self.whole.bias.data}
        return {"clues": self.clues.weight.data} | layers | biases

    def to_weights(self) -> Weights:
        lstms = [lstm.state_dict() for lstm in self.lstms]
        tensors = self._stored() | {
            "lstm_inputs": torch.stack([lstm["weight_ih_l0"].T for lstm in lstms]),
            "lstm_memory": torch.stack([lstm["weight_hh_l0"].T for lstm in lstms]),
            "lstm_bias": torch.stack([lstm["bias_ih_l0"] + lstm["bias_hh_l0"] for lstm in lstms])[:, None],
        }
        return Weights(**{name: tensor.numpy() for name, tensor in tensors.items()})

    def start_from(self, weights: Weights) -> None:
        """Clues that `weights` has no row for start as unknown ones."""
        self.clues.weight.data.zero_()
        for name, tensor in self._stored().items():
            earlier = torch.tensor(getattr(weights, name))
            tensor[: len(earlier)] = earlier
        for lstm, inputs, memory, [bias] in zip(
            self.lstms, weights.lstm_inputs, weights.lstm_memory, weights.lstm_bias, strict=True
        ):
            arrays = {"weight_ih_l0": inputs.T, "weight_hh_l0": memory.T, "bias_ih_l0": bias, "bias_hh_l0": 0 * bias}
            lstm.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})


def _padded(batch: Sequence[Example], name: str, padding: int = UNKNOWN_CLUE) -> Tensor:
    return pad_sequence([torch.tensor(example[name]) for example in batch], batch_first=True, padding_value=padding)


def _joined(batch: Sequence[Example], name: str) -> Tensor:
    return torch.tensor(np.concatenate([example[name] for example in batch]))

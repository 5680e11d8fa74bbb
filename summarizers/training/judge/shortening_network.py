"""The network of `captions/shortening/network.py` in torch, with the two things that it is trained to do."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from summarizers.captions.shortening.clues import AMOUNTS, TokenClues
from summarizers.captions.shortening.network import FARTHEST, TYPICAL_LENGTH, UNKNOWN_CLUE, Names, Weights, distances
from summarizers.training.examples import Example
from summarizers.training.judge.parsing_examples import NO_ANSWER, ROLES, WAITS

_VECTOR, _UNITS, _HIDDEN, _MATCH, _LINK = 48, 96, 96, 48, 32
_STATE = 2 * _UNITS
_DROPOUT = 0.25
_HIDDEN_WORDS = 0.15
_WEIGHT_OF_AN_ANSWER = 0.4


class TrainableNetwork(nn.Module):
    def __init__(self, names: Names) -> None:
        super().__init__()
        self.clues = nn.EmbeddingBag(len(names.clues), _VECTOR, mode="sum", padding_idx=UNKNOWN_CLUE)
        self.clues.weight.data *= 0.1
        self.lstms = nn.ModuleList(nn.LSTM(_VECTOR, _UNITS, batch_first=True) for _ in range(2))

        self.grammar = nn.Linear(_STATE, _HIDDEN)
        self.kind, self.relation = nn.Linear(_HIDDEN, len(names.kinds)), nn.Linear(_HIDDEN, len(names.relations))
        self.opens, self.closes = (nn.Linear(_HIDDEN, ROLES * len(names.relations)) for _ in range(2))
        self.waits = nn.Linear(_HIDDEN, WAITS)
        self.dependant, self.head = nn.Linear(_STATE, _MATCH), nn.Linear(_STATE, _MATCH, bias=False)
        self.distance = nn.Parameter(torch.zeros(2 * FARTHEST + 1))

        self.gap = nn.Linear(4 * _STATE, _HIDDEN, bias=False)
        self.gap_bias = nn.Parameter(0.3 * torch.randn(2, _HIDDEN))
        self.gap_grade = nn.Linear(_HIDDEN, 2, bias=False)
        self.link = nn.Linear(_STATE, 3 * _LINK)
        self.whole = nn.Linear(2 * _STATE + 3 * _LINK + AMOUNTS, _HIDDEN)
        self.whole_grade = nn.Linear(_HIDDEN, 2, bias=False)

    def keep_parsing_as_it_is(self) -> None:
        """Without a treebank to hold them in place, grades would teach these layers to forget their grammar."""
        for weights in (self.clues, self.lstms, self.dependant, self.head, self.distance):
            weights.requires_grad_(False)

    def parsing_loss(self, batch: Sequence[Example]) -> Tensor:
        states = self._read(_padded(batch, "clues"), batch)
        grammar = self.grammar(states).relu()
        layers = (self.kind, self.relation, self.opens, self.closes, self.waits)
        guesses = [self._head_scores(states, batch), *(layer(grammar) for layer in layers)]  # As in `Answers`.
        answers = _padded(batch, "answers", NO_ANSWER).long().unbind(2)
        losses = [
            functional.cross_entropy(guess.flatten(0, 1), answer.flatten(), ignore_index=NO_ANSWER)
            for guess, answer in zip(guesses, answers, strict=True)
        ]
        return _WEIGHT_OF_AN_ANSWER * torch.stack(losses).sum()

    def grading_loss(self, batch: Sequence[Example]) -> Tensor:
        return functional.binary_cross_entropy_with_logits(self.log_odds(batch), _joined(batch, "answers").float())

    def log_odds(self, batch: Sequence[Example]) -> Tensor:
        """A row for each way of each example."""
        clues = _padded(batch, "clues")
        if self.training:  # Without this it would learn the grades of rare words by heart.
            words = clues[..., TokenClues._fields.index("word")]
            words[torch.rand(words.shape) < _HIDDEN_WORDS] = UNKNOWN_CLUE
        states = self._read(clues, batch)
        head_chances = self._head_scores(states, batch).softmax(2) * _padded(batch, "has_head")[..., None]
        states = self._dropped(states)

        example_of_gap = torch.repeat_interleave(_lengths(batch, "sides"))
        around_gaps = states[example_of_gap[:, None], _joined(batch, "sides")].flatten(1)
        gaps = self.gap(around_gaps) + self.gap_bias[_joined(batch, "has_ellipsis")]
        has_gap = torch.block_diag(*(torch.tensor(example["has_gap"]) for example in batch))

        # From here on, each way has its own copy of its sentence's numbers.
        example_of_way = torch.repeat_interleave(_lengths(batch, "amounts"))
        ways = [way for example in batch for way in torch.tensor(example["is_kept"])]
        is_kept, is_lost = (pad_sequence(rows, batch_first=True)[:, None] for rows in (ways, [1 - way for way in ways]))
        sums = (torch.cat([is_kept, is_lost], dim=1) @ states[example_of_way]).flatten(1) / TYPICAL_LENGTH
        heads, dependants = head_chances[example_of_way], head_chances[example_of_way].transpose(1, 2)
        breaks = [is_kept * (is_lost @ dependants), is_lost * (is_kept @ dependants), is_kept * (is_lost @ heads)]
        links = self.link(states).relu()[example_of_way].chunk(3, dim=2)
        broken = [(one @ link).flatten(1) for one, link in zip(breaks, links, strict=True)]
        whole = self.whole(torch.cat([sums, *broken, _joined(batch, "amounts")], dim=1))
        of_wholes: Tensor = self.whole_grade(self._dropped(whole.relu()))
        return of_wholes.addmm(has_gap, self.gap_grade(self._dropped(gaps.relu())))

    def soften(self, divisor: float) -> None:
        """Divides all log odds."""
        for layer in (self.gap_grade, self.whole_grade):
            layer.weight.data /= divisor

    def _read(self, clues: Tensor, batch: Sequence[Example]) -> Tensor:
        vectors = self.clues(clues.flatten(0, 1).long()).unflatten(0, clues.shape[:2])
        # Each sentence is reversed within its own length, so that its padding stays at the end.
        lengths = _lengths(batch, "clues")[:, None]
        reverse = torch.arange(len(batch))[:, None], (lengths - 1 - torch.arange(clues.shape[1])) % clues.shape[1]
        forwards, backwards = self.lstms[0](vectors)[0], self.lstms[1](vectors[reverse])[0]
        return torch.cat([forwards, backwards[reverse]], dim=2)

    def _head_scores(self, states: Tensor, batch: Sequence[Example]) -> Tensor:
        size = states.shape[1]
        scores: Tensor = self.dependant(states) @ self.head(states).transpose(1, 2) + self.distance[distances(size)]
        return scores.masked_fill(torch.arange(size) >= _lengths(batch, "clues")[:, None, None], -1e4)

    def _dropped(self, numbers: Tensor) -> Tensor:
        return functional.dropout(numbers, _DROPOUT, self.training)

    def _stored(self) -> dict[str, Tensor]:
        """The weights outside the LSTMs, by their names in `Weights`. Changing one changes the network."""
        stored = {"clues": self.clues.weight.data, "gap_bias": self.gap_bias.data, "distance": self.distance.data}
        for name, layer in self.named_children():
            if isinstance(layer, nn.Linear) and name in Weights._fields:
                stored[name] = layer.weight.data.T
                if layer.bias is not None:
                    stored[f"{name}_bias"] = layer.bias.data
        return stored

    def to_weights(self) -> Weights:
        lstms = [lstm.state_dict() for lstm in self.lstms]
        tensors = self._stored() | {
            "lstm_inputs": torch.stack([lstm["weight_ih_l0"].T for lstm in lstms]),
            "lstm_memory": torch.stack([lstm["weight_hh_l0"].T for lstm in lstms]),
            "lstm_bias": torch.stack([lstm["bias_ih_l0"] + lstm["bias_hh_l0"] for lstm in lstms])[:, None],
        }
        return Weights(**{name: tensor.numpy() for name, tensor in tensors.items()})

    def start_from(self, weights: Weights) -> None:
        for name, tensor in self._stored().items():
            tensor.copy_(torch.tensor(getattr(weights, name)))
        for lstm, inputs, memory, [bias] in zip(
            self.lstms, weights.lstm_inputs, weights.lstm_memory, weights.lstm_bias, strict=True
        ):
            arrays = {"weight_ih_l0": inputs.T, "weight_hh_l0": memory.T, "bias_ih_l0": bias, "bias_hh_l0": 0 * bias}
            lstm.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})


def _lengths(batch: Sequence[Example], name: str) -> Tensor:
    return torch.tensor([len(example[name]) for example in batch])


def _padded(batch: Sequence[Example], name: str, padding: int = UNKNOWN_CLUE) -> Tensor:
    return pad_sequence([torch.tensor(example[name]) for example in batch], batch_first=True, padding_value=padding)


def _joined(batch: Sequence[Example], name: str) -> Tensor:
    return torch.tensor(np.concatenate([example[name] for example in batch]))

"""The network of `captions/shortening/network.py` in torch, with the three things that it is trained to do."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from summarizers.captions.shortening.clues import AMOUNTS, TokenClues
from summarizers.captions.shortening.network import FARTHEST, UNKNOWN_CLUE, Names, ShorteningNetwork, distances
from summarizers.captions.shortening.weights import TYPICAL_LENGTH, Weights
from summarizers.scoring import Floats
from summarizers.training.examples import Example
from summarizers.training.judge.draft_chances import log_sum_of_fitting_ways
from summarizers.training.judge.parsing_examples import NO_ANSWER, ROLES, WAITS
from summarizers.training.judge.shortening_examples import is_written
from summarizers.training.judge.two_way_lstm import TrainableLstm

_DROPOUT = 0.25
_HIDDEN_WORDS = 0.15
_WEIGHT_OF_AN_ANSWER = 0.4
_WEIGHT_OF_DRAFTING = 0.2
_WORD = TokenClues._fields.index("word")


class Sizes(NamedTuple):
    vector: int = 48
    units: int = 128
    hidden: int = 96
    match: int = 64
    link: int = 32
    drafting: int = 64
    ties: int = 12

    @classmethod
    def of(cls, weights: Weights) -> Self:
        vector, units = weights.clues.shape[1], weights.lstm_memory.shape[1]
        ties, drafting = weights.cut_ties.shape
        hidden, match, link = len(weights.grammar_bias), len(weights.dependant_bias), len(weights.link_bias) // 3
        return cls(vector, units, hidden, match, link, drafting, ties)


class TrainableNetwork(nn.Module):
    def __init__(self, names: Names, sizes: Sizes, meanings: Floats | None = None) -> None:
        """`meanings` has a row for each clue, with what a pretrained encoder knows of it."""
        super().__init__()
        self.dropout, self.hidden_words = _DROPOUT, _HIDDEN_WORDS
        state, hidden = 2 * sizes.units, sizes.hidden
        self.clues = nn.EmbeddingBag(len(names.clues), sizes.vector, mode="sum", padding_idx=UNKNOWN_CLUE)
        self.clues.weight.data *= 0.1
        self._meanings = torch.zeros(len(names.clues), 1) if meanings is None else torch.tensor(meanings).float()
        self.meaning = nn.Linear(self._meanings.shape[1], sizes.vector, bias=False)
        self.meaning.weight.data *= 0.3
        self.lower, self.upper = TrainableLstm(sizes.vector, sizes.units), TrainableLstm(state, sizes.units)

        self.grammar = nn.Linear(state, hidden)
        self.kind, self.relation = nn.Linear(hidden, len(names.kinds)), nn.Linear(hidden, len(names.relations))
        self.opens, self.closes = (nn.Linear(hidden, ROLES * len(names.relations)) for _ in range(2))
        self.waits = nn.Linear(hidden, WAITS)
        self.dependant, self.head = nn.Linear(state, sizes.match), nn.Linear(state, sizes.match, bias=False)
        self.distance = nn.Parameter(torch.zeros(2 * FARTHEST + 1))

        self.edge = nn.Linear(2 * state, 2 * sizes.drafting)
        # `loss` is what a lost token adds to its gap, and no loss of the training.
        self.content, self.loss = nn.Linear(state, sizes.drafting, bias=False), nn.Linear(state, 1, bias=False)
        self.tie, self.cut_ties = nn.Linear(state, sizes.ties), nn.Linear(sizes.ties, sizes.drafting, bias=False)
        self.draft_score = nn.Linear(sizes.drafting, 2)

        self.gap = nn.Linear(4 * state, hidden, bias=False)
        self.gap_bias = nn.Parameter(0.3 * torch.randn(2, hidden))
        self.gap_grade = nn.Linear(hidden, 2, bias=False)
        self.link = nn.Linear(state, 3 * sizes.link)
        self.whole = nn.Linear(2 * state + 3 * sizes.link + AMOUNTS, hidden)
        self.whole_grade = nn.Linear(hidden, 2, bias=False)

    def keep_parsing_as_it_is(self) -> None:
        """Without a treebank to hold them in place, grades would teach these layers to forget their grammar."""
        for weights in (self.clues, self.lower, self.upper, self.dependant, self.head, self.distance):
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

    def shortening_loss(self, batch: Sequence[Example]) -> Tensor:
        """For a batch that may have written examples and graded ones."""
        written = [example for example in batch if is_written(example)]
        graded = [example for example in batch if not is_written(example)]
        of_written = _WEIGHT_OF_DRAFTING * len(written) * self.drafting_loss(written) if written else torch.zeros(())
        of_graded = len(graded) * self.grading_loss(graded) if graded else torch.zeros(())
        return (of_written + of_graded) / len(batch)

    def drafting_loss(self, batch: Sequence[Example]) -> Tensor:
        scores = self.gap_scores(batch)
        example_of_gap = torch.repeat_interleave(_lengths(batch, "gaps"))
        of_written = scores[example_of_gap, *_joined(batch, "gaps").T].sum()
        widths, sizes = _padded(batch, "widths", 0), _lengths(batch, "widths")
        return (log_sum_of_fitting_ways(scores, widths, _joined(batch, "room"), sizes).sum() - of_written) / len(batch)

    def gap_scores(self, batch: Sequence[Example]) -> Tensor:
        """For each example, as in `captions/shortening/gap_scores.py`."""
        states, head_chances = self._reading(batch)
        as_start, as_end = self.edge(torch.cat([states[:, :-1], states[:, 1:]], dim=2)).chunk(2, dim=2)
        content_so_far = self.content(states[:, :-1]).cumsum(1) / TYPICAL_LENGTH
        hidden = self.cut_ties(_cut_ties(self.tie(states[:, :-1]).relu(), head_chances))
        hidden = hidden + (as_start - content_so_far)[:, :, None] + (as_end + content_so_far)[:, None]
        loss_so_far = self.loss(states[:, :-1]).cumsum(1)
        scores: Tensor = self.draft_score(hidden.relu()) + loss_so_far[:, None] - loss_so_far[:, :, None]
        return scores

    def grading_loss(self, batch: Sequence[Example]) -> Tensor:
        return functional.binary_cross_entropy_with_logits(self.log_odds(batch), _joined(batch, "answers").float())

    def log_odds(self, batch: Sequence[Example]) -> Tensor:
        """A row for each way of each example."""
        states, head_chances = self._reading(batch)
        example_of_gap = torch.repeat_interleave(_lengths(batch, "sides"))
        sides = states.shape[1] * example_of_gap[:, None] + _joined(batch, "sides")
        around_gaps = states.flatten(0, 1).index_select(0, sides.flatten()).view(len(sides), -1)
        gaps = self.gap(around_gaps) + self.gap_bias[_joined(batch, "has_ellipsis")]
        has_gap = torch.block_diag(*(torch.tensor(example["has_gap"]) for example in batch))

        # From here on there is a table for each example, with a row for each way. Rows of padding go at the end.
        is_kept, is_lost = _kept_and_lost(batch)
        sums = [rows @ states / TYPICAL_LENGTH for rows in (is_kept, is_lost)]
        heads, dependants = head_chances, head_chances.transpose(1, 2)
        breaks = [is_kept * (is_lost @ dependants), is_lost * (is_kept @ dependants), is_kept * (is_lost @ heads)]
        broken = [one @ link for one, link in zip(breaks, self.link(states).relu().chunk(3, dim=2), strict=True)]
        is_way = torch.arange(is_kept.shape[1]) < _lengths(batch, "amounts")[:, None]
        whole = self.whole(torch.cat([torch.cat([*sums, *broken], dim=2)[is_way], _joined(batch, "amounts")], dim=1))
        of_wholes: Tensor = self.whole_grade(self._dropped(whole.relu()))
        return of_wholes.addmm(has_gap, self.gap_grade(self._dropped(gaps.relu())))

    def forget_drafting(self) -> None:
        self.draft_score.weight.data.zero_()

    def soften(self, divisor: float) -> None:
        """Divides all log odds."""
        for layer in (self.gap_grade, self.whole_grade):
            layer.weight.data /= divisor

    def _reading(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """The states and the chances of the heads, as in `Reading`."""
        clues = _padded(batch, "clues")
        if self.training:  # Without this it would learn what happens to rare words by heart.
            words = clues[..., _WORD]
            words[torch.rand(words.shape) < self.hidden_words] = UNKNOWN_CLUE
        states = self._read(clues, batch)
        head_chances = self._head_scores(states, batch).softmax(2) * _padded(batch, "has_head")[..., None]
        return self._dropped(states), head_chances

    def _read(self, clues: Tensor, batch: Sequence[Example]) -> Tensor:
        vectors = self.clues(clues.flatten(0, 1).long()).unflatten(0, clues.shape[:2])
        lengths = _lengths(batch, "clues")
        states: Tensor = self.lower(vectors + self.meaning(self._meanings[clues[..., _WORD]]), lengths)
        return states.add(self.upper(states, lengths))

    def _head_scores(self, states: Tensor, batch: Sequence[Example]) -> Tensor:
        size = states.shape[1]
        scores: Tensor = self.dependant(states) @ self.head(states).transpose(1, 2) + self.distance[distances(size)]
        return scores.masked_fill(torch.arange(size) >= _lengths(batch, "clues")[:, None, None], -1e4)

    def _dropped(self, numbers: Tensor) -> Tensor:
        return functional.dropout(numbers, self.dropout, self.training)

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
        tensors = self._stored() | self.lower.stored("lstm") | self.upper.stored("upper")
        tensors["clues"] = tensors["clues"] + self.meaning(self._meanings).detach()
        return Weights(**{name: tensor.numpy() for name, tensor in tensors.items()})

    @classmethod
    def like(cls, served: ShorteningNetwork, meanings: Floats | None = None) -> Self:
        weights = served.weights
        network = cls(served.names, Sizes.of(weights), meanings)
        for only_in_training in (network.meaning, network.opens, network.closes, network.waits):
            only_in_training.weight.data.zero_()  # Random weights there would upset what the other layers know.
        for name, tensor in network._stored().items():
            tensor.copy_(torch.tensor(getattr(weights, name)))
        network.lower.start_from(weights.lstm_inputs, weights.lstm_memory, weights.lstm_bias)
        network.upper.start_from(weights.upper_inputs, weights.upper_memory, weights.upper_bias)
        return network


def _cut_ties(ties: Tensor, head_chances: Tensor) -> Tensor:
    so_far = (ties[:, :, None] * head_chances[:, :-1, :-1, None]).cumsum(1).cumsum(2)
    corners = so_far.diagonal(dim1=1, dim2=2).transpose(1, 2)
    inside = corners[:, None] + corners[:, :, None] - so_far - so_far.transpose(1, 2)
    leads_out = torch.arange(ties.shape[2]) < ties.shape[2] // 2
    all_so_far = torch.where(leads_out, so_far[:, :, -1], so_far[:, -1])
    cut: Tensor = all_so_far[:, None] - all_so_far[:, :, None] - inside
    return cut


def _kept_and_lost(batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
    """By example, way and token. Padding is neither kept nor lost."""
    tables = [torch.tensor(example["is_kept"]) for example in batch]
    is_kept, is_lost = torch.zeros(2, len(batch), *np.max([table.shape for table in tables], axis=0))
    for example, table in enumerate(tables):
        ways, tokens = table.shape
        is_kept[example, :ways, :tokens], is_lost[example, :ways, :tokens] = table, 1 - table
    return is_kept, is_lost


def _lengths(batch: Sequence[Example], name: str) -> Tensor:
    return torch.tensor([len(example[name]) for example in batch])


def _padded(batch: Sequence[Example], name: str, padding: int = UNKNOWN_CLUE) -> Tensor:
    return pad_sequence([torch.tensor(example[name]) for example in batch], batch_first=True, padding_value=padding)


def _joined(batch: Sequence[Example], name: str) -> Tensor:
    return torch.tensor(np.concatenate([example[name] for example in batch]))

"""The network of `captions/judge/reader.py` in torch."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from summarizers import ragged
from summarizers.captions.flaws import LEARNED_FLAWS
from summarizers.captions.judge.reader import TYPICAL_LENGTH, UNKNOWN, Reading, Weights
from summarizers.scoring import Bools, Floats, Ints

VECTOR_SIZE = 48

_FINDINGS, _HIDDEN = 64, 64
STATE_SIZE = 5 * _HIDDEN
_LAYERS = ("clues", "window", "sentence", "context", "grade")
# Without these it would learn the graded sentences by heart.
_HIDDEN_WORDS, _VECTOR_DROPOUT, _WORDING_DROPOUT, _CONTEXT_DROPOUT = 0.15, 0.1, 0.2, 0.1


class LearnedVectors(nn.Module):
    """Each row is the sum of two: what an encoder knows of the word, through a projection, and a vector of its own.

    Only the rows marked in `is_common` have one of their own. The others have too few grades for that.
    """

    def __init__(self, meanings: Floats, is_common: Bools) -> None:
        super().__init__()
        self._meanings = torch.tensor(meanings, dtype=torch.float32)
        self._own_rows = torch.tensor(is_common.cumsum() * is_common)
        self.own = nn.Parameter(0.1 * torch.randn(int(is_common.sum()) + 1, VECTOR_SIZE))
        self.projection = nn.Parameter(0.01 * torch.randn(meanings.shape[1], VECTOR_SIZE))

    def forward(self, rows: Tensor) -> Tensor:
        return self._meanings[rows] @ self.projection + self.own.index_select(0, self._own_rows[rows])


class TrainableReader(nn.Module):
    """`vectors` gives the vectors of some rows."""

    def __init__(self, vectors: nn.Module, clues: int, features: int) -> None:
        super().__init__()
        self.vectors = vectors
        self.dropout_factor = 1.0
        self.clues = nn.Linear(clues, VECTOR_SIZE, bias=False)
        self.window = nn.Linear(3 * VECTOR_SIZE, _FINDINGS)
        self.sentence = nn.Linear(3 * _FINDINGS + features, _HIDDEN)
        self.context = nn.Linear(4 * _HIDDEN, _HIDDEN)
        self.grade = nn.Linear(_HIDDEN + features, 2)
        self.flaws = nn.Parameter(torch.full((len(LEARNED_FLAWS), 2), -0.5))

    @classmethod
    def going_on_from(cls, weights: Weights) -> "TrainableReader":
        """Its vectors stay as they are."""
        vectors = nn.Embedding.from_pretrained(torch.tensor(weights.vectors).float())
        network = cls(vectors, len(weights.clues), len(weights.grade) - _HIDDEN)
        for name, tensor in network._stored().items():
            tensor[:] = torch.tensor(getattr(weights, name))
        return network

    def forward(self, reading: Reading) -> tuple[Tensor, Tensor]:
        """For each sentence its log odds, and the `STATE_SIZE` numbers that they come from."""
        features, counts = torch.tensor(reading.features, dtype=torch.float32), reading.sentence_counts
        wording = self._dropped(self._wording(reading), _WORDING_DROPOUT)
        sentences = self.sentence(torch.cat([wording, features], 1)).relu()
        best = _pooled(sentences, counts, "max").index_select(0, torch.tensor(ragged.owners(counts)))
        beside = torch.cat([sentences, *_neighbours(sentences, counts), best - sentences], 1)
        beside = self._dropped(beside, _CONTEXT_DROPOUT)
        in_context = self.context(beside).relu()
        return self.grade(torch.cat([in_context, features], 1)), torch.cat([beside, in_context], 1)

    def _wording(self, reading: Reading) -> Tensor:
        rows, counts = torch.tensor(reading.rows, dtype=torch.int64), reading.token_counts
        if self.training:
            words, _ = rows
            words[torch.rand(len(words)) < _HIDDEN_WORDS * self.dropout_factor] = UNKNOWN
        distinct, places = rows.unique(return_inverse=True)
        vectors = self._dropped(self.vectors(distinct), _VECTOR_DROPOUT)
        tokens = sum(vectors.index_select(0, own) for own in places) + self.clues(torch.tensor(reading.clues).float())
        before, after = _neighbours(tokens, counts)
        found = self.window(torch.cat([before, tokens, after], 1)).relu()
        total = _pooled(found, counts, "sum") / torch.tensor(np.sqrt(TYPICAL_LENGTH * counts)).float()[:, None]
        return torch.cat([_pooled(found, counts, "max"), total, found[ragged.starts(counts)]], 1)

    def _dropped(self, numbers: Tensor, share: float) -> Tensor:
        return functional.dropout(numbers, share * self.dropout_factor, self.training)

    def _stored(self) -> dict[str, Tensor]:
        """All weights but the vectors, by their names in `Weights`. Changing one changes the network."""
        layers: dict[str, nn.Linear] = {name: getattr(self, name) for name in _LAYERS}
        biases = {f"{name}_bias": layer.bias.data for name, layer in layers.items() if layer.bias is not None}
        return {name: layer.weight.data.T for name, layer in layers.items()} | biases | {"flaws": self.flaws.data}

    def to_weights(self, rows: int) -> Weights:
        """`rows` is the number of vectors."""
        layers = {name: tensor.numpy() for name, tensor in self._stored().items()}
        return Weights(vectors=self.vectors(torch.arange(rows)).detach().numpy(), **layers)


def _pooled(rows: Tensor, counts: Ints, mode: str) -> Tensor:
    """The `sum` or `max` of each group of rows."""
    return functional.embedding_bag(torch.arange(len(rows)), rows, torch.tensor(ragged.starts(counts)), mode=mode)


def _neighbours(rows: Tensor, counts: Ints) -> tuple[Tensor, Tensor]:
    has_one_before = torch.tensor(ragged.positions(counts) > 0, dtype=rows.dtype)[:, None]
    return rows.roll(1, 0) * has_one_before, (rows * has_one_before).roll(-1, 0)

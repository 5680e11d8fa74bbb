"""The ranker's word table while it is trained. It starts from the word vectors in the model folder."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from summarizers.model import Model
from summarizers.rankers.papers.representations import word_vectors
from summarizers.scoring import Floats

WORDS_PER_LANGUAGE = 20_000

# A word's own vector would soon learn the training articles by heart, so it is scaled down and partly dropped.
_OWN_SCALE = 0.1
_OWN_DROPOUT = 0.2


class KnownWords(NamedTuple):
    words: dict[str, list[str]]
    """The commonest words of each language."""
    rarity: Floats
    """For each row of the vocabulary: 0 for a word that is one in a hundred, up to 1 for one in a million."""
    vectors: list[Floats]
    """For each language, the word vectors of its `words`."""


def known_words(model: Model) -> KnownWords:
    """The words that a ranker trained in this model folder will know."""
    words, tables = {}, []
    frequencies = [np.full(1, 1e-9)]  # Row 0 is for unknown words.
    for language in word_vectors.languages(model):
        vectors = word_vectors.word_vectors(model, language)
        words[language] = [word for word in islice(vectors.index or (), WORDS_PER_LANGUAGE) if word.split() == [word]]
        rows = vectors.rows(words[language])
        frequencies.append(vectors.frequencies[rows])
        tables.append(vectors.table[rows])
    rarity = np.clip(-np.log10(np.concatenate(frequencies) + 1e-12) / 4 - 0.5, 0, 1)
    return KnownWords(words, rarity.astype(np.float32), tables)


class Embedding(nn.Module):
    """Gives a vector of `size` numbers for each row of the vocabulary. `tables` has each language's word vectors.

    The vector is the sum of three, and the model folder stores only that sum:

    - the word vector, through a projection that is learned for its language;
    - a vector of the word's own, which is learned too;
    - after a warm start, the vector that the earlier ranker had (`inherited`).
    """

    vectors: Tensor
    languages: Tensor
    inherited: Tensor

    def __init__(self, tables: Sequence[Floats], size: int) -> None:
        super().__init__()
        centred = [functional.normalize(torch.from_numpy(table - table.mean(axis=0))) for table in tables]
        languages = torch.arange(len(tables)).repeat_interleave(torch.tensor(list(map(len, tables))))
        # The padding is row 0, for unknown words.
        self.register_buffer("vectors", functional.pad(torch.cat(centred), (0, 0, 1, 0)), persistent=False)
        self.register_buffer("languages", functional.pad(languages, (1, 0)), persistent=False)
        self.register_buffer("inherited", torch.zeros(len(self.vectors), size), persistent=False)
        self.project = nn.Linear(self.vectors.shape[1], len(tables) * size, bias=False)
        self.own = nn.Parameter(torch.zeros(len(self.vectors), size))

    def forward(self, rows: Tensor) -> Tensor:
        distinct, places = rows.unique(return_inverse=True)
        for_every_language = self.project(self.vectors[distinct]).unflatten(1, (-1, self.own.shape[1]))
        projected = for_every_language[torch.arange(len(distinct)), self.languages[distinct]]
        own = functional.dropout(self.own.index_select(0, distinct), _OWN_DROPOUT, self.training)
        table: Tensor = projected + _OWN_SCALE * own + self.inherited[distinct]
        return table.index_select(0, places)

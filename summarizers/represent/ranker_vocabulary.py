"""The words that the default ranker knows. All languages share one table, each in rows of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from summarizers.model import Model, Part
from summarizers.scoring import Floats

PART = "ranker"


@dataclass(frozen=True, slots=True)
class Vocabulary:
    rows: Mapping[str, Mapping[str, int]]
    """For each language, each word's row."""
    rarity: Floats
    """For each row, from near 0 for the commonest words to 1 for rare and unknown ones."""

    @classmethod
    def of(cls, words: Mapping[str, Sequence[str]], rarity: Floats) -> "Vocabulary":
        rows = count(1)
        return cls({language: dict(zip(known, rows, strict=False)) for language, known in words.items()}, rarity)


def ranker_part(model: Model) -> Part:
    return model.load(Model.part, PART)


def vocabulary(model: Model) -> Vocabulary:
    part = ranker_part(model)
    return Vocabulary.of(part.config["words"], part.arrays["rarity"].astype(np.float32))

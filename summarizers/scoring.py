"""The shapes that scorers and selectors share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from summarizers.devices.device import Device
from summarizers.document import Document
from summarizers.model import Model

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]


@dataclass(frozen=True, slots=True)
class Resources:
    """What a scorer may use besides the documents."""

    model: Model
    device: Device


@dataclass(frozen=True, slots=True)
class Scored:
    """A scorer's result for one document, with a row for every sentence, excluded ones too."""

    scores: Floats
    caption: Floats | None = None
    """Scores for opening the caption, where they differ from `scores`."""
    evidence: Any = None
    """Whatever else the method's selector needs, such as similarities."""


@dataclass(frozen=True, slots=True)
class Budget:
    """Highlights are added until either figure is reached."""

    words: int
    sentences: int


Scorer = Callable[[Sequence[Document], Resources], Sequence[Scored]]
"""Scores a batch in which every document has a candidate. A document's scores never depend on its batch."""

Selector = Callable[[Document, Scored, Budget], Iterable[int]]
"""Yields candidates, best first. It is read only until the budget is reached, so it may be lazy."""

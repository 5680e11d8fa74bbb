"""The types that scorers and selectors share.

A method has two steps. Its *scorer* gives every sentence a score. Its *selector* then puts the sentences in the
order in which they become highlights.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeVar

from summarizers.devices.device import Device
from summarizers.document import Document
from summarizers.model import Model

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Numbers = NDArray[Any]
"""Any of the three."""

Evidence = TypeVar("Evidence", covariant=True, default=object)
"""What a scorer passes on to its selector besides the scores. A plain `Scored` may have any, and cannot use it."""


@dataclass(frozen=True, slots=True)
class Resources:
    """What a scorer may use besides the documents."""

    model: Model
    device: Device


@dataclass(frozen=True, slots=True)
class Scored(Generic[Evidence]):
    """A scorer's result for one document, with a score for every sentence, also for those that may not be picked."""

    scores: Floats
    evidence: Evidence
    """What the method's selector needs, such as similarities. It is None if the scores are enough."""


@dataclass(frozen=True, slots=True)
class Budget:
    """Highlights are added until either figure is reached."""

    words: int
    sentences: int


Scorer = Callable[[Sequence[Document], Resources], Sequence[Scored[Evidence]]]
"""Scores a batch in which every document has a sentence that may be picked (a *candidate*).

A document's scores never depend on its batch.
"""

Selector = Callable[[Document, Scored[Evidence], Budget], Iterable[int]]
"""Yields candidates, best first. It is read only until the budget is reached, so it may be lazy."""

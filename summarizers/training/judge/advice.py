"""What a coach tells the reader, besides the grades."""

from collections.abc import Sequence
from typing import NamedTuple

from summarizers.scoring import Floats, Ints
from summarizers.training.judge.excerpts import Prepared


class Advice(NamedTuple):
    lessons: Sequence[Prepared]
    """Further excerpts, which follow the graded ones."""
    sentences: Ints
    """Those that the coach has read, by their number among the sentences of all excerpts."""
    chances: Floats
    """For each of those: that it passes, and that it is good."""
    states: Floats
    """The numbers from which the coach works out those chances. They also tell why, so they teach more."""

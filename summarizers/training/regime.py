"""The ways to train the encoder-decoder (de Haas 2017, sections 5.4.2 and 5.4.3)."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Regime:
    """By default, normal training: on labels derived from the articles' summaries alone."""

    teacher: str = "textrank"
    """The method whose picks serve as other labels."""
    teacher_share: float = 0.0
    """Co-training: the chance that an article gets the teacher's labels. At 1 the corpus needs no summaries."""
    pretrain: bool = False
    """Whether training on the teacher's labels alone comes first."""
    warm_start: bool = False
    """Whether to start from the network that is in the model folder. The default ranker heeds this too."""

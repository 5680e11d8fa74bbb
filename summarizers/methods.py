"""The table of named methods."""

from dataclasses import dataclass

from summarizers.errors import ConfigurationError
from summarizers.rank.baselines import lead
from summarizers.scoring import Scorer, Selector
from summarizers.select.top import by_score

DEFAULT_METHOD = "lead"


@dataclass(frozen=True, slots=True)
class Method:
    """`parts` are the parts of the model folder that it reads."""

    name: str
    score: Scorer
    select: Selector
    parts: tuple[str, ...] = ()


METHODS = {method.name: method for method in [Method("lead", lead, by_score)]}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise ConfigurationError(f"unknown method '{name}': choose from {', '.join(METHODS)}")
    return METHODS[name]

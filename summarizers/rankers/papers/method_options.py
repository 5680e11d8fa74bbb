"""The options that may follow a method's name, as in `mmr:lambda=0.7,representation=sif`."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from summarizers.errors import ConfigurationError
from summarizers.rankers.papers.graph import RELEVANCES
from summarizers.rankers.papers.representations.similarity import NEGATIVES, SIMILARITIES
from summarizers.rankers.papers.representations.table import REPRESENTATIONS, TRANSFORMER

Value = str | float


def parse_options(method: str, text: str, defaults: Mapping[str, Value]) -> dict[str, Value]:
    """The options in `text` that differ from the method's defaults, in the order of their names."""
    given: dict[str, Value] = {}
    for item in filter(str.strip, text.split(",")):
        name, _, value = item.partition("=")
        name = name.strip().lower()
        if name not in defaults:
            choices = f"choose from {', '.join(defaults)}" if defaults else "it has none"
            raise ConfigurationError(f"method '{method}' has no option {name!r}: {choices}")
        if name in given:
            raise ConfigurationError(f"option '{name}' of method '{method}' is given twice")
        given[name] = _PARSERS[name](name, value.strip())
    return {name: value for name, value in sorted(given.items()) if value != defaults[name]}


def _choice(choices: Collection[str], name: str, value: str) -> str:
    if value.lower() not in choices:
        raise ConfigurationError(f"unknown {name} {value!r}: choose from {', '.join(choices)}")
    return value.lower()


def _representation(name: str, value: str) -> str:
    if value.lower().startswith(TRANSFORMER) and (encoder := value[len(TRANSFORMER) :].strip()):
        return TRANSFORMER + encoder
    return _choice([*REPRESENTATIONS, f"{TRANSFORMER}MODEL"], name, value)


def _share(name: str, value: str) -> float:
    try:
        if 0 <= float(value) <= 1:
            return abs(float(value))
    except ValueError:
        pass
    raise ConfigurationError(f"{name} must be a number from 0 to 1, not {value!r}")


_PARSERS: dict[str, Callable[[str, str], Value]] = {
    "representation": _representation,
    "similarity": partial(_choice, SIMILARITIES),
    "negative": partial(_choice, NEGATIVES),
    "relevance": partial(_choice, RELEVANCES),
    "threshold": _share,
    "lambda": _share,
}

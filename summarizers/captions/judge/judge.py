"""The quick judge itself: its stored weights, and the chances that follow from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import exp, log
from operator import add, mul
from typing import NamedTuple, Self

import numpy as np

from summarizers import ragged
from summarizers.captions.flaws import LEARNED_FLAWS, Flaw
from summarizers.captions.judge.features import find_features
from summarizers.captions.judge.network import Layer, Scale, second_inputs
from summarizers.captions.judge.opening import RARITY_BITS, Excerpt, Openings, Rarities
from summarizers.captions.judge.phrases import PHRASE_BITS, find_phrases
from summarizers.captions.judge.reader import Reader
from summarizers.captions.shortening.network import Names, ShorteningNetwork
from summarizers.errors import ConfigurationError
from summarizers.model import Model, Part
from summarizers.quantize import deflate, inflate
from summarizers.scoring import Floats, Ints

PART = "judge"
VERSION = 4
"""Earlier ones are read too. Up to version 3 the reader has an equal share, up to 2 the two tables are not deflated,
and in 1 the network for shortenings has one layer and cannot draft."""
EQUAL_SHARE = 0.5
PHRASE_STEP = 1 / 128
"""Phrase weights are stored in one byte each, as multiples of this."""
UNSEEN_LANGUAGE_TRUST = 0.8
"""In a language that the judge has not seen, the confidence is multiplied by this."""
WORTHS = (1.2, 0.8)
"""What passing adds to a caption's worth, and what being good adds to that. Avoiding an unfit one matters most."""

_ARTICLES_AT_ONCE = 64
_HIGHEST_CONFIDENCE = 0.999
"""No caption is certain, so a threshold of 1 sends every one to review."""
_WEIGHT_OF_DAMAGE = -4.0
"""Too few graded sentences are damaged to learn it from."""


class Chances(NamedTuple):
    """That an editor lets a caption pass, and that they call it good. A good caption also passes."""

    passes: float
    good: float

    @classmethod
    def of(cls, log_odds: Iterable[float]) -> Self:
        return cls._make(map(_chance, log_odds))

    @property
    def value(self) -> float:
        """The expected grade, from 0 for unfit to 2 for good. Rounded, so that a batch's last digits break no tie."""
        return round(sum(map(mul, self, WORTHS)), 9)


class Verdict(NamedTuple):
    """On a sentence as it stands, before any flaw is counted."""

    log_odds: Sequence[float]
    expected_grade: float
    """As `Chances.value`."""


def verdicts_from(log_odds: Floats) -> list[Verdict]:
    expected_grades = ((1 + np.tanh(log_odds / 2)) / 2 @ WORTHS).round(9)
    return list(map(Verdict, log_odds.tolist(), expected_grades.tolist()))


@dataclass(frozen=True, eq=False)
class Judge:
    """Each array of weights has the two columns that `network.py` describes."""

    rarities: Rarities
    scale: Scale
    phrases: Ints
    first: Layer
    hidden: Layer
    last: Layer
    flaws: Floats
    """A row for each of `LEARNED_FLAWS`, never above zero."""
    calibration: Layer
    """Corrects the log odds of the sentence that was picked. Being the best of many, it tends to be overrated."""
    reader: Reader | None
    """A judge that learned from few articles has none."""
    shortening: ShorteningNetwork
    reader_share: float = EQUAL_SHARE
    """How much of the log odds is the reader's opinion."""

    def verdicts(self, excerpts: Sequence[Excerpt]) -> list[list[Verdict]]:
        """For each excerpt, one for each sentence."""
        batches = (excerpts[start : start + _ARTICLES_AT_ONCE] for start in range(0, len(excerpts), _ARTICLES_AT_ONCE))
        return [own for batch in batches for own in self._verdicts(batch)]

    def _verdicts(self, excerpts: Sequence[Excerpt]) -> list[list[Verdict]]:
        openings = Openings(excerpts, self.rarities)
        scaled = self.scale(find_features(openings))
        of_phrases = find_phrases(openings).summed(self.phrases, openings) * PHRASE_STEP
        first = self.first(scaled) + of_phrases
        inputs = second_inputs(scaled, self.scale.names, first, of_phrases, openings.sentence_counts)
        scores = self.last(self.hidden(inputs).clip(0))
        if self.reader:
            scores = blend(scores, self.reader.log_odds(self.reader.reading(openings, scaled)), self.reader_share)
        verdicts = verdicts_from(scores)
        return [verdicts[own] for own in ragged.slices(openings.sentence_counts)]

    def of_sentence(self, verdict: Verdict, flaw: Flaw) -> Chances:
        return Chances.of(map(add, verdict.log_odds, self.weights_of(flaw)))

    def weights_of(self, flaw: Flaw) -> list[float]:
        """What these flaws add to a sentence's log odds."""
        return self._flaw_weights[flaw]

    @cached_property
    def _flaw_weights(self) -> list[list[float]]:
        """A row for each set of flaws, by its value."""
        of_each = blend(self.flaws, self.reader.weights.flaws, self.reader_share) if self.reader else self.flaws
        sets = np.arange(2 ** len(Flaw))
        of_damage = _WEIGHT_OF_DAMAGE * (sets & Flaw.DAMAGED > 0)
        rows: list[list[float]] = (flaw_columns(sets) @ of_each + of_damage[:, None]).tolist()
        return rows

    def confidence(self, sentence: Chances, shortening: Chances, language: str, own_share: float = 1.0) -> float:
        """The chance that an editor lets the caption pass. The calibration corrects this judge's share in it alone."""
        passes = min(max(sentence.passes, 1e-9), 1 - 1e-9)
        slope, offset = self.calibration.weights.item(), self.calibration.bias.item()
        log_odds = log(passes / (1 - passes))
        calibrated = _chance(own_share * (slope * log_odds + offset) + (1 - own_share) * log_odds)
        trust = 1 if language in self.rarities.languages else UNSEEN_LANGUAGE_TRUST
        return min(calibrated, _HIGHEST_CONFIDENCE) * shortening.passes * trust

    def to_part(self) -> Part:
        layers = {"first": self.first, "hidden": self.hidden, "last": self.last, "calibration": self.calibration}
        numbers = {
            f"{name}.{field}": array for name, layer in layers.items() for field, array in layer._asdict().items()
        }
        numbers |= {"mean": self.scale.mean, "spread": self.scale.spread, "flaws": self.flaws}
        config = {
            "version": VERSION,
            "languages": list(self.rarities.languages),
            "features": self.scale.names,
            "shortening": self.shortening.names._asdict(),
        }
        arrays = {name: np.ascontiguousarray(array, np.float32) for name, array in numbers.items()}
        arrays |= self.shortening.to_arrays()
        if self.reader:
            config |= {"reader_clues": list(self.reader.clue_names), "reader_share": self.reader_share}
            arrays |= self.reader.to_arrays()
        return Part(config, arrays | {"rarity": deflate(self.rarities.table), "phrases": deflate(self.phrases)})

    @classmethod
    def of(cls, model: Model) -> Self:
        """Reads the part of a model folder."""
        part = model.part(PART)
        if (version := part.config["version"]) not in range(1, VERSION + 1):
            raise ConfigurationError(
                f"the judge in {model.folder} has version {version}; this release reads 1 to {VERSION}"
            )

        def numbers(name: str) -> Floats:
            return part.arrays[name].astype(np.float64)

        def table(name: str, dtype: type, *shape: int) -> Ints:
            return inflate(part.arrays[name], dtype, shape) if version >= 3 else part.arrays[name]

        def layer(name: str) -> Layer:
            return Layer(numbers(f"{name}.weights"), numbers(f"{name}.bias"))

        return cls(
            rarities=Rarities(part.config["languages"], table("rarity", np.uint8, 2**RARITY_BITS)),
            scale=Scale(part.config["features"], numbers("mean"), numbers("spread")),
            phrases=table("phrases", np.int8, 2**PHRASE_BITS, 2),
            first=layer("first"),
            hidden=layer("hidden"),
            last=layer("last"),
            flaws=numbers("flaws"),
            calibration=layer("calibration"),
            reader=Reader.of(part.config["reader_clues"], part.arrays) if "reader_clues" in part.config else None,
            shortening=ShorteningNetwork.of(Names(**part.config["shortening"]), part.arrays),
            reader_share=part.config.get("reader_share", EQUAL_SHARE),
        )


def blend(first: Floats, second: Floats, share_of_second: float) -> Floats:
    return (1 - share_of_second) * first + share_of_second * second


def home_of(judge: str, model: Model) -> Model:
    """The model whose judge of this name serves this one: itself, or the bundled model if it lacks that part."""
    return model if judge in model else _bundled_model()


def judge_for(model: Model) -> Judge:
    return home_of(PART, model).load(Judge.of)


def flaw_columns(flaws: Ints) -> Floats:
    """A row for each set of flaws, with 1 in the column of each of `LEARNED_FLAWS` that it holds."""
    columns: Floats = (flaws[:, None] & np.array(LEARNED_FLAWS) > 0).astype(np.float64)
    return columns


@cache
def _bundled_model() -> Model:
    return Model()


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(min(-log_odds, 50)))

"""Trains how the quick judge judges sentences.

Each step learns from scores that the step before gave to articles which it had not seen. Otherwise it would trust that
step more than it deserves.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from summarizers import ragged
from summarizers.captions.flaws import Flaw
from summarizers.captions.judge.judge import EQUAL_SHARE, PHRASE_STEP, WORTHS, Judge, blend, flaw_columns
from summarizers.captions.judge.network import PASSES, Layer, Scale, logarithms, second_inputs
from summarizers.captions.judge.phrases import PHRASE_BITS
from summarizers.captions.judge.reader import Reader
from summarizers.captions.shortening.network import ShorteningNetwork
from summarizers.inputs.corpora import CorpusError
from summarizers.scoring import Bools, Floats, Ints
from summarizers.training.job import Job, say, track
from summarizers.training.judge.advice import Advice
from summarizers.training.judge.examples import (
    NO_GRADE,
    ExcerptArrays,
    count_rarities,
    joined,
    make_examples,
)
from summarizers.training.judge.excerpts import NOT_GRADED, Kind, Prepared
from summarizers.training.judge.reader import FEWEST_ARTICLES_TO_READ, ReaderTrainer
from summarizers.training.judge.reader_words import Words, choose_words
from summarizers.training.judge.regression import answers, best_share, fit_weights
from summarizers.training.judge.second_step import Network, Rows, fit_network

_FOLDS = 5
_ENOUGH_HELD_OUT = 4_000
_FEWEST_PHRASE_USES = 3
_PHRASE_PENALTY = 50.0
_FEATURE_GAIN = 2.0
"""A feature's column is multiplied by this, so that the penalty holds it back less than a phrase."""
_WARM_FEATURE_GAIN = 0.3
"""A warm start's features have good weights already, which a few grades should hardly move."""
_CALIBRATION_PENALTY = 10.0


class _FirstStep(NamedTuple):
    phrases: Floats
    features: Layer


class SentenceTrainer:
    """Making one checks the grades, so that a fault shows before any long step. `earlier` is a judge to go on from."""

    def __init__(self, job: Job, prepared: Sequence[Prepared], graded_articles: int, earlier: Judge | None) -> None:
        self._seed, self._prepared, self._earlier = job.seed, prepared, earlier
        originals = [one for one in prepared if one.kind is Kind.OPENING]
        self._rarities = count_rarities(originals, earlier.rarities if earlier else None)
        self._examples = examples = make_examples(prepared, self._rarities)
        if (examples.grades == NO_GRADE).all():
            raise CorpusError("no grade falls on one of an article's opening sentences")
        self._scale = earlier.scale if earlier else _scale_of(examples)
        self._folds = np.random.default_rng(job.seed).permutation(graded_articles) % _FOLDS
        self._calibrates = _choose_for_calibration(prepared)
        self._reader_start = earlier.reader if earlier else _words_for_reader(examples, originals, job.word_encoder)

    def fit(self, shortening: ShorteningNetwork, advice: Advice | None = None) -> Judge:
        examples, earlier = self._examples, self._earlier
        sentence_folds = self._folds_of(self._prepared).repeat(examples.counts)
        # Phrase weights learn a sentence by heart if they meet it often. So late starts serve the reader alone.
        is_late_start = (examples.kinds == Kind.LATE_START).repeat(examples.counts)
        weighed = examples._replace(grades=np.where(is_late_start, NO_GRADE, examples.grades))
        first, inputs = _fit_first_step(weighed, self._scale, sentence_folds, earlier)
        network, held_out = _fit_second_step(weighed, inputs, sentence_folds, self._seed, earlier)
        reader, reader_share = None, earlier.reader_share if earlier else EQUAL_SHARE
        if self._reader_start:
            reader, readers_held_out = self._fit_reader(self._reader_start, advice)
            if not earlier:  # A warm start may have too few grades to tell.
                rows = (weighed.grades != NO_GRADE) & ~np.isnan(readers_held_out[:, PASSES])
                reader_share = best_share(held_out[rows], readers_held_out[rows], answers(weighed.grades[rows]))
            held_out = blend(held_out, readers_held_out, reader_share)
        return Judge(
            rarities=self._rarities,
            scale=self._scale,
            phrases=np.rint(first.phrases / PHRASE_STEP).clip(-127, 127).astype(np.int8),
            first=first.features,
            hidden=network.hidden,
            last=network.last,
            flaws=network.flaws,
            calibration=_calibrate(examples, held_out, self._calibrates, earlier),
            reader=reader,
            shortening=shortening,
            reader_share=reader_share,
        )

    def _folds_of(self, prepared: Sequence[Prepared]) -> Ints:
        """A lesson is held out with its article's grades. One that has none is never held out."""
        numbers = np.array([one.number for one in prepared], np.int64)
        return np.where(numbers == NOT_GRADED, _FOLDS, self._folds[numbers])

    def _fit_reader(self, start: Reader | Words, advice: Advice | None) -> tuple[Reader, Floats]:
        """The reader from all grades, and log odds from readers that had not seen the articles.

        Each fold takes minutes. So once enough articles have been held out for the calibration, the others' stay NaN.
        """
        lessons = advice.lessons if advice else ()
        examples = joined([self._examples, make_examples(lessons, self._rarities)]) if lessons else self._examples
        trainer = ReaderTrainer(examples, self._scale(examples.features), start, self._seed, advice)
        folds, with_lessons = self._folds_of(self._prepared), self._folds_of([*self._prepared, *lessons])
        held_out = np.full((len(self._examples.grades), 2), np.nan)
        for fold in np.unique(folds):
            if self._calibrates[folds < fold].sum() >= _ENOUGH_HELD_OUT:
                break
            reader, own = trainer.fit(with_lessons != fold), folds == fold
            held_out[own.repeat(self._examples.counts)] = trainer.log_odds(reader, np.flatnonzero(own))
        return trainer.fit(np.ones(len(with_lessons), bool)), held_out


def _choose_for_calibration(prepared: Sequence[Prepared]) -> Bools:
    """The openings of the articles that are marked for it, or else those of all.

    A mild grader teaches well which sentence is better, but makes the judge too sure that it passes.
    """
    is_opening = np.array([one.kind is Kind.OPENING for one in prepared])
    is_marked = np.array([one.graded.calibrates for one in prepared])
    return is_opening & is_marked if is_marked.any() else is_opening


def _scale_of(examples: ExcerptArrays) -> Scale:
    names = list(examples.features)
    values = logarithms(examples.features, names)
    return Scale(names, values.mean(axis=0), values.std(axis=0).clip(0.02))


def _fit_first_step(
    examples: ExcerptArrays, scale: Scale, folds: Ints, earlier: Judge | None
) -> tuple[_FirstStep, Floats]:
    """The weights from all grades, and the second step's inputs from weights that had not seen each article."""
    has_grade, scaled = examples.grades != NO_GRADE, scale(examples.features)
    slots = np.flatnonzero(np.bincount(examples.phrases[has_grade].indices, minlength=1) >= _FEWEST_PHRASE_USES)
    gain = _WARM_FEATURE_GAIN if earlier else _FEATURE_GAIN
    dense = gain * np.hstack([scaled, np.ones((len(scaled), 1))])
    start = earlier.phrases * PHRASE_STEP if earlier else np.zeros((2**PHRASE_BITS, 2))
    start_scores = examples.phrases @ start + (earlier.first(scaled) if earlier else 0)
    columns = hstack([examples.phrases[:, slots], csr_array(dense.astype(np.float32))], format="csr")

    def fit(rows: Bools) -> _FirstStep:
        change = fit_weights(columns[rows], answers(examples.grades[rows]), _PHRASE_PENALTY, offset=start_scores[rows])
        phrases, features = start.copy(), gain * change[len(slots) :]
        phrases[slots] += change[: len(slots)]
        weights, bias = earlier.first if earlier else (0, 0)
        return _FirstStep(phrases, Layer(features[:-1] + weights, features[-1] + bias))

    of_phrases, scores = np.zeros((2, len(scaled), 2))
    for fold in track(range(_FOLDS), "Weighing phrases"):
        step, own = fit(has_grade & (folds != fold)), folds == fold
        of_phrases[own] = examples.phrases[own] @ step.phrases
        scores[own] = step.features(scaled[own]) + of_phrases[own]
    return fit(has_grade), second_inputs(scaled, scale.names, scores, of_phrases, examples.counts)


def _fit_second_step(
    examples: ExcerptArrays, inputs: Floats, folds: Ints, seed: int, earlier: Judge | None
) -> tuple[Network, Floats]:
    """The network from all grades, and each sentence's log odds from a network that had not seen its article."""
    has_grade, flaws = examples.grades != NO_GRADE, flaw_columns(examples.flaws)
    start = Network(earlier.hidden, earlier.last, earlier.flaws) if earlier else None

    def fit(rows: Bools) -> Network:
        if start and not rows.any():
            return start
        return fit_network(
            Rows(inputs[rows], flaws[rows], answers(examples.grades[rows]), examples.importance[rows]), seed, start
        )

    held_out = np.zeros((len(inputs), 2))
    for fold in track(range(_FOLDS), "Training the network"):
        own = folds == fold
        held_out[own] = fit(has_grade & ~own)(inputs[own], flaws[own])
    return fit(has_grade), held_out


def _words_for_reader(examples: ExcerptArrays, originals: Sequence[Prepared], encoder: str | None) -> Words | None:
    """None if the grades are too few for a reader."""
    if len(originals) < FEWEST_ARTICLES_TO_READ:
        if encoder:
            raise CorpusError(
                f"--word-encoder needs {FEWEST_ARTICLES_TO_READ:,} graded articles: the files have {len(originals):,}"
            )
        return None
    texts = (sentence.text for one in originals for sentence in one.excerpt.sentences)
    return choose_words(examples, texts, encoder)


def _calibrate(examples: ExcerptArrays, held_out: Floats, calibrates: Bools, earlier: Judge | None) -> Layer:
    """Fits the confidence to the grades of the sentences that the judge picks, and says how those were graded."""
    values = expit(held_out) @ WORTHS - 2 * (examples.flaws >= Flaw.MISATTRIBUTED)
    picks = np.array([own.start + values[own].argmax() for own in ragged.slices(examples.counts)])
    picks = picks[(examples.grades[picks] != NO_GRADE) & calibrates & ~np.isnan(values[picks])]
    grades = examples.grades[picks]
    if len(grades):
        unfit, _, good = np.bincount(grades, minlength=3) / len(grades)
        say(f"Held out in turn, {len(grades):,} articles get captions that are {good:.1%} good and {unfit:.1%} unfit.")
    inputs = np.stack([held_out[picks, PASSES], np.ones(len(picks))], axis=1)
    start = np.vstack(earlier.calibration) if earlier else np.array([[1.0], [0.0]])
    weights = start + fit_weights(inputs, answers(grades)[:, :1], _CALIBRATION_PENALTY, offset=inputs @ start)
    return Layer(weights[:1], weights[1])

"""Trains the part `judge`.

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
from summarizers.captions.judge.judge import PART, PHRASE_STEP, WORTHS, Judge, flaw_columns, judge_for
from summarizers.captions.judge.network import PASSES, Layer, Scale, logarithms, second_inputs
from summarizers.captions.judge.phrases import PHRASE_BITS
from summarizers.captions.judge.reader import Reader
from summarizers.inputs.corpora import CorpusError
from summarizers.inputs.grades import GradedArticle
from summarizers.model import Model, save_part
from summarizers.scoring import Bools, Floats, Ints
from summarizers.training.job import Job, say, track
from summarizers.training.judge.examples import (
    FEWEST_ARTICLES,
    NO_GRADE,
    Examples,
    count_rarities,
    make_examples,
)
from summarizers.training.judge.excerpts import Kind, Prepared, prepare_graded
from summarizers.training.judge.reader import FEWEST_ARTICLES_TO_READ, ReaderTrainer
from summarizers.training.judge.reader_words import Words, choose_words
from summarizers.training.judge.regression import answers, fit_weights
from summarizers.training.judge.second_step import Network, Rows, fit_network
from summarizers.training.judge.shortenings import FEWEST_SHORTENINGS, fine_tuned_shortening, new_shortening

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


def train_judge(job: Job, graded: Sequence[GradedArticle], warm_start: bool = False) -> None:
    """With `warm_start`, training goes on from the judge that serves the folder now.

    That judge also lends its network for shortenings, unless the job has treebanks to make a new one from.
    """
    count = sum(not shortening.written_for for one in graded for shortening in one.shortened)
    if job.treebanks and count < FEWEST_SHORTENINGS:
        raise CorpusError(f"--treebank needs {FEWEST_SHORTENINGS:,} graded shortenings: the files have {count:,}")
    serving = None if job.treebanks else judge_for(Model(job.out))
    earlier = serving if warm_start else None
    prepared = prepare_graded(graded, job.languages)
    if not prepared or (not earlier and len(graded) < FEWEST_ARTICLES):
        raise CorpusError(
            f"a new judge needs {FEWEST_ARTICLES} graded articles with prose, and one for --warm-start:"
            f" the files have {len({one.number for one in prepared})}"
        )
    originals = [one for one in prepared if one.kind is Kind.OPENING]
    rarities = count_rarities(originals, earlier.rarities if earlier else None)
    examples = make_examples(prepared, rarities)
    if (examples.grades == NO_GRADE).all():
        raise CorpusError("no grade falls on one of an article's opening sentences")
    scale = earlier.scale if earlier else _scale_of(examples)
    folds = np.random.default_rng(job.seed).permutation(len(graded)) % _FOLDS
    article_folds = folds[[one.number for one in prepared]]
    sentence_folds = article_folds.repeat(examples.counts)
    calibrates = _choose_for_calibration(prepared)
    reader_start = earlier.reader if earlier else _words_for_reader(examples, originals, job.word_encoder)

    shortening = fine_tuned_shortening(job, prepared, serving.shortening) if serving else new_shortening(job, prepared)
    # Phrase weights learn a sentence by heart if they meet it again and again. So late starts serve the reader alone.
    is_late_start = (examples.kinds == Kind.LATE_START).repeat(examples.counts)
    weighed = examples._replace(grades=np.where(is_late_start, NO_GRADE, examples.grades))
    first, inputs = _fit_first_step(weighed, scale, sentence_folds, earlier)
    network, held_out = _fit_second_step(weighed, inputs, sentence_folds, job.seed, earlier)
    reader = None
    if reader_start:
        trainer = ReaderTrainer(examples, scale(examples.features), reader_start, job.seed)
        reader, readers_held_out = _fit_reader(trainer, examples, article_folds, calibrates)
        held_out = (held_out + readers_held_out) / 2
    judge = Judge(
        rarities=rarities,
        scale=scale,
        phrases=np.rint(first.phrases / PHRASE_STEP).clip(-127, 127).astype(np.int8),
        first=first.features,
        hidden=network.hidden,
        last=network.last,
        flaws=network.flaws,
        calibration=_calibrate(examples, held_out, calibrates, earlier),
        reader=reader,
        shortening=shortening,
    )
    save_part(job.out, PART, judge.to_part())


def _choose_for_calibration(prepared: Sequence[Prepared]) -> Bools:
    """The openings of the articles that are marked for it, or else those of all.

    A mild grader teaches well which sentence is better, but makes the judge too sure that it passes.
    """
    is_opening = np.array([one.kind is Kind.OPENING for one in prepared])
    is_marked = np.array([one.graded.calibrates for one in prepared])
    return is_opening & is_marked if is_marked.any() else is_opening


def _scale_of(examples: Examples) -> Scale:
    names = list(examples.features)
    values = logarithms(examples.features, names)
    return Scale(names, values.mean(axis=0), values.std(axis=0).clip(0.02))


def _fit_first_step(examples: Examples, scale: Scale, folds: Ints, earlier: Judge | None) -> tuple[_FirstStep, Floats]:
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
    examples: Examples, inputs: Floats, folds: Ints, seed: int, earlier: Judge | None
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


def _words_for_reader(examples: Examples, originals: Sequence[Prepared], encoder: str | None) -> Words | None:
    """None if the grades are too few for a reader."""
    if len(originals) < FEWEST_ARTICLES_TO_READ:
        if encoder:
            raise CorpusError(
                f"--word-encoder needs {FEWEST_ARTICLES_TO_READ:,} graded articles: the files have {len(originals):,}"
            )
        return None
    texts = (sentence.text for one in originals for sentence in one.excerpt.sentences)
    return choose_words(examples, texts, encoder)


def _fit_reader(trainer: ReaderTrainer, examples: Examples, folds: Ints, calibrates: Bools) -> tuple[Reader, Floats]:
    """The reader from all grades, and log odds from readers that had not seen the articles.

    Each fold takes minutes. So once enough articles have been held out for the calibration, the others' stay NaN.
    """
    held_out = np.full((len(examples.grades), 2), np.nan)
    for fold in np.unique(folds):
        if calibrates[folds < fold].sum() >= _ENOUGH_HELD_OUT:
            break
        own = folds == fold
        held_out[own.repeat(examples.counts)] = trainer.log_odds(trainer.fit(~own), np.flatnonzero(own))
    return trainer.fit(np.ones(len(folds), bool)), held_out


def _calibrate(examples: Examples, held_out: Floats, calibrates: Bools, earlier: Judge | None) -> Layer:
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

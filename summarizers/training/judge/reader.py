"""Trains the judge's reader."""

from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from summarizers import ragged
from summarizers.captions.judge.judge import flaw_columns
from summarizers.captions.judge.reader import Reader, Reading, look_up
from summarizers.scoring import Bools, Floats, Ints
from summarizers.training.job import track
from summarizers.training.judge.examples import NO_GRADE, Examples
from summarizers.training.judge.excerpts import Kind
from summarizers.training.judge.reader_network import LearnedVectors, TrainableReader
from summarizers.training.judge.reader_words import Words
from summarizers.training.judge.regression import answers

FEWEST_ARTICLES_TO_READ = 2_000
"""With fewer graded articles, a new judge is better off without a reader."""

_ARTICLES_AT_ONCE = 32
_EPOCHS = 5
_SHARE_OF_VARIANTS = 0.3
"""Of the excerpts that only show an opening in another way, each epoch draws this share."""
_LEARNING_RATE, _FINE_TUNING_RATE = 5e-3, 1e-3
_FULL_RATE_ARTICLES = 100
_WEIGHT_DECAY = 0.15


class _Batch(NamedTuple):
    reading: Reading
    sentences: Ints
    """Their numbers among all examples."""


class ReaderTrainer:
    """`start` is an earlier reader to fine-tune, or the words of a new one. `features` are scaled."""

    def __init__(self, examples: Examples, features: Floats, start: Reader | Words, seed: int) -> None:
        self._examples, self._features, self._start, self._seed = examples, features, start, seed
        self._clue_names = list(start.clue_names if isinstance(start, Reader) else examples.clues)
        self._clues = np.stack([examples.clues[name] for name in self._clue_names], axis=1)
        self._rows = look_up(examples.keys, start.keys).astype(np.int32)
        self._first_sentences = ragged.starts(examples.counts)
        self._first_tokens = ragged.starts(examples.token_counts)

    def fit(self, is_used: Bools) -> Reader:
        """Learns from the articles that are marked."""
        torch.manual_seed(self._seed)
        start, batches = self._start, self._plan(is_used)
        if isinstance(start, Reader):
            network = TrainableReader.going_on_from(start.weights)
            # Adam's steps are as large for one article as for thousands, so a few have to be held back.
            rate = _FINE_TUNING_RATE * min(1, is_used.sum() / _FULL_RATE_ARTICLES)
        else:
            vectors = LearnedVectors(start.meanings, start.is_common)
            network, rate = TrainableReader(vectors, len(self._clue_names), self._features.shape[1]), _LEARNING_RATE
        learned = [weight for weight in network.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(learned, weight_decay=_WEIGHT_DECAY, fused=True)
        for step, articles in enumerate(track(batches, "Training the reader")):
            done = (step + 0.5) / len(batches)
            optimizer.param_groups[0]["lr"] = rate * min(10 * done, 1 - done)  # Up for a tenth, then down to zero.
            optimizer.zero_grad()
            self._loss(network, self._batch(articles)).backward()
            optimizer.step()
            network.flaws.data.clamp_(max=0)  # Picking relies on a flaw never raising a score.
        return Reader(start.keys, self._clue_names, network.to_weights(len(start.keys) + 1))

    def log_odds(self, reader: Reader, articles: Ints) -> Floats:
        """A row for each sentence of these articles, with its flaws counted."""
        batches = map(self._batch, _in_batches(articles))
        return np.vstack([reader.log_odds(one.reading) + self._flaws(one) @ reader.weights.flaws for one in batches])

    def _plan(self, is_used: Bools) -> list[Ints]:
        random, batches = np.random.default_rng(self._seed), []
        has_own_grades = np.isin(self._examples.kinds, (Kind.OPENING, Kind.FURTHER_DOWN))
        for _ in range(_EPOCHS):
            is_drawn = has_own_grades | (random.random(len(is_used)) < _SHARE_OF_VARIANTS)
            batches += _in_batches(random.permutation(np.flatnonzero(is_used & is_drawn)))
        return batches

    def _batch(self, articles: Ints) -> _Batch:
        sentence_counts = self._examples.counts[articles]
        sentences = self._first_sentences[articles].repeat(sentence_counts) + ragged.positions(sentence_counts)
        token_counts = self._examples.token_counts[sentences]
        tokens = self._first_tokens[sentences].repeat(token_counts) + ragged.positions(token_counts)
        rows, clues, features = self._rows[:, tokens], self._clues[tokens], self._features[sentences]
        return _Batch(Reading(rows, clues, token_counts, features, sentence_counts), sentences)

    def _flaws(self, batch: _Batch) -> Floats:
        return flaw_columns(self._examples.flaws[batch.sentences])

    def _loss(self, network: TrainableReader, batch: _Batch) -> torch.Tensor:
        grades = self._examples.grades[batch.sentences]
        importance = self._examples.importance[batch.sentences] * (grades != NO_GRADE)
        flaws, targets, weights = (torch.tensor(a).float() for a in (self._flaws(batch), answers(grades), importance))
        log_odds = network(batch.reading) + flaws @ network.flaws
        return functional.binary_cross_entropy_with_logits(log_odds, targets, weights[:, None])


def _in_batches(articles: Ints) -> list[Ints]:
    return [articles[first : first + _ARTICLES_AT_ONCE] for first in range(0, len(articles), _ARTICLES_AT_ONCE)]

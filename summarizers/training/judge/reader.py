"""Trains the judge's reader."""

from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from summarizers import ragged
from summarizers.captions.judge.judge import flaw_columns
from summarizers.captions.judge.reader import Reader, Reading, look_up
from summarizers.scoring import Bools, Floats, Ints
from summarizers.training.job import track
from summarizers.training.judge.advice import Advice
from summarizers.training.judge.examples import NO_GRADE, ExcerptArrays
from summarizers.training.judge.excerpts import Kind
from summarizers.training.judge.reader_network import STATE_SIZE, LearnedVectors, TrainableReader
from summarizers.training.judge.reader_words import Words
from summarizers.training.judge.regression import answers

FEWEST_ARTICLES_TO_READ = 2_000
"""With fewer graded articles, a new judge is better off without a reader."""

_ARTICLES_AT_ONCE = 32
_EPOCHS = 5
_SHARE_DRAWN = {Kind.VARIANT: 0.3, Kind.LATE_START: 0.3, Kind.GLUED: 0.1}
"""Of the excerpts that only show an opening in another way, each epoch draws a share."""
_SHARE_OF_ADVICE = 0.6
"""Where a sentence has both a grade and the coach's chances, its target is a blend."""
_DROPOUT_WITH_ADVICE = 0.7
_LEARNING_RATE, _FINE_TUNING_RATE = 5e-3, 1e-3
_FULL_RATE_ARTICLES = 100
_WEIGHT_DECAY = 0.15
_NO_ADVICE = -1


class _Batch(NamedTuple):
    reading: Reading
    sentences: Ints
    """Their numbers among all examples."""


class ReaderTrainer:
    """`start` is an earlier reader to fine-tune, or the words of a new one. `features` are scaled."""

    def __init__(
        self, examples: ExcerptArrays, features: Floats, start: Reader | Words, seed: int, advice: Advice | None = None
    ) -> None:
        self._examples, self._features, self._start, self._seed = examples, features, start, seed
        self._clue_names = list(start.clue_names if isinstance(start, Reader) else examples.clues)
        self._clues = np.stack([examples.clues[name] for name in self._clue_names], axis=1)
        self._rows = look_up(examples.keys, start.keys).astype(np.int32)
        self._first_sentences = ragged.starts(examples.counts)
        self._first_tokens = ragged.starts(examples.token_counts)
        self._targets, self._has_target = answers(examples.grades), examples.grades != NO_GRADE
        self._advice_rows = np.full(len(examples.grades), _NO_ADVICE)
        self._coachs_states = self._take(advice) if advice else None

    def _take(self, advice: Advice) -> torch.Tensor:
        """Blends the advice into the targets, and gives its states on a scale of about 1."""
        share = np.where(self._has_target[advice.sentences], _SHARE_OF_ADVICE, 1)[:, None]
        self._targets[advice.sentences] = share * advice.chances + (1 - share) * self._targets[advice.sentences]
        self._has_target[advice.sentences] = True
        self._advice_rows[advice.sentences] = np.arange(len(advice.sentences))
        states = torch.tensor(advice.states).float()
        centred = states - states.mean(0)
        return centred / centred.std().clamp(min=1e-6)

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
        guess_states = None
        if self._coachs_states is not None:  # This layer serves only in training.
            guess_states = nn.Linear(STATE_SIZE, self._coachs_states.shape[1])
            learned += guess_states.parameters()
            network.dropout_factor = _DROPOUT_WITH_ADVICE
        optimizer = torch.optim.AdamW(learned, weight_decay=_WEIGHT_DECAY, fused=True)
        for step, articles in enumerate(track(batches, "Training the reader")):
            done = (step + 0.5) / len(batches)
            optimizer.param_groups[0]["lr"] = rate * min(10 * done, 1 - done)  # Up for a tenth, then down to zero.
            optimizer.zero_grad()
            self._loss(network, guess_states, self._batch(articles)).backward()
            optimizer.step()
            network.flaws.data.clamp_(max=0)  # Picking relies on a flaw never raising a score.
        return Reader(start.keys, self._clue_names, network.to_weights(len(start.keys) + 1))

    def log_odds(self, reader: Reader, excerpts: Ints) -> Floats:
        """A row for each sentence of these excerpts, with its flaws counted."""
        batches = map(self._batch, _in_batches(excerpts))
        return np.vstack([reader.log_odds(one.reading) + self._flaws(one) @ reader.weights.flaws for one in batches])

    def _plan(self, is_used: Bools) -> list[Ints]:
        random, batches = np.random.default_rng(self._seed), []
        shares = np.array([_SHARE_DRAWN.get(kind, 1) for kind in Kind])[self._examples.kinds]
        for _ in range(_EPOCHS):
            is_drawn = random.random(len(is_used)) < shares
            batches += _in_batches(random.permutation(np.flatnonzero(is_used & is_drawn)))
        return batches

    def _batch(self, excerpts: Ints) -> _Batch:
        sentence_counts = self._examples.counts[excerpts]
        sentences = self._first_sentences[excerpts].repeat(sentence_counts) + ragged.positions(sentence_counts)
        token_counts = self._examples.token_counts[sentences]
        tokens = self._first_tokens[sentences].repeat(token_counts) + ragged.positions(token_counts)
        rows, clues, features = self._rows[:, tokens], self._clues[tokens], self._features[sentences]
        return _Batch(Reading(rows, clues, token_counts, features, sentence_counts), sentences)

    def _flaws(self, batch: _Batch) -> Floats:
        return flaw_columns(self._examples.flaws[batch.sentences])

    def _loss(self, network: TrainableReader, guess_states: nn.Linear | None, batch: _Batch) -> torch.Tensor:
        importance = self._examples.importance[batch.sentences] * self._has_target[batch.sentences]
        arrays = self._flaws(batch), self._targets[batch.sentences], importance[:, None]
        flaws, targets, weights = (torch.tensor(array).float() for array in arrays)
        log_odds, states = network(batch.reading)
        loss = functional.binary_cross_entropy_with_logits(log_odds + flaws @ network.flaws, targets, weights)
        if guess_states is None or self._coachs_states is None:
            return loss
        rows = torch.tensor(self._advice_rows[batch.sentences])
        errors = guess_states(states[rows != _NO_ADVICE]) - self._coachs_states[rows[rows != _NO_ADVICE]]
        of_states: torch.Tensor = errors.square().mean(1).sum() / len(rows)
        return loss + of_states


def _in_batches(excerpts: Ints) -> list[Ints]:
    return [excerpts[first : first + _ARTICLES_AT_ONCE] for first in range(0, len(excerpts), _ARTICLES_AT_ONCE)]

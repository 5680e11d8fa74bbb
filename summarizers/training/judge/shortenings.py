"""Trains the network that parses sentences, drafts their shortenings and grades those."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from summarizers.captions.shortening.network import Names, ShorteningNetwork, number_names
from summarizers.training.examples import Example, Examples
from summarizers.training.job import Job, say
from summarizers.training.judge.excerpts import Kind, Prepared
from summarizers.training.judge.parsing_examples import choose_names, clue_meanings, parsing_examples
from summarizers.training.judge.shortening_examples import graded_examples, written_examples
from summarizers.training.judge.shortening_network import Sizes, TrainableNetwork
from summarizers.training.loop import Loss, Schedule, fit

FEWEST_SHORTENINGS = 10_000
"""With fewer graded shortenings, a new network would be worse than the bundled one."""
FEWEST_WRITTEN = 5_000
"""With fewer written ones, a new network does not learn to draft, and rules propose all its ways."""

_PARSING = Schedule(epochs=2, batch_size=64, learning_rate=6e-3, decay=True, weight_decay=0.02)
_SHORTENING = Schedule(epochs=3, batch_size=48, learning_rate=3e-3, decay=True, weight_decay=0.1, patience=5)
_FINE_TUNING = replace(_SHORTENING, epochs=5, batch_size=8, learning_rate=1e-3, weight_decay=0.0)
_REMINDERS, _WEIGHT_OF_REMINDERS = 16, 0.15
"""Each batch of shortenings comes with this many parsed sentences, so that the network keeps its grammar."""
_OVERCONFIDENCE = 1.25
"""A new network's log odds are divided by this, which fits the grades of held-out articles best."""


def new_shortening(job: Job, prepared: Sequence[Prepared]) -> ShorteningNetwork:
    """It learns from the job's treebanks first, and then from the shortenings."""
    names = choose_names(job)
    graded, written = _graded(prepared, names), _written(prepared, names)
    if len(written) < FEWEST_WRITTEN:
        say(f"Drafting needs {FEWEST_WRITTEN:,} written shortenings, and the files have {len(written):,}: using rules.")
        written = []
    meanings = clue_meanings(names, job.word_encoder) if job.word_encoder else None
    torch.manual_seed(job.seed)
    network = TrainableNetwork(names, Sizes(), meanings)
    with job.workspace("judge", names._asdict(), [one.graded.shortened for one in prepared]) as folder:
        parsed = Examples(folder / "parsed", parsing_examples(job, names))
        fit(network, network.parsing_loss, parsed, _PARSING, job, folder / "parsing.checkpoint")
        shortenings = Examples(folder / "shortenings", graded + written)
        fit(network, with_reminders(network, parsed), shortenings, _SHORTENING, job, folder / "shortenings.checkpoint")
    network.soften(_OVERCONFIDENCE)
    if not written:
        network.forget_drafting()
    return ShorteningNetwork(names, network.to_weights())


def fine_tuned_shortening(job: Job, prepared: Sequence[Prepared], earlier: ShorteningNetwork) -> ShorteningNetwork:
    shortenings = examples_for(earlier, prepared)
    if len(shortenings) < 2:  # One sentence is held out, and another is needed to learn from.
        return earlier
    torch.manual_seed(job.seed)
    network = TrainableNetwork.like(earlier)
    network.keep_parsing_as_it_is()
    with job.workspace("judge", [one.graded.shortened for one in prepared]) as folder:
        examples = Examples(folder / "shortenings", shortenings)
        fit(network, network.shortening_loss, examples, _FINE_TUNING, job, folder / "shortenings.checkpoint")
    return ShorteningNetwork(earlier.names, network.to_weights())


def examples_for(network: ShorteningNetwork, prepared: Sequence[Prepared]) -> list[Example]:
    """The graded shortenings, and the written ones too if it drafts."""
    return _graded(prepared, network.names) + (_written(prepared, network.names) if network.can_draft else [])


def with_reminders(network: TrainableNetwork, parsed: Examples) -> Loss:
    reminders = parsed.batches(np.arange(len(parsed)), _REMINDERS, np.random.default_rng(0))

    def loss(batch: Sequence[Example]) -> torch.Tensor:
        if not network.training:  # The held-out shortenings alone choose the best epoch.
            return network.shortening_loss(batch)
        sentences = list(parsed.read(reminders[int(torch.randint(len(reminders), []))]))
        return network.shortening_loss(batch) + _WEIGHT_OF_REMINDERS * network.parsing_loss(sentences)

    return loss


def _graded(prepared: Sequence[Prepared], names: Names) -> list[Example]:
    clue_numbers = number_names(names.clues)
    shown = (one for one in prepared if one.graded.shortened and one.kind in (Kind.OPENING, Kind.VARIANT))
    return [example for one in shown for example in graded_examples(one, clue_numbers)]


def _written(prepared: Sequence[Prepared], names: Names) -> list[Example]:
    clue_numbers = number_names(names.clues)
    shown = (one for one in prepared if one.graded.shortened and one.kind is Kind.OPENING)
    return [example for one in shown for example in written_examples(one, clue_numbers)]

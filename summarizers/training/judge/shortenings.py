"""Trains the network that parses sentences and grades their shortenings."""

from collections.abc import Sequence
from dataclasses import replace

import torch

from summarizers.captions.shortening.network import Names, ShorteningNetwork, number_names
from summarizers.training.examples import Example, Examples
from summarizers.training.job import Job
from summarizers.training.judge.excerpts import Kind, Prepared
from summarizers.training.judge.parsing_examples import choose_names, parsing_examples
from summarizers.training.judge.shortening_examples import graded_examples
from summarizers.training.judge.shortening_network import TrainableNetwork
from summarizers.training.loop import Schedule, fit

FEWEST_SHORTENINGS = 10_000
"""With fewer graded shortenings, a new network would be worse than the bundled one."""

_PARSING = Schedule(epochs=3, batch_size=64, learning_rate=8e-3, decay=True, weight_decay=0.02)
_GRADING = Schedule(epochs=2, batch_size=32, learning_rate=2.5e-3, decay=True, weight_decay=0.1, patience=5)
_FINE_TUNING = replace(_GRADING, epochs=5, batch_size=8, learning_rate=1e-3, weight_decay=0.0)
_REMINDERS, _WEIGHT_OF_REMINDERS = 16, 0.3
"""Each batch of grades comes with this many parsed sentences, so that the network keeps its grammar."""
_OVERCONFIDENCE = 1.15
"""A new network's log odds are divided by this, which fits the grades of held-out articles best."""


def new_shortening(job: Job, prepared: Sequence[Prepared]) -> ShorteningNetwork:
    """It learns from the job's treebanks first, and then from the grades."""
    names = choose_names(job)
    torch.manual_seed(job.seed)
    network = TrainableNetwork(names)
    with job.workspace("judge", names._asdict(), [one.graded.shortened for one in prepared]) as folder:
        parsed = Examples(folder / "parsed", parsing_examples(job, names))
        fit(network, network.parsing_loss, parsed, _PARSING, job, folder / "parsing.checkpoint")

        def loss(batch: Sequence[Example]) -> torch.Tensor:
            if not network.training:  # The held-out grades alone choose the best epoch.
                return network.grading_loss(batch)
            reminders = list(parsed.read(torch.randint(len(parsed), [_REMINDERS]).tolist()))
            return network.grading_loss(batch) + _WEIGHT_OF_REMINDERS * network.parsing_loss(reminders)

        graded = Examples(folder / "graded", _graded(prepared, names))
        fit(network, loss, graded, _GRADING, job, folder / "shortenings.checkpoint")
    network.soften(_OVERCONFIDENCE)
    return ShorteningNetwork(names, network.to_weights())


def fine_tuned_shortening(job: Job, prepared: Sequence[Prepared], earlier: ShorteningNetwork) -> ShorteningNetwork:
    graded = _graded(prepared, earlier.names)
    if len(graded) < 2:  # One sentence is held out, and another is needed to learn from.
        return earlier
    torch.manual_seed(job.seed)
    network = TrainableNetwork(earlier.names)
    network.start_from(earlier.weights)
    network.keep_parsing_as_it_is()
    with job.workspace("judge", [one.graded.shortened for one in prepared]) as folder:
        examples = Examples(folder / "graded", graded)
        fit(network, network.grading_loss, examples, _FINE_TUNING, job, folder / "shortenings.checkpoint")
    return ShorteningNetwork(earlier.names, network.to_weights())


def _graded(prepared: Sequence[Prepared], names: Names) -> list[Example]:
    clue_numbers = number_names(names.clues)
    shown = (one for one in prepared if one.graded.shortened and one.kind in (Kind.OPENING, Kind.VARIANT))
    return [example for one in shown for example in graded_examples(one, clue_numbers)]

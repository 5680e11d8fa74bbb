"""Trains the network that grades shortenings."""

from collections.abc import Sequence
from dataclasses import replace

import torch

from summarizers.captions.shortening.network import ShorteningNetwork
from summarizers.training.examples import Examples
from summarizers.training.job import Job
from summarizers.training.judge.examples import Prepared
from summarizers.training.judge.shortening_examples import Vocabulary, graded_examples, plain_examples
from summarizers.training.judge.shortening_network import TrainableNetwork
from summarizers.training.loop import Schedule, fit

FEWEST_SHORTENINGS = 10_000
"""With fewer graded shortenings, a new network would be worse than the bundled one."""

_GUESSING = Schedule(epochs=3, batch_size=64, learning_rate=8e-3, decay=True, weight_decay=0.02)
_GRADING = Schedule(epochs=2, batch_size=32, learning_rate=2.5e-3, decay=True, weight_decay=0.1, patience=5)
_FINE_TUNING = replace(_GRADING, epochs=5, batch_size=8, learning_rate=3e-4, weight_decay=0.0)
_OVERCONFIDENCE = 1.3
"""A new network's log odds are divided by this, which fits the grades of held-out articles best."""


def fit_shortening(job: Job, prepared: Sequence[Prepared], earlier: ShorteningNetwork | None) -> ShorteningNetwork:
    """Fine-tunes the earlier network. Without one, a new network first learns grammar from the articles' text."""
    with_shortenings = [one for one in prepared if one.graded.shortened]
    if earlier and not with_shortenings:
        return earlier
    documents = [one.document for one in prepared if not one.is_variant]
    vocabulary = Vocabulary(documents, earlier.clue_names) if earlier else Vocabulary(documents)
    graded = [example for one in with_shortenings for example in graded_examples(one, vocabulary)]
    if earlier and len(graded) < 2:  # One sentence is held out, and another is needed to learn from.
        return earlier

    torch.manual_seed(job.seed)
    network = TrainableNetwork(len(vocabulary.names), len(vocabulary.languages))
    grades = [one.graded.shortened for one in with_shortenings]
    with job.workspace("judge", vocabulary.names, grades, earlier is None) as folder:
        if earlier:
            network.start_from(earlier.weights)
        else:
            sentences = Examples(folder / "sentences", plain_examples(documents, vocabulary))
            fit(network, network.guessing_loss, sentences, _GUESSING, job, folder / "grammar.checkpoint")
        schedule = _FINE_TUNING if earlier else _GRADING
        examples = Examples(folder / "graded", graded)
        fit(network, network.grading_loss, examples, schedule, job, folder / "shortenings.checkpoint")
    if not earlier:
        network.soften(_OVERCONFIDENCE)
    return ShorteningNetwork(vocabulary.names, network.to_weights())

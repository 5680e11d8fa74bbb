"""Trains the quick judge's network for shortenings further, on the careful judge's grades."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
import torch

from summarizers.captions.careful.judge import careful_judge_for
from summarizers.captions.careful.kernels import PART as CAREFUL_JUDGE
from summarizers.captions.judge.judge import PART as QUICK_JUDGE
from summarizers.captions.judge.judge import home_of, judge_for
from summarizers.captions.shortening.network import ShorteningNetwork
from summarizers.devices.torch_device import TorchDevice
from summarizers.errors import ConfigurationError
from summarizers.inputs.grades import GradedArticle
from summarizers.model import Model, save_part
from summarizers.scoring import Ints
from summarizers.training.coaching.ways import Coach, documents_to_coach_on
from summarizers.training.examples import Example, Examples
from summarizers.training.job import Job
from summarizers.training.judge.excerpts import prepare_graded
from summarizers.training.judge.parsing_examples import clue_meanings, parsing_examples
from summarizers.training.judge.shortening_examples import is_written
from summarizers.training.judge.shortening_network import TrainableNetwork
from summarizers.training.judge.shortenings import examples_for, with_reminders
from summarizers.training.loop import Schedule, fit

SCHEDULE = Schedule(
    epochs=4, batch_size=48, learning_rate=2e-3, warm_up=0.03, decay=True, weight_decay=0.02, patience=4
)
DROPOUT = 0.1
"""Low, since the coach's grades are too many to learn by heart."""
_SHARE_OF_KNOWN = 0.5


class CoachingExamples(Examples):
    """The network has learned from the `known` examples before, so an epoch draws only some of those."""

    def __init__(self, path: Path, known: Sequence[Example], coached: Iterable[Example]) -> None:
        super().__init__(path, chain(known, coached))
        self._known = len(known)

    def epoch(self, indices: Ints, random: np.random.Generator) -> Ints:
        return indices[(indices >= self._known) | (random.random(len(indices)) < _SHARE_OF_KNOWN)]


def coach_shortenings(job: Job, graded: Sequence[GradedArticle]) -> None:
    """All layers learn. The graded files and the treebanks keep them from forgetting how to draft and to parse."""
    model = Model(job.out)
    quick = judge_for(model)
    earlier, names = quick.shortening, quick.shortening.names
    if missing := sorted(set(names.languages) - set(job.treebanks)):
        raise ConfigurationError(f"coaching would unlearn how to parse '{missing[0]}': give a --treebank for it")
    known = examples_for(earlier, prepare_graded(graded, job.languages))
    if earlier.can_draft and not any(map(is_written, known)):
        raise ConfigurationError("coaching would unlearn how to draft: the graded files need written shortenings")

    coach = Coach(quick, careful_judge_for(model), TorchDevice(job.device, model), job.seed)
    torch.manual_seed(job.seed)
    network = TrainableNetwork.like(earlier, clue_meanings(names, job.word_encoder) if job.word_encoder else None)
    network.dropout = network.hidden_words = DROPOUT
    judges = [home_of(part, model).checksum(part) for part in (QUICK_JUDGE, CAREFUL_JUDGE)]
    with job.workspace("coaching", judges, [one.shortened for one in graded]) as folder:
        parsed = Examples(folder / "parsed", parsing_examples(job, names))
        examples = CoachingExamples(folder / "shortenings", known, coach.examples(documents_to_coach_on(job)))
        fit(network, with_reminders(network, parsed), examples, SCHEDULE, job, folder / "coaching.checkpoint")
        coached = replace(quick, shortening=ShorteningNetwork(names, network.to_weights()))
        save_part(job.out, QUICK_JUDGE, coached.to_part())

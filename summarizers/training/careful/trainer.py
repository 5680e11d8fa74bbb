"""Trains the part `careful-judge`. The encoder reads each article once, and the network then learns from its states."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

from summarizers import ragged
from summarizers.captions.careful.encoder import Encoder
from summarizers.captions.careful.judge import VERSION
from summarizers.captions.careful.kernels import PART
from summarizers.captions.careful.network import CarefulNetwork
from summarizers.captions.careful.windows import Tokenizer
from summarizers.captions.judge.judge import PART as QUICK_JUDGE
from summarizers.captions.judge.judge import home_of, judge_for
from summarizers.errors import ConfigurationError
from summarizers.inputs.corpora import CorpusError
from summarizers.inputs.grades import GradedArticle
from summarizers.model import Model, Part, save_part
from summarizers.training.careful.examples import make_example
from summarizers.training.careful.loss import loss
from summarizers.training.examples import Example, Examples
from summarizers.training.job import Job, track
from summarizers.training.judge.examples import FEWEST_ARTICLES
from summarizers.training.judge.excerpts import UNSEEN_LANGUAGE, Kind, Prepared, prepare_graded
from summarizers.training.loop import Schedule, fit, start

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"
FROM_NOTHING = Schedule(epochs=4, learning_rate=2e-3, warm_up=0.08, decay=True, weight_decay=0.15, patience=4)
_FINE_TUNING = replace(FROM_NOTHING, epochs=3, batch_size=8, learning_rate=1e-4, weight_decay=0.0)
_ARTICLES_AT_ONCE = 32
_ARTICLES_FOR_THE_SCALE = 200


def train_careful_judge(job: Job, graded: Sequence[GradedArticle], warm_start: bool = False) -> None:
    """With `warm_start`, training goes on from the careful judge that serves the folder now."""
    model = Model(job.out)
    earlier = home_of(PART, model).part(PART) if warm_start else None
    prepared = list(filter(_is_worth_reading, prepare_graded(graded, job.languages)))
    if (count := len({one.number for one in prepared})) < (2 if earlier else FEWEST_ARTICLES):
        raise CorpusError(
            f"a new careful judge needs {FEWEST_ARTICLES} graded articles with prose, and two for --warm-start:"
            f" the files have {count}"
        )
    name = earlier.config["encoder"] if earlier else _lasting_name(job.careful_encoder or DEFAULT_ENCODER)
    tokenizer, device = Tokenizer(name), start(job)
    encoder = Encoder(name, device)
    if earlier and earlier.config["encoder_checksum"] != encoder.checksum:
        raise ConfigurationError(f"--warm-start cannot go on: '{name}' has other weights than the careful judge knows")

    built_on = [home_of(part, model).checksum(part) for part in ([QUICK_JUDGE, PART] if earlier else [QUICK_JUDGE])]
    with job.workspace(PART, encoder.checksum, built_on, graded) as folder:
        examples = Examples(folder / "examples", _examples(prepared, tokenizer, encoder, model))
        network = CarefulNetwork.of(earlier.arrays) if earlier else new_network(examples)
        schedule = _FINE_TUNING if earlier else FROM_NOTHING
        fit(network.to(device), partial(loss, network), examples, schedule, job, folder / f"{PART}.checkpoint")
        config = {"version": VERSION, "encoder": name, "encoder_checksum": encoder.checksum}
        save_part(job.out, PART, Part(config, network.to_arrays()))


def new_network(examples: Examples) -> CarefulNetwork:
    """A few of an encoder's numbers are far larger than the others, so the network brings all to one scale."""
    sample = examples.read(range(min(len(examples), _ARTICLES_FOR_THE_SCALE)))
    states = torch.from_numpy(np.concatenate([example["states"] for example in sample])).float()
    network = CarefulNetwork(states.shape[1])
    network.mean.copy_(states.mean(0))
    network.spread.copy_(states.std(0).clamp(min=1e-3))
    return network


def _is_worth_reading(one: Prepared) -> bool:
    """The encoder is not told the language, so to it that variant is the opening again."""
    return one.kind in (Kind.OPENING, Kind.VARIANT) and one.document.language != UNSEEN_LANGUAGE


def _lasting_name(encoder: str) -> str:
    """A folder must still be found when the service starts somewhere else."""
    folder = Path(encoder).expanduser()
    return str(folder.resolve()) if folder.is_dir() else encoder


def _examples(prepared: Sequence[Prepared], tokenizer: Tokenizer, encoder: Encoder, model: Model) -> Iterator[Example]:
    quick_judge = judge_for(model)
    for first in track(range(0, len(prepared), _ARTICLES_AT_ONCE), "Encoding articles"):
        batch = prepared[first : first + _ARTICLES_AT_ONCE]
        windows = [tokenizer.window(one.excerpt) for one in batch]
        states = encoder.states([torch.from_numpy(window.tokens) for window in windows]).cpu().numpy()
        places = ragged.slices(np.array([len(window.tokens) for window in windows]))
        for one, window, own in zip(batch, windows, places, strict=True):
            yield make_example(one, window, states[own], quick_judge)

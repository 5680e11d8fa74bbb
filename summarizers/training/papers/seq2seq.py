"""Trains the part `seq2seq` in any of the regimes of de Haas (2017), sections 5.4.1 to 5.4.3."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from summarizers.devices.torch_device import TorchDevice
from summarizers.methods import find_method
from summarizers.model import Model, save_part
from summarizers.rankers.papers.networks.seq2seq import Seq2Seq
from summarizers.rankers.papers.networks.shared import as_part, embed, with_weights, word_table
from summarizers.rankers.papers.representations import word_vectors
from summarizers.rankers.papers.representations.bags import Bags, mean
from summarizers.rankers.papers.representations.batches import device_bags, join
from summarizers.rankers.papers.seq2seq import PART
from summarizers.scoring import Resources
from summarizers.training.examples import Example, Examples
from summarizers.training.job import Job
from summarizers.training.loop import Schedule, fit, start
from summarizers.training.papers.labels import summary_labels, teacher_labels
from summarizers.training.regime import Regime

HIDDEN = 500
MOST_ARTICLES = 18_000
ARTICLES_TO_SEE = 20_000
MOST_SENTENCES = 100
"""Of a longer article only the start is learned from, which bounds a batch's memory."""
SCHEDULE = Schedule(epochs=5, batch_size=32, decay=True, least_gain=0.001, mixed_precision=True)


def train_seq2seq(job: Job, regime: Regime) -> None:
    model, device = Model(job.out), start(job)
    table = word_table(model, device)
    network = Seq2Seq(table.shape[1], HIDDEN).to(device)
    parts = [word_vectors.PART, *find_method(regime.teacher).parts]
    if regime.warm_start:
        with_weights(network, model.part(PART), device, torch.float32)
        parts.append(PART)
    phases = {"pre-training": 1.0} if regime.pretrain else {}
    phases["training"] = regime.teacher_share
    with job.workspace(PART, regime, list(map(model.checksum, parts))) as folder:
        examples = Examples(folder / "examples", _examples(job, regime, model))
        # One pass over a large corpus, as in the thesis, and a few over a small one.
        schedule = replace(SCHEDULE, epochs=max(1, min(SCHEDULE.epochs, round(ARTICLES_TO_SEE / len(examples)))))
        for phase, share in phases.items():
            loss = partial(_loss, network, table, share)
            fit(network, loss, examples, schedule, job, folder / f"{PART} {phase}.safetensors")
        config = {"hidden": HIDDEN, "regime": asdict(regime), "articles": len(examples), "seed": job.seed}
        save_part(job.out, PART, as_part(network, config), built_on=[word_vectors.PART])


def _examples(job: Job, regime: Regime, model: Model) -> Iterator[Example]:
    teacher, resources = find_method(regime.teacher), Resources(model, TorchDevice(job.device, model))
    for record, document in job.documents(MOST_ARTICLES):
        labels = {}
        if regime.teacher_share < 1:
            if (from_summaries := summary_labels(document, record.references)) is None:
                continue
            labels["summary"] = from_summaries[:MOST_SENTENCES]
        if regime.pretrain or regime.teacher_share > 0:
            labels["teacher"] = teacher_labels(document, teacher, resources)[:MOST_SENTENCES]
        bags = device_bags(mean, document, model)
        offsets = bags.offsets[: MOST_SENTENCES + 1]
        rows, weights = bags.rows[: offsets[-1]].astype(np.int32), bags.weights[: offsets[-1]]
        yield labels | {"rows": rows, "weights": weights, "offsets": offsets}


def _loss(network: Seq2Seq, table: Tensor, teacher_share: float, batch: Sequence[Example]) -> Tensor:
    """Cross-entropy of the labels. Each article gets the teacher's labels with the chance `teacher_share`."""
    batch = sorted(batch, key=lambda example: -len(example["offsets"]))
    taught = (torch.rand(len(batch)) < teacher_share).tolist()
    chosen = [example["teacher" if flag else "summary"] for example, flag in zip(batch, taught, strict=True)]
    labels = nn.utils.rnn.pad_sequence([torch.tensor(one).long() for one in chosen], batch_first=True).to(table.device)
    bags = join([Bags(example["rows"], example["weights"], example["offsets"], np.zeros(0)) for example in batch])
    sizes = list(map(len, chosen))
    arrays = (bags.rows, bags.weights, bags.offsets, sizes)
    sentences, present = embed(table, *(torch.tensor(array, device=table.device) for array in arrays))
    return nn.functional.cross_entropy(network(sentences, sizes, labels)[present].float(), labels[present])

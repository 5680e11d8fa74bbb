"""How far the careful judge's network is from the grades of a batch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from summarizers import ragged
from summarizers.captions.careful.network import CarefulNetwork
from summarizers.scoring import Numbers
from summarizers.training.examples import Example
from summarizers.training.judge.examples import NO_GRADE, importance_at
from summarizers.training.judge.regression import answers


def log_odds_of(network: CarefulNetwork, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
    """A row for each sentence, with its flaws counted, and one for each graded way."""

    def sent(array: Numbers) -> Tensor:
        return torch.from_numpy(array).to(network.mean.device)

    states, clues, counts, of_flaws = (sent(_joined(batch, name)) for name in ("states", "clues", "counts", "of_flaws"))
    findings = network.findings(states, clues, counts)
    text_counts = sent(np.array([len(example["counts"]) for example in batch]))
    of_sentences = network.sentence_log_odds(findings, counts, text_counts) + of_flaws.to(findings)
    if not len(_joined(batch, "gaps")):
        return of_sentences, of_sentences[:0]

    first_tokens = ragged.starts(np.array([len(example["states"]) for example in batch]))
    shift = first_tokens.repeat([len(example["gaps"]) for example in batch])[:, None]
    places = (sent(_joined(batch, name) + shift) for name in ("gaps", "sentences"))
    others = (sent(_joined(batch, name)) for name in ("kinds", "opens_way"))
    return of_sentences, network.way_log_odds(findings, *places, *others)


def loss(network: CarefulNetwork, batch: Sequence[Example]) -> Tensor:
    log_odds = torch.cat(log_odds_of(network, batch))
    of_sentences, of_ways = _joined(batch, "grades"), _joined(batch, "way_grades")
    places = ragged.positions(np.array([len(example["grades"]) for example in batch]))
    importance = np.append(importance_at(places) * (of_sentences != NO_GRADE), np.ones(len(of_ways)))
    targets, weights = (torch.tensor(a).to(log_odds) for a in (answers(np.append(of_sentences, of_ways)), importance))
    return functional.binary_cross_entropy_with_logits(log_odds, targets, weights[:, None])


def _joined(batch: Sequence[Example], name: str) -> Numbers:
    return np.concatenate([example[name] for example in batch])

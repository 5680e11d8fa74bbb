"""Runs systems over a corpus, a batch at a time, and keeps their scores."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from summarizers.errors import InvalidArticleError
from summarizers.evaluation.protocols import Case
from summarizers.evaluation.rouge import rouge, tokens
from summarizers.evaluation.systems import System
from summarizers.inputs.corpora import CorpusError, Record
from summarizers.scoring import Floats

BATCH = 64
POSITION_BINS = 20


@dataclass(slots=True)
class Measured:
    """One system's ROUGE for each record, its CPU time, and how many picks fell in each twentieth of a text."""

    scores: list[Floats] = field(default_factory=list)
    seconds: float = 0.0
    positions: Floats = field(default_factory=lambda: np.zeros(POSITION_BINS))


@dataclass(slots=True)
class Measurements:
    systems: dict[str, Measured]
    records: int = 0
    preparing_seconds: float = 0.0
    without_reference: int = 0
    rejected: list[str] = field(default_factory=list)
    """Each record that cannot be read as an article, and why."""


def measure(
    records: Iterable[Record], protocol: Callable[[Record], Case], systems: Mapping[str, System]
) -> Measurements:
    """Every system sees the same records, so that their scores pair up."""
    result = Measurements({name: Measured() for name in systems})
    cases = _cases(records, protocol, result)
    while batch := list(islice(cases, BATCH)):
        result.records += len(batch)
        for name, system in systems.items():
            _run(system, batch, result.systems[name])
    if not result.records:
        raise CorpusError("no record can be measured: each needs a text, and `references`, a `summary` or an `intro`")
    return result


def _cases(records: Iterable[Record], protocol: Callable[[Record], Case], result: Measurements) -> Iterator[Case]:
    for record in records:
        if not record.references:
            result.without_reference += 1
            continue
        started = time.process_time()
        try:
            case = protocol(record)
        except InvalidArticleError as error:
            result.rejected.append(f"{record.id!r}: {error}")
            continue
        result.preparing_seconds += time.process_time() - started
        yield case


def _run(system: System, cases: Sequence[Case], measured: Measured) -> None:
    started = time.process_time()
    extracts = system(cases)
    measured.seconds += time.process_time() - started
    for case, extract in zip(cases, extracts, strict=True):
        measured.scores.append(rouge(tokens(extract.text, case.words), case.references))
        texts = [sentence.text for sentence in case.original.sentences]
        # A sentence is spread over the bins that it overlaps. Whole counts would favour some bins in short texts.
        edges = np.linspace(0, len(texts), POSITION_BINS + 1)
        for sentence in extract.sentences:
            measured.positions += np.diff((edges - texts.index(sentence)).clip(0, 1))

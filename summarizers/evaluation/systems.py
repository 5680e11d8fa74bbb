"""What can be measured: any method with any model, and two yardsticks that are no methods."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from summarizers.devices.lazy_device import LazyDevice
from summarizers.errors import ConfigurationError
from summarizers.evaluation.oracle import oracle_order
from summarizers.evaluation.protocols import Case
from summarizers.highlights import budget_for, fill
from summarizers.methods import find_method
from summarizers.model import Model
from summarizers.options import Options
from summarizers.pipeline import Summarizer, Task, summarize_tasks
from summarizers.text.words import length_in_words

ORACLE = "oracle"


class Extract(NamedTuple):
    """A summary that is not cut yet, and the sentences that it is made of."""

    text: str
    sentences: Sequence[str]


System = Callable[[Sequence[Case]], list[Extract]]


def opening(cases: Sequence[Case]) -> list[Extract]:
    """The article's first words as they stand: never shuffled, and with any dateline or furniture."""
    extracts = []
    for case in cases:
        sentences, length = [], 0
        for sentence in case.original.sentences:
            if length >= case.words:
                break
            sentences.append(sentence.text)
            length += length_in_words(sentence.text)
        extracts.append(Extract(case.original.visible, sentences))
    return extracts


def oracle(cases: Sequence[Case]) -> list[Extract]:
    """Reads the references, and fills the budget as a method must. Its best sentence is first, and so is not cut."""
    extracts = []
    for case in cases:
        order = oracle_order(case.shown, case.references, go_on=True)
        picked = fill(case.shown, order, budget_for(case.shown, case.words))
        extracts.append(_extract(case.shown.sentences[i].text for i in picked))
    return extracts


YARDSTICKS: Mapping[str, System] = {"opening": opening, ORACLE: oracle}


def find_systems(names: Iterable[str], folders: Mapping[str, Path], device: str) -> dict[str, System]:
    """With several model folders, a method that reads a model is measured with each, as `method @ label`."""
    devices = {label: LazyDevice(device, Model(folder)) for label, folder in folders.items()}
    systems: dict[str, System] = {}
    for name in names:
        if (yardstick := name.strip().lower()) in YARDSTICKS:
            systems[yardstick] = YARDSTICKS[yardstick]
            continue
        method = find_method(name)
        labels = list(folders)[: None if method.parts else 1]
        for label in labels:
            summarizer = Summarizer(name, model=folders[label], device=devices[label])
            systems[method.name + (f" @ {label}" if len(labels) > 1 else "")] = partial(_highlights, summarizer)
    return systems


def find_baseline(name: str, systems: Mapping[str, System]) -> str:
    """The system that a name stands for. Of a method with several models, that is the first."""
    if name in systems:
        return name
    wanted = name.lower() if name.lower() in YARDSTICKS else find_method(name).name
    for system in systems:
        if system.partition(" @ ")[0] == wanted:
            return system
    raise ConfigurationError(f"the baseline {name!r} is not measured: choose from {', '.join(systems)}")


def _highlights(summarizer: Summarizer, cases: Sequence[Case]) -> list[Extract]:
    tasks = [Task(case.id, case.shown, Options(method=summarizer.method, highlight_words=case.words)) for case in cases]
    summaries = summarize_tasks(tasks, summarizer.resources, as_picked=cases[0].as_picked)
    return [_extract(highlight.text for highlight in summary.highlights) for summary in summaries]


def _extract(sentences: Iterable[str]) -> Extract:
    texts = list(sentences)
    return Extract(" ".join(texts), texts)

"""Reads the records that a replay has planned."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing

import numpy as np

from stream.kafka.reader import Reader
from stream.records import Record
from stream.replay.plan import Ints
from stream.settings import ClusterSettings

_SEEK_GAP = 2000
"""Offsets between two wanted records beyond which seeking beats reading on."""


def read_planned(
    settings: ClusterSettings, group: str, planned: Mapping[int, Ints], on_progress: Callable[[], None] = lambda: None
) -> Iterator[Record]:
    """A planned record that compaction has removed meanwhile has a successor, and is not missed."""
    with closing(Reader(settings, settings.article_topic, group, {})) as reader:
        for partition, offsets in sorted(planned.items()):
            for run in _runs(offsets):
                reader.restart_at({partition: int(run[0])})
                for records in reader.until({partition: int(run[-1]) + 1}):
                    on_progress()
                    places = np.searchsorted(run, [record.offset for record in records]).clip(max=len(run) - 1)
                    yield from (record for record, at in zip(records, run[places], strict=True) if record.offset == at)


def _runs(offsets: Ints) -> list[Ints]:
    """Splits rising offsets at each gap that is faster to seek over than to read."""
    after_gaps = np.flatnonzero(np.diff(offsets) > _SEEK_GAP) + 1
    return np.split(offsets, after_gaps) if len(offsets) else []

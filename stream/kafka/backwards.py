"""Searches a topic from its end, so that finding a recent record costs little, however long the topic is."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from stream.kafka.reader import Offsets, Reader
from stream.records import Record
from stream.settings import ClusterSettings

_FIRST_STRETCH = 2000
_GROWTH = 4


def stretches_from_the_end(
    settings: ClusterSettings, topic: str, group: str, partitions: Iterable[int]
) -> Iterator[Iterator[Record]]:
    """Ever older and longer stretches of all the partitions. Within one, each partition's records are in order.

    It waits for the transactions that are open now, since finished ones can be hidden behind them.
    """
    with closing(Offsets(settings, topic, group, with_open_transactions=True)) as offsets:
        firsts = offsets.firsts(partitions)
        ends = offsets.ends(firsts)
    length = _FIRST_STRETCH
    with closing(Reader(settings, topic, group, {})) as reader:
        while spans := {p: range(max(end - length, firsts[p]), end) for p, end in ends.items() if end > firsts[p]}:
            yield reader.within(spans)
            ends, length = {partition: span.start for partition, span in spans.items()}, length * _GROWTH

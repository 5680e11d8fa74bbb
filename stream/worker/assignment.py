"""The partitions that a worker has at the moment, and how far each has come."""

from collections.abc import Callable, Collection, Mapping

import orjson
from confluent_kafka import OFFSET_BEGINNING

from stream.kafka.claim import Claim, Position

NOTE_FORMAT = 1


def read_note(position: Position) -> dict[str, object]:
    """What a worker has noted with an offset. Empty for an offset of release 1.0.0, or one that a tool has set."""
    try:
        note = orjson.loads(position.note)
    except orjson.JSONDecodeError:
        return {}
    return note if isinstance(note, dict) and note.get("format") == NOTE_FORMAT else {}


class Assignment:
    """Lasts from one rebalance to the next.

    Each offset is stored with the topic's id. So one that belongs to a deleted topic of the same name is never taken
    for progress in the new one, whichever worker reads it.
    """

    def __init__(self, partitions: list[int], claim: Claim, topic_id: str | None) -> None:
        self.partitions, self.claim, self.topic_id = partitions, claim, topic_id
        self.handed_on = {partition: self._start(partition) for partition in partitions}
        """For each partition, the offset after all that is in a batch already. At first, where reading starts."""

    def _start(self, partition: int) -> int:
        if (stored := self.claim.stored.get(partition)) is None:
            return OFFSET_BEGINNING
        noted_id = read_note(stored).get("topic_id")
        return OFFSET_BEGINNING if noted_id and self.topic_id and noted_id != self.topic_id else stored.offset

    def stored_note(self, partition: int) -> dict[str, object]:
        return read_note(self.claim.stored.get(partition, Position(0)))

    def hand_on(
        self,
        offsets: dict[int, int],
        revisited: Collection[int] = (),
        more_to_note: Callable[[int], Mapping[str, object]] = lambda _partition: {},
    ) -> dict[int, Position]:
        """Returns the positions of a batch that reaches up to `offsets`: those that have moved since the last one.

        A `revisited` partition has an old record in the batch, and so a new note for the same offset.
        """
        moved = {partition: at for partition, at in offsets.items() if at >= 0 and at != self.handed_on[partition]}
        self.handed_on |= moved
        note = {"format": NOTE_FORMAT, "topic_id": self.topic_id}
        return {
            partition: Position(self.handed_on[partition], orjson.dumps({**note, **more_to_note(partition)}).decode())
            for partition in {*moved, *revisited}
        }

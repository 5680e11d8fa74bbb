"""A replay's progress, kept in Kafka as the offsets of a group of its own: a pod needs no disk to resume."""

import hashlib
from collections.abc import Iterable
from functools import partial

import orjson

from stream.errors import ServiceError
from stream.kafka.claim import Claim, Position, store_offsets, stored_positions
from stream.kafka.reader import new_consumer
from stream.replay.settings import ReplaySettings

FORMAT = 1
_DEFINING = {"article_topic", "caption_topic", "highlight_topic", "dead_letter_topic", "fields"}
_DEFINING |= {"since", "until", "offsets", "dead_letters"}
_DEFINING_IF_SET = {"publishers", "only_changed", "override_topic"}
"""They came later than format 1. A replay without them still finds the checkpoint that an earlier release left."""


class Checkpoint:
    """Equal replays share one, whatever their pace and however they are split."""

    def __init__(self, settings: ReplaySettings, ids: Iterable[str] | None, fingerprint: str) -> None:
        defining = [settings.model_dump(mode="json", include=_DEFINING), ids is None or sorted(ids), fingerprint]
        if later := settings.model_dump(mode="json", include=_DEFINING_IF_SET, exclude_defaults=True):
            defining.append(later)
        digest = hashlib.sha256(orjson.dumps(defining, option=orjson.OPT_SORT_KEYS)).hexdigest()
        self.group = f"{settings.group}-replay-{digest[:12]}"
        self._consumer = new_consumer(settings, self.group)
        generation = self._consumer.consumer_group_metadata()
        self.claim = Claim(self.group, settings.article_topic, generation, partial(store_offsets, self._consumer))
        self.published_up_to: dict[int, int] = {}
        """For each partition, the offset before which the run that was cut short has published everything."""

    def transactional_id(self, partitions: Iterable[int]) -> str:
        """A run shuts out any earlier one that has the same partitions, and no other."""
        return f"{self.group}-{hashlib.sha256(orjson.dumps(sorted(partitions))).hexdigest()[:12]}"

    def unfinished(self, partitions: Iterable[int], restart: bool = False) -> dict[int, range]:
        """For each partition what is left to look at, up to its fixed end; nothing if no equal replay was cut short."""
        stored = self.claim.stored = stored_positions(self._consumer, self.group, self.claim.topic, partitions)
        left = {partition: self._left(position) for partition, position in stored.items() if not restart}
        if not any(left.values()):
            return {}
        self.published_up_to = {partition: position.offset for partition, position in stored.items()}
        return left

    def _left(self, position: Position) -> range:
        try:
            note = orjson.loads(position.note)
        except orjson.JSONDecodeError:
            note = None
        match note:
            case {"format": int(version), "end": int(end)} if version == FORMAT:
                return range(note.get("unsettled", position.offset), end)
        raise ServiceError(f"group '{self.group}' holds no checkpoint of format {FORMAT}: use --restart")


def position(offset: int, end: int, unsettled: int) -> Position:
    """All before `offset` is published. From `unsettled` on, a newer revision may have arrived unseen meanwhile."""
    return Position(offset, orjson.dumps({"format": FORMAT, "end": end, "unsettled": unsettled}).decode())

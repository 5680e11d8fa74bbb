"""A replay's progress, kept in Kafka as the offsets of a group of its own: a pod needs no disk to resume."""

import hashlib
from collections.abc import Iterable, Mapping

import orjson
from confluent_kafka import TopicPartition

from stream.errors import ServiceError
from stream.kafka.reader import PATIENCE_S, ask, new_consumer
from stream.replay.settings import ReplaySettings

FORMAT = 1
_DEFINING = {"article_topic", "caption_topic", "highlight_topic", "dead_letter_topic", "fields"}
_DEFINING |= {"since", "until", "offsets", "dead_letters"}


class Checkpoint:
    """Equal replays share one, whatever their pace and however they are split."""

    def __init__(self, settings: ReplaySettings, ids: Iterable[str] | None, fingerprint: str) -> None:
        defining = [settings.model_dump(mode="json", include=_DEFINING), ids is None or sorted(ids), fingerprint]
        digest = hashlib.sha256(orjson.dumps(defining, option=orjson.OPT_SORT_KEYS)).hexdigest()
        self.group = f"{settings.group}-replay-{digest[:12]}"
        self._topic = settings.article_topic
        self._consumer = new_consumer(settings, self.group)

    def unfinished(self, partitions: Iterable[int]) -> dict[int, range]:
        """For each partition what is left up to its fixed end; nothing, if no equal replay was cut short."""
        questions = [TopicPartition(self._topic, partition) for partition in partitions]
        saved = ask(
            f"read the checkpoint in group '{self.group}'",
            lambda: self._consumer.committed(questions, timeout=PATIENCE_S) if questions else [],
        )
        left = {entry.partition: range(entry.offset, self._end(entry.metadata)) for entry in saved if entry.offset >= 0}
        return left if any(left.values()) else {}

    def _end(self, metadata: str | None) -> int:
        try:
            note = orjson.loads(metadata or "")
        except orjson.JSONDecodeError:
            note = None
        match note:
            case {"format": int(version), "end": int(end)} if version == FORMAT:
                return int(end)
        raise ServiceError(f"group '{self.group}' holds no checkpoint of format {FORMAT}: use --restart")

    def save(self, left: Mapping[int, range]) -> None:
        entries = [
            TopicPartition(
                self._topic, partition, span.start, orjson.dumps({"format": FORMAT, "end": span.stop}).decode()
            )
            for partition, span in left.items()
        ]
        if entries:
            doing = f"save the checkpoint in group '{self.group}'"
            ask(doing, lambda: self._consumer.commit(offsets=entries, asynchronous=False))

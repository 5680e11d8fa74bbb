"""How far a group has come in the article topic, and who may move that on."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from confluent_kafka import TopicPartition

from stream.kafka.asking import ask, raise_for_any
from stream.kafka.cluster import ANSWER_S


class Position(NamedTuple):
    """What a group stores for one partition: the next offset to read, and a note in the offset's metadata."""

    offset: int
    note: str = ""


Positions = Mapping[int, Position]


class ClaimLostError(Exception):
    """Someone else has the partitions now, or may have. Nothing more is committed under this claim."""


@dataclass(eq=False)
class Claim:
    """The right to move a group's positions. A worker's comes with its partitions, a replay's with its checkpoint."""

    group: str
    topic: str
    generation: Any
    """The consumer's group metadata from when the claim began. The broker refuses a transaction if it is outdated."""
    store: Callable[[list[TopicPartition]], None]
    """Commits offsets outside a transaction. Raises KafkaException."""
    stored: dict[int, Position] = field(default_factory=dict)
    """What the group holds, as far as this process knows."""
    lost: bool = False

    def offsets(self, positions: Positions) -> list[TopicPartition]:
        """The positions in the client's own terms."""
        return [TopicPartition(self.topic, partition, *position) for partition, position in positions.items()]


def stored_positions(consumer: Any, group: str, topic: str, partitions: Iterable[int]) -> dict[int, Position]:
    """Leaves out the partitions that have none. It waits for the end of any transaction that is moving them."""
    questions = [TopicPartition(topic, partition) for partition in partitions]
    answers = ask(
        f"read the offsets of group '{group}'",
        lambda: consumer.committed(questions, timeout=ANSWER_S) if questions else [],
    )
    return {a.partition: Position(a.offset, a.metadata or "") for a in answers if a.offset >= 0}


def store_offsets(consumer: Any, offsets: list[TopicPartition]) -> None:
    """Raises KafkaException unless the broker has taken all of them."""
    raise_for_any(consumer.commit(offsets=offsets, asynchronous=False))

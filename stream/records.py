"""What passes between the Kafka clients and the processor. Plain tuples, cheap to send to another process."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

Headers = Sequence[tuple[str, bytes | None]]
Status = Literal["ok", "skipped", "tombstone", "dead_letter"]


class Source(TypedDict):
    """Where a record stands, as events and log lines give it."""

    topic: str
    partition: int
    offset: int


class Record(NamedTuple):
    """A record that was read from a topic. Without a value, it is a tombstone."""

    topic: str
    partition: int
    offset: int
    timestamp_ms: int
    key: bytes | None
    value: bytes | None
    headers: Headers = ()
    problem: str | None = None
    """Why its content could not be read. Its value is then empty."""

    @property
    def source(self) -> Source:
        return {"topic": self.topic, "partition": self.partition, "offset": self.offset}


class Output(NamedTuple):
    """A record to publish."""

    topic: str
    key: bytes | None
    value: bytes | None
    headers: Headers = ()

    def fits(self, limit: int) -> bool:
        """Whether a topic with this `max.message.bytes` takes it, with room for Kafka's framing."""
        headers = sum(len(name.encode()) + len(value or b"") + 10 for name, value in self.headers)
        return len(self.key or b"") + len(self.value or b"") + headers + 128 <= limit


class Outcome(NamedTuple):
    """What became of one record, and what is to be published for it."""

    status: Status
    outputs: Sequence[Output]
    article_id: str | int | None = None
    language: str | None = None
    reason: str | None = None


class Result(NamedTuple):
    """An outcome for each record of a batch, and the seconds that each stage took."""

    outcomes: Sequence[Outcome]
    seconds: dict[str, float]

"""What passes between the Kafka clients and the processor. Plain tuples, cheap to send to another process."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypedDict

Headers = Sequence[tuple[str, bytes | None]]
Status = Literal["ok", "skipped", "tombstone", "dead_letter"]
Verdict = Literal["passed", "review", "pinned", "suppressed", "skipped"]


class Source(TypedDict):
    """Where a record stands, as events and log lines give it."""

    topic: str
    partition: int
    offset: int


class Override(NamedTuple):
    """What editors have decided about one article, all decisions taken together."""

    offset: int
    """Of the newest decision, on the override topic."""
    pin: str | None = None
    pinned_body_sha256: str | None = None
    suppressed: bool = False
    bans: tuple[str, ...] = ()

    @property
    def in_events(self) -> dict[str, int]:
        """As events and log lines give it: without the editors' words."""
        pinned = self.pin is not None
        return {"offset": self.offset, "pinned": pinned, "suppressed": self.suppressed, "bans": len(self.bans)}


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
    override: Override | None = None
    """The decisions that were in force for its article when it was handed on."""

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


class CaptionFacts(NamedTuple):
    """Why an article has its caption, without a word of either. For the log and the metrics."""

    event_id: str
    publisher: str | None
    profile: str | None
    method: str
    model: str
    fingerprint: str
    verdict: Verdict
    confidence: float | None
    flags: Sequence[str]
    """Those of the event's `reason`."""
    spans: Sequence[Mapping[str, int]]


class Outcome(NamedTuple):
    """What became of one record, and what is to be published for it."""

    status: Status
    outputs: Sequence[Output]
    article_id: str | int | None = None
    language: str | None = None
    reason: str | None = None
    caption: CaptionFacts | None = None


class Result(NamedTuple):
    """An outcome for each record of a batch, and the seconds that each stage took."""

    outcomes: Sequence[Outcome]
    seconds: dict[str, float]

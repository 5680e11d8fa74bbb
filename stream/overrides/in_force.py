"""The decisions that are in force, kept up to date from the override topic."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stream.kafka.reader import Offsets, Reader
from stream.kafka.topics import Topics
from stream.monitoring.logs import log
from stream.overrides.decision import PARTITION, Stored, read_decision
from stream.processing.articles import events_key
from stream.records import Override, Record
from stream.settings import CaptionSettings


class Standing(NamedTuple):
    """One article's decisions."""

    decisions: Sequence[Stored]
    """Oldest first. A `clear` can only be the first."""

    def after(self, new: Stored) -> "Standing":
        if new.decision.action == "clear":
            return Standing([new])
        replaces = new.decision.record_key(new.key)
        return Standing([*(old for old in self.decisions if old.decision.record_key(old.key) != replaces), new])

    @property
    def override(self) -> Override:
        by_action = {stored.decision.action: stored.decision for stored in self.decisions}
        pin = by_action.get("pin")
        return Override(
            offset=self.decisions[-1].offset,
            pin=pin.text if pin else None,
            pinned_body_sha256=pin.body_sha256 if pin else None,
            suppressed="suppress" in by_action,
            bans=tuple(stored.decision.text for stored in self.decisions if stored.decision.action == "ban"),
        )


class InForce:
    """Has read the whole topic once it is made. One thread at a time uses it.

    It keeps the copies of the articles only `with_articles`, since they are nearly all of the topic's size.
    """

    def __init__(self, settings: CaptionSettings, topic: str, topics: Topics, with_articles: bool = False) -> None:
        topics.require_compacted(topic)
        self._settings, self._with_articles = settings, with_articles
        self._offsets = Offsets(settings, topic, settings.group)
        self._reader = Reader(settings, topic, settings.group, self._offsets.firsts([PARTITION]))
        self.by_key: dict[bytes, Standing] = {}
        self.catch_up()
        log.info("decisions_read", topic=topic, articles=len(self.by_key))

    @property
    def position(self) -> int:
        """The offset after all decisions that were read."""
        return self._reader.positions[PARTITION]

    def catch_up(self) -> list[Stored]:
        """Reads all that the topic has by now, and returns what is new."""
        ends = self._offsets.ends([PARTITION])
        return [stored for records in self._reader.until(ends) for stored in self._add(records)]

    def poll(self) -> list[Stored]:
        """As `catch_up`, but it takes only what has arrived, and never waits."""
        return self._add(self._reader.poll(0))

    def applied_to(self, records: Iterable[Record]) -> list[Record]:
        """The records of the article topic, each with the decisions on its article."""
        return [self._with_override(record) for record in records] if self.by_key else list(records)

    def _with_override(self, record: Record) -> Record:
        standing = self.by_key.get(events_key(record, self._settings) or b"")
        return record._replace(override=standing.override) if standing else record

    def _add(self, records: Iterable[Record]) -> list[Stored]:
        added = []
        for stored in filter(None, map(read_decision, records)):
            if not self._with_articles:
                stored = stored._replace(decision=stored.decision.model_copy(update={"article": None}))
            self.by_key[stored.key] = self.by_key.get(stored.key, Standing([])).after(stored)
            added.append(stored)
        return added

    def close(self) -> None:
        self._reader.close()
        self._offsets.close()

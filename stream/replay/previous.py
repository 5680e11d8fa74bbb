"""The caption events that a replay would replace: what they say, and how they were made."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

import numpy as np
import orjson

from stream.errors import NotAllowedError
from stream.kafka.backwards import stretches_from_the_end
from stream.kafka.topics import Topics
from stream.monitoring.logs import log
from stream.processing.events import read_caption_event
from stream.processing.provenance import HEADER
from stream.records import Outcome, Record, Result
from stream.replay.plan import Plan, key_hash
from stream.replay.progress import progress
from stream.replay.settings import ReplaySettings

Event = Mapping[str, Any]
_NOT_FOUND = np.iinfo(np.int8).max
_NO_EVENT = 0
"""The hash of the wording of an article that is deleted, or never had an event."""


class Origin(NamedTuple):
    """How an event was made. Many events have the same."""

    header: bytes | None
    """None in the events of release 1.0.0."""
    publisher: str | None
    method: str | None
    model: str | None
    is_overruled: bool


def shown(event: Event | None) -> dict[str, Any] | None:
    """What a diff shows of a caption event."""
    if event is None:
        return None
    named = {name: _brief(caption) for name, caption in (event.get("captions") or {}).items()}
    facts = {name: event.get(name) for name in ("status", "reason", "method", "model")}
    return {"caption": _brief(event["caption"]), **({"captions": named} if named else {}), **facts}


def _brief(caption: Event | None) -> dict[str, Any] | None:
    return None if caption is None else {name: value for name, value in caption.items() if name != "spans"}


def _wording(event: Event | None) -> int:
    """A hash of the texts that readers see. A caption whose confidence alone differs has not changed."""
    if event is None:
        return _NO_EVENT
    captions = {"": event["caption"], **(event.get("captions") or {})}
    return hash(frozenset((name, caption and caption.get("text")) for name, caption in captions.items()))


def _origin(record: Record, event: Event) -> Origin:
    override = event.get("override") or {}
    is_overruled = any(override.get(name) for name in ("pinned", "suppressed", "bans"))
    header = dict(record.headers).get(HEADER)
    return Origin(header, event.get("publisher"), event.get("method"), event.get("model"), is_overruled)


class Previous:
    """Reads the caption topic from its end, until it has the last event of each planned article.

    It keeps a few numbers for each, and the texts only for `--diff`.
    """

    def __init__(self, settings: ReplaySettings, plan: Plan, topics: Topics) -> None:
        self._settings = settings
        self._keys = np.sort(np.concatenate([np.empty(0, np.int64), *plan.keys.values()]))
        self._stretches = np.full(len(self._keys), _NOT_FOUND, np.int8)
        """In which stretch each event was found, counted from the topic's end."""
        self._timestamps_ms = np.zeros(len(self._keys), np.int64)
        self._partitions = np.zeros(len(self._keys), np.int32)
        self._wordings = np.full(len(self._keys), _NO_EVENT, np.int64)
        self._origin_numbers = np.zeros(len(self._keys), np.int32)
        self._origins: dict[Origin | None, int] = {None: 0}
        self._shown: dict[int, bytes] = {}
        try:
            self._read(topics)
        except NotAllowedError as error:
            # Replay needed no right to read captions in release 1.0.0, and must go on working without.
            if settings.diff or settings.only_changed:
                raise
            log.warning("settings_not_compared", reason=str(error))

    def origins(self) -> Counter[Origin]:
        """How many of the events were made in each way."""
        counts = np.bincount(self._origin_numbers, minlength=len(self._origins))
        return +Counter({origin: int(counts[number]) for origin, number in self._origins.items() if origin})

    def shown_for(self, record: Record) -> dict[str, Any] | None:
        """Only with `--diff`."""
        old: dict[str, Any] | None = orjson.loads(self._shown.get(key_hash(record, self._settings), b"null"))
        return old

    def would_change(self, record: Record, outcome: Outcome) -> bool:
        """A dead letter leaves the caption as it is."""
        if outcome.status == "dead_letter":
            return False
        place = self._place_of(key_hash(record, self._settings))
        return place is None or bool(self._wordings[place] != _wording(caption_event_of(outcome)))

    def only_changes(self, records: Sequence[Record], result: Future[Result]) -> Future[Result]:
        """The same result, without the events of the articles whose caption stays. Dead letters are kept."""
        filtered: Future[Result] = Future()

        def finish(_done: object) -> None:
            try:
                pairs = zip(records, result.result().outcomes, strict=True)
                outcomes = [
                    one if self._is_to_publish(record, one) else one._replace(outputs=()) for record, one in pairs
                ]
                filtered.set_result(result.result()._replace(outcomes=outcomes))
            except BaseException as error:  # noqa: BLE001 - handed to whoever waits for the result.
                filtered.set_exception(error)

        result.add_done_callback(finish)
        return filtered

    def _is_to_publish(self, record: Record, outcome: Outcome) -> bool:
        return outcome.status == "dead_letter" or self.would_change(record, outcome)

    def _place_of(self, key: int) -> int | None:
        place = int(self._keys.searchsorted(key))
        return place if place < len(self._keys) and self._keys[place] == key else None

    def _read(self, topics: Topics) -> None:
        settings, topic, found = self._settings, self._settings.caption_topic, 0
        if not len(self._keys) or not topics.exists(topic):
            return
        with progress(settings, "compare", len(self._keys)) as report:
            stretches = stretches_from_the_end(settings, topic, settings.group, topics.partitions(topic))
            for stretch, records in enumerate(stretches):
                for record in records:
                    place = self._place_of(hash(record.key)) if record.key else None
                    if place is not None and self._is_newer(place, stretch, record):
                        found += int(self._stretches[place] == _NOT_FOUND)
                        self._keep(place, stretch, record)
                        report(found)
                if found == len(self._keys):
                    return

    def _is_newer(self, place: int, stretch: int, record: Record) -> bool:
        """A key stands on two partitions only if partitions were added."""
        if self._stretches[place] != _NOT_FOUND and self._partitions[place] != record.partition:
            return bool(record.timestamp_ms > self._timestamps_ms[place])
        return bool(stretch <= self._stretches[place])

    def _keep(self, place: int, stretch: int, record: Record) -> None:
        event = read_caption_event(record.value)
        self._stretches[place], self._partitions[place] = stretch, record.partition
        self._timestamps_ms[place], self._wordings[place] = record.timestamp_ms, _wording(event)
        origin = _origin(record, event) if event else None
        self._origin_numbers[place] = self._origins.setdefault(origin, len(self._origins))
        if self._settings.diff:
            # A copy, since orjson's own buffer is several times as large.
            self._shown[hash(record.key)] = bytes(memoryview(orjson.dumps(shown(event))))


def caption_event_of(outcome: Outcome) -> Event | None:
    """None for a tombstone."""
    return read_caption_event(outcome.outputs[0].value)

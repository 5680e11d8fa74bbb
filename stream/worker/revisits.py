"""Makes a new event follow an editor's decision: the article's record is read again, and joins the next batch.

The worker that has the article's partition does this, in order with that partition's other records. So an old revision
never overtakes a newer one, and "the decisions up to here have their events" is committed together with those events.
"""

from collections.abc import Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

from stream.kafka.reader import Offsets, Reader
from stream.kafka.topics import Topics
from stream.monitoring.logs import log, short
from stream.overrides.decision import Stored, Whereabouts
from stream.overrides.in_force import InForce
from stream.processing import articles
from stream.records import Record
from stream.settings import WorkerSettings
from stream.worker.assignment import Assignment
from summarizers.errors import InvalidArticleError
from summarizers.text.prepare import prepare

_MOST_AT_ONCE = 8


def _gives_events(record: Record, settings: WorkerSettings) -> bool:
    """A dead letter does not, so the revision before it is still the one that readers see.

    Preparing the text finds the limits that an article is past.
    """
    try:
        return record.value is None or bool(prepare(articles.decode(record, settings).article))
    except InvalidArticleError:
        return False


class _Found(NamedTuple):
    places: dict[bytes, Whereabouts]
    records: dict[bytes, Record | None]
    """For the first few keys. None where the topic no longer has the record."""


class _Finder:
    """Reads the newest records of articles that were decided about. It runs on a thread of its own."""

    def __init__(self, settings: WorkerSettings) -> None:
        self._settings = settings
        self._offsets = Offsets(settings, settings.article_topic, settings.group)
        self._reader = Reader(settings, settings.article_topic, settings.group, {})

    def find(self, places: Mapping[bytes, Whereabouts], handed_on: Mapping[int, int]) -> _Found:
        """Takes where the articles were last seen, and reads the first few at where they are now."""
        firsts = self._offsets.firsts({place.partition for place in places.values()})
        newest = self._newest(places, firsts, handed_on)
        records = {}
        for key, place in islice(newest.items(), _MOST_AT_ONCE):
            span = range(max(place.offset, firsts[place.partition]), place.offset + 1)
            found = list(self._reader.within({place.partition: span}))
            records[key] = next((one for one in found if articles.events_key(one, self._settings) == key), None)
        return _Found(newest, records)

    def _newest(
        self, places: Mapping[bytes, Whereabouts], firsts: Mapping[int, int], handed_on: Mapping[int, int]
    ) -> dict[bytes, Whereabouts]:
        """Looks for revisions among the few records that were handed on while the editor decided."""
        since = dict(handed_on)
        for place in places.values():
            since[place.partition] = min(since[place.partition], place.newest_up_to)
        offsets = {key: place.offset for key, place in places.items()}
        for record in self._reader.within({p: range(max(since[p], at), handed_on[p]) for p, at in firsts.items()}):
            key = articles.events_key(record, self._settings) or b""
            is_newer = key in places and record.partition == places[key].partition and record.offset > offsets[key]
            if is_newer and _gives_events(record, self._settings):
                offsets[key] = record.offset
        return {
            key: place.model_copy(update={"offset": offsets[key], "newest_up_to": handed_on[place.partition]})
            for key, place in places.items()
        }


class _Search(NamedTuple):
    due: Mapping[bytes, Stored]
    found: Future[_Found]


class Revisits:
    """Belongs to the member's thread, which it never keeps waiting for the article topic."""

    def __init__(self, settings: WorkerSettings, override_topic: str, topics: Topics) -> None:
        """Reads all decisions first, so that no article goes out without its own."""
        topics.ensure_compacted(override_topic)
        self._settings, self._in_force = settings, InForce(settings, override_topic, topics)
        self._topic_id = topics.identity(override_topic)
        self._finder, self._thread = _Finder(settings), ThreadPoolExecutor(1, "revisits")
        self._due: dict[bytes, Stored] = {}
        """By key and oldest first, the decisions on this worker's articles that no event has followed yet."""
        self._places: dict[bytes, Whereabouts] = {}
        """Where the last search has seen the articles, so that no stretch of the topic is searched twice."""
        self._search: _Search | None = None

    def start(self, assignment: Assignment) -> None:
        """Goes on from where the partitions' last owners had come."""
        done_up_to = {partition: self._done_up_to(assignment, partition) for partition in assignment.partitions}
        if max(done_up_to.values(), default=0) > self._in_force.position:
            self._in_force.catch_up()  # Else a new revision would go out without a decision that counts as done.
        self._due, self._places, self._search = {}, {}, None
        newest = sorted((one.decisions[-1] for one in self._in_force.by_key.values()), key=lambda one: one.offset)
        self._add((one for one in newest if one.offset >= done_up_to.get(one.decision.source.partition, 0)), assignment)

    def look(self, assignment: Assignment) -> bool:
        """Takes in new decisions, and starts to search for their articles. True if there is something to `take`."""
        self._add(self._in_force.poll(), assignment)
        if self._due and not self._search:
            places = {key: self._places.get(key, stored.decision.source) for key, stored in self._due.items()}
            found = self._thread.submit(self._finder.find, places, dict(assignment.handed_on))
            self._search = _Search(dict(self._due), found)
        return bool(self._search and self._search.found.done())

    def take(self) -> list[Record]:
        """The records to process again, if a search has ended. Raises the search's error."""
        if not self._search or not self._search.found.done():
            return []
        (due, search), self._search = self._search, None
        found, records = search.result(), []
        # A decision that is no longer due was followed by a newer one meanwhile, or by a new revision.
        self._places = {key: place for key, place in found.places.items() if self._due.get(key) is due[key]}
        for key, record in found.records.items():
            if not self._places.pop(key, None):
                continue
            stored = self._due.pop(key)
            if record is None:
                source = stored.decision.source.model_dump(exclude={"newest_up_to"})
                log.warning("decision_without_article", article_id=short(stored.decision.article_id), source=source)
            elif record.value is not None:
                # Latency then counts from the decision, and not from the day on which the article was published.
                records.append(record._replace(timestamp_ms=stored.timestamp_ms))
        return self._in_force.applied_to(records)

    def applied_to(self, records: Iterable[Record]) -> list[Record]:
        """For new records as they are handed on. Their events follow the decisions, so those are no longer due."""
        decided = self._in_force.applied_to(records)
        for record in decided if self._due else ():
            key = articles.events_key(record, self._settings) if record.override else None
            if key in self._due and _gives_events(record, self._settings):
                del self._due[key]
        return decided

    def note(self, partition: int) -> dict[str, object]:
        """What is stored with the partition's offset, once all that was handed on is committed."""
        due = (stored.offset for stored in self._due.values() if stored.decision.source.partition == partition)
        return {"override_topic_id": self._topic_id, "decided_up_to": next(due, self._in_force.position)}

    def _done_up_to(self, assignment: Assignment, partition: int) -> int:
        note = assignment.stored_note(partition)
        offset = note.get("decided_up_to")
        return offset if isinstance(offset, int) and note.get("override_topic_id") == self._topic_id else 0

    def _add(self, decisions: Iterable[Stored], assignment: Assignment) -> None:
        """A record that is yet to be read needs no second visit."""
        for stored in decisions:
            source = stored.decision.source
            self._due.pop(stored.key, None)
            self._places.pop(stored.key, None)
            is_ours = source.topic == self._settings.article_topic and source.partition in assignment.handed_on
            if is_ours and source.offset < assignment.handed_on[source.partition]:
                self._due[stored.key] = stored

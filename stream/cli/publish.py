"""Puts the articles of files on the article topic."""

from collections.abc import Callable, Iterable, Iterator, Mapping

import orjson

from stream.kafka.publisher import Publisher
from stream.kafka.topics import Topics
from stream.records import Output
from stream.settings import ClusterSettings
from summarizers.errors import InvalidArticleError
from summarizers.inputs.events import read_id
from summarizers.inputs.files import Entry

_WINDOW_RECORDS = 500
_WINDOW_BYTES = 1_000_000

OnRejected = Callable[[str, str], None]
"""Takes an entry's place and the reason."""


def to_outputs(
    entries: Iterable[Entry], topic: str, limit: int, paths: Mapping[str, str], on_rejected: OnRejected
) -> Iterator[Output]:
    """Whatever is JSON and fits is passed on as it is: judging an article is the worker's job."""
    for entry in entries:
        try:
            yield _to_output(entry, topic, limit, paths)
        except InvalidArticleError as error:
            on_rejected(entry.place, str(error))


def _to_output(entry: Entry, topic: str, limit: int, paths: Mapping[str, str]) -> Output:
    if entry.error:
        raise InvalidArticleError(entry.error)
    id_ = read_id(entry.event, paths)
    try:
        output = Output(topic, str(entry.place if id_ is None else id_).encode(), orjson.dumps(entry.event))
    except orjson.JSONEncodeError as error:
        raise InvalidArticleError("the event is nested too deeply") from error
    if not output.fits(limit):
        raise InvalidArticleError(f"the article is too large for topic '{topic}', which takes {limit} bytes")
    return output


def windows(outputs: Iterable[Output]) -> Iterator[list[Output]]:
    """Groups of bounded size, so that files of any length take little memory."""
    window: list[Output] = []
    size = 0
    for output in outputs:
        size += len(output.value or b"")
        if window and (len(window) == _WINDOW_RECORDS or size > _WINDOW_BYTES):
            yield window
            window, size = [], len(output.value or b"")
        window.append(output)
    if window:
        yield window


def publish(settings: ClusterSettings, entries: Iterable[Entry], on_rejected: OnRejected) -> int:
    """Returns how many records the broker confirmed."""
    topic, topics = settings.article_topic, Topics(settings)
    topics.ensure([topic])
    limits = topics.limits([topic])
    publisher = Publisher(settings, limits, timeout_s=max(settings.connect_timeout_s, 60))
    published = 0
    for window in windows(to_outputs(entries, topic, limits[topic], settings.fields, on_rejected)):
        publisher.wait(publisher.send(window))
        published += len(window)
    return published

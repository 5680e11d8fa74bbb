"""Records in, records out. Knows no Kafka client and imports no torch, so it can run in any process."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from numpy.typing import NDArray

from stream.errors import FATAL, ServiceError, describe
from stream.processing import articles, events
from stream.processing.overriding import options_with_bans, overruled
from stream.processing.provenance import as_header, provenance_by_profile
from stream.processing.registry.opening import open_registry
from stream.processing.tracing import with_trace_of
from stream.records import CaptionFacts, Outcome, Output, Record, Result, Status, Verdict
from stream.settings import ProcessingSettings
from summarizers import Article, Summary
from summarizers.devices.device import Device, Kernel
from summarizers.errors import InvalidArticleError
from summarizers.inputs.events import ArticleEvent
from summarizers.options import Options
from summarizers.pipeline import Profile

Limits = Mapping[str, int]
"""The largest record that each output topic takes."""

_CANARY = Article(
    "canary",
    "The town council voted on Monday to rebuild the old footbridge. Work on the bridge starts in the spring. "
    "Until then a small ferry will take people across the river.",
    "Footbridge to be rebuilt",
)


class _Job(NamedTuple):
    article: Article
    options: Options


class _TimedDevice:
    def __init__(self, device: Device) -> None:
        self._device, self.name, self.seconds = device, device.name, 0.0

    def run(self, kernel: Kernel, *arrays: NDArray[Any]) -> NDArray[Any]:
        started = time.perf_counter()
        try:
            return self._device.run(kernel, *arrays)
        finally:
            self.name = self._device.name  # With `auto`, it is chosen at the first kernel.
            self.seconds += time.perf_counter() - started


class Processor:
    def __init__(self, settings: ProcessingSettings, device: Device) -> None:
        self._settings, self._device = settings, _TimedDevice(device)
        open_registry(settings)  # A wrong one is then an error at the start.
        self.summarizer = settings.summarizer(self._device)
        provenances = provenance_by_profile(self.summarizer, settings)
        self._settings_headers = {profile: as_header(provenance) for profile, provenance in provenances.items()}

    def process(self, records: Sequence[Record], limits: Limits) -> Result:
        """Raises only when the machine or the model is at fault: a bad record's outcome is a dead letter."""
        started, self._device.seconds = time.perf_counter(), 0.0
        opened = [self._open(record, limits) for record in records]
        decoded = time.perf_counter()
        jobs = [
            self._job(item.article, record)
            for record, item in zip(records, opened, strict=True)
            if isinstance(item, ArticleEvent)
        ]
        summaries = iter(self._summarize(jobs))
        summarized = time.perf_counter()
        outcomes = [
            self._close(record, item, next(summaries), limits) if isinstance(item, ArticleEvent) else item
            for record, item in zip(records, opened, strict=True)
        ]
        seconds = {
            "decode": decoded - started,
            "text": summarized - decoded - self._device.seconds,
            "device": self._device.seconds,
            "encode": time.perf_counter() - summarized,
        }
        return Result(outcomes, seconds)

    def _open(self, record: Record, limits: Limits) -> ArticleEvent | Outcome:
        try:
            if record.value is not None:
                return articles.decode(record, self._settings)
            if not record.key:
                raise InvalidArticleError("the tombstone has no key")
            topics = (self._settings.caption_topic, self._settings.highlight_topic)
            outputs = [Output(topic, record.key, None, events.source_headers(record)) for topic in topics]
            traced = with_trace_of(record, _if_all_fit(outputs, limits), limits)
            return Outcome("tombstone", traced, articles.key_text(record))
        except InvalidArticleError as error:
            return self._reject(record, str(error), limits)

    def _job(self, article: Article, record: Record) -> _Job:
        options = self.summarizer.profile_for(article.publisher).options
        return _Job(article, options_with_bans(options, record.override))

    def _summarize(self, batch: Sequence[_Job]) -> list[Summary | str]:
        """For each article its summary, or why the model raised on it."""
        try:
            return list(
                self.summarizer.summarize([job.article for job in batch], options=[job.options for job in batch])
            )
        except FATAL:
            raise
        except Exception as error:  # noqa: BLE001 - one article must not stop the others, whatever it sets off.
            failure = describe(error)
        if len(batch) > 1:
            half = len(batch) // 2
            return self._summarize(batch[:half]) + self._summarize(batch[half:])
        try:
            self.summarizer.summarize([replace(_CANARY, publisher=batch[0].article.publisher)])
        except Exception as error:
            raise ServiceError(f"the model fails on an article that is known to be good: {describe(error)}") from error
        return [f"the model raised {failure}"]

    def _close(self, record: Record, event: ArticleEvent, summary: Summary | str, limits: Limits) -> Outcome:
        if isinstance(summary, str):
            return self._reject(record, summary, limits)
        if summary.status == "error":
            return self._reject(record, summary.reason or "error", limits)
        try:
            return self._encode(record, event, summary, limits)
        except InvalidArticleError as error:
            return self._reject(record, str(error), limits)

    def _encode(self, record: Record, event: ArticleEvent, summary: Summary, limits: Limits) -> Outcome:
        profile = self.summarizer.profile_for(summary.publisher)
        edited = overruled(summary, event.article, profile.options, record.override)
        shared = events.envelope(record, event, summary, profile.fingerprint)
        key, made_with = events.output_key(record, summary.id), [self._settings_headers[profile.name]]
        outputs = [
            Output(self._settings.caption_topic, key, events.caption_event(shared, edited), made_with),
            Output(self._settings.highlight_topic, key, events.highlight_event(shared, summary)),
        ]
        facts = _facts(shared["event_id"], edited, profile)
        status: Status = "ok" if summary.status == "ok" else "skipped"
        traced = with_trace_of(record, _if_all_fit(outputs, limits), limits)
        return Outcome(status, traced, summary.id, summary.language, summary.reason, facts)

    def _reject(self, record: Record, reason: str, limits: Limits) -> Outcome:
        topic = self._settings.dead_letter_topic
        letter = events.dead_letter(record, reason, topic, limits[topic])
        return Outcome("dead_letter", [letter], articles.article_id(record, self._settings), reason=reason)


def _if_all_fit(outputs: Sequence[Output], limits: Limits) -> Sequence[Output]:
    """Both outputs or neither, so that a caption and its highlights never part ways."""
    for output in outputs:
        if not output.fits(limit := limits[output.topic]):
            raise InvalidArticleError(f"the event is too large for '{output.topic}', which takes {limit} bytes")
    return outputs


def _facts(event_id: str, summary: Summary, profile: Profile) -> CaptionFacts:
    caption = summary.caption
    return CaptionFacts(
        event_id=event_id,
        publisher=summary.publisher,
        profile=profile.name,
        method=summary.method,
        model=summary.model,
        fingerprint=profile.fingerprint[:16],
        verdict=_verdict(summary),
        confidence=caption.confidence if caption else None,
        flags=summary.flags,
        spans=caption.to_dict()["spans"] if caption else (),
    )


def _verdict(summary: Summary) -> Verdict:
    if not summary.caption:
        return "suppressed" if summary.reason == "suppressed" else "skipped"
    if summary.caption.review:
        return "review"
    return "pinned" if "pinned" in summary.caption.flags else "passed"

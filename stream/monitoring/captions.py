"""What an operator sees of the captions themselves: figures by publisher, and on request a line for each article."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import get_args

import prometheus_client as prometheus

from stream.monitoring.logs import log, short
from stream.records import CaptionFacts, Record, Result, Verdict
from summarizers.inputs.profiles import publisher_key

MOST_OTHER_PUBLISHERS = 50
"""So many publishers without a profile get a label of their own."""
_LONGEST_LABEL = 64
_CONFIDENCE_BUCKETS = (0.25, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98)

Tally = Counter[tuple[str, Verdict]]
"""Caption events by their publisher's label and their verdict."""


class CaptionMetrics:
    def __init__(self, registry: prometheus.CollectorRegistry) -> None:
        self.verdicts = prometheus.Counter(
            "standfirst_captions", "Caption events published.", ["publisher", "verdict"], registry=registry
        )
        self.confidence = prometheus.Histogram(
            "standfirst_caption_confidence",
            "The confidence of the captions that no editor wrote.",
            ["publisher"],
            buckets=_CONFIDENCE_BUCKETS,
            registry=registry,
        )


class Publishers:
    """Counts captions by publisher. Anyone can send any name, and each label is a series for ever, so few get one."""

    def __init__(self, metrics: CaptionMetrics, with_profile: Collection[str]) -> None:
        self._metrics = metrics
        self._labels: set[str] = set()
        for label in {"none", "other", *with_profile}:
            self._add(label)
        self._most_labels = len(self._labels) + MOST_OTHER_PUBLISHERS

    def count(self, captions: Iterable[CaptionFacts]) -> Tally:
        tally: Tally = Counter()
        for caption in captions:
            label = self._label(caption.publisher)
            tally[label, caption.verdict] += 1
            if caption.confidence is not None and "pinned" not in caption.flags:
                self._metrics.confidence.labels(label).observe(caption.confidence)
        for labels, count in tally.items():
            self._metrics.verdicts.labels(*labels).inc(count)
        return tally

    def _label(self, publisher: str | None) -> str:
        label = publisher_key(publisher or "") or "none"
        if label not in self._labels and len(self._labels) < self._most_labels and len(label) <= _LONGEST_LABEL:
            self._add(label)
        return label if label in self._labels else "other"

    def _add(self, label: str) -> None:
        """A series that starts at 0 gives a share of 0, not a gap, until the first caption for review."""
        self._labels.add(label)
        for verdict in get_args(Verdict):
            self._metrics.verdicts.labels(label, verdict)


def by_publisher(tally: Tally) -> dict[str, dict[str, int]]:
    """For a log line: `{"courier": {"passed": 40, "review": 2}}`."""
    nested: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for (publisher, verdict), count in sorted(tally.items()):
        nested[publisher][verdict] = count
    return dict(nested)


def log_articles(records: Sequence[Record], result: Result) -> None:
    """Says what became of each record, in ids and figures. No line holds an article's or an editor's words."""
    for record, outcome in zip(records, result.outcomes, strict=True):
        if not outcome.outputs:  # `replay --only-changed` has left the article's last event as it is.
            continue
        caption = outcome.caption
        facts = caption._replace(publisher=caption.publisher and caption.publisher[:200])._asdict() if caption else {}
        log.debug(
            "article",
            article_id=short(outcome.article_id),
            source=record.source,
            status=outcome.status,
            language=outcome.language,
            override=record.override and record.override.in_events,
            **facts,
        )

"""What an operator sees: log lines for the start, each batch and the heartbeat, and the same figures as metrics."""

import platform
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.metadata import version
from typing import Any, get_args

import numpy as np
import prometheus_client as prometheus

from stream.monitoring.captions import CaptionMetrics, Publishers, Tally, by_publisher, log_articles
from stream.monitoring.logs import log, short
from stream.records import Record, Result, Status
from stream.settings import ProcessingSettings
from summarizers import Summarizer

_PACKAGES = ("standfirst", "faust-streaming", "confluent-kafka", "torch", "numpy")
_LATENCY_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800, 3600, 21600, 86400)
_LATENCY_SAMPLES = 50_000
_MAX_LANGUAGES = 64


def log_start(command: str, settings: ProcessingSettings, summarizer: Summarizer, delivery: str) -> None:
    log.info(
        "started",
        command=command,
        delivery=delivery,
        versions={"python": platform.python_version()} | {package: version(package) for package in _PACKAGES},
        method=summarizer.method,
        model=summarizer.model,
        fingerprint=summarizer.fingerprint[:16],
        device=summarizer.device,
        settings=settings.model_dump(mode="json", exclude={"sasl_password", "kafka_options", "ids"}, exclude_none=True),
    )


def log_rejections(records: Sequence[Record], result: Result) -> None:
    for record, outcome in zip(records, result.outcomes, strict=True):
        if outcome.status == "dead_letter":
            log.warning(
                "dead_letter", article_id=short(outcome.article_id), source=record.source, reason=outcome.reason
            )
        elif outcome.status == "skipped":
            log.info("skipped", article_id=short(outcome.article_id), source=record.source, reason=outcome.reason)


def by_status(statuses: Iterable[Status]) -> dict[str, int]:
    return dict.fromkeys(get_args(Status), 0) | Counter(statuses)


def _ms(seconds: float) -> float:
    return round(float(seconds) * 1000, 1)


class Metrics:
    def __init__(self) -> None:
        prometheus.disable_created_metrics()
        self.registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=self.registry)
        ours: dict[str, Any] = {"namespace": "standfirst", "registry": self.registry}
        self.build = prometheus.Info("build", "The release, method, model and device.", **ours)
        self.articles = prometheus.Counter("articles", "Records finished.", ["status", "language"], **ours)
        self.batches = prometheus.Counter("batches", "Batches finished.", **ours)
        self.stages = prometheus.Counter("stage_seconds", "Time spent in each stage.", ["stage"], **ours)
        self.latency = prometheus.Histogram(
            "latency_seconds", "From a record's timestamp to its confirmed outputs.", buckets=_LATENCY_BUCKETS, **ours
        )
        self.lag = prometheus.Gauge("committed_lag", "Offsets between the commit and the end.", ["partition"], **ours)
        self.gpu_memory = prometheus.Gauge("gpu_memory_bytes", "GPU memory held; 0 on a CPU.", **ours)
        self.exactly_once = prometheus.Gauge("exactly_once", "1 with transactions, 0 for at least once.", **ours)
        self.ready = prometheus.Gauge("ready", "1 while /readyz answers 200.", **ours)
        self.live = prometheus.Gauge("live", "1 while /healthz answers 200.", **ours)
        self.captions = CaptionMetrics(self.registry)
        # A series that starts at 0 lets an alert see the first dead letter.
        self.articles.labels("dead_letter", "none")


class Monitor:
    """`batch` is called from the batcher's thread, the rest from the main one."""

    def __init__(self, metrics: Metrics, summarizer: Summarizer, gpu_memory_bytes: Callable[[], int | None]) -> None:
        self._metrics, self._gpu_memory_bytes = metrics, gpu_memory_bytes
        self._lock = threading.Lock()
        self._counts: Counter[tuple[Status, str]] = Counter()
        self._latencies: deque[float] = deque(maxlen=_LATENCY_SAMPLES)
        self._publishers = Publishers(metrics.captions, summarizer.profiles)
        self._verdicts: Tally = Counter()
        self._languages: set[str] = set()
        self._lag: Mapping[int, int] = {}
        self._since = time.monotonic()
        self.total = 0
        facts = {"method": summarizer.method, "model": summarizer.model, "device": summarizer.device}
        metrics.build.info({"version": version("standfirst"), **facts})
        metrics.gpu_memory.set_function(lambda: gpu_memory_bytes() or 0)

    def _label(self, language: str | None) -> str:
        """Anyone can send any tag, and each label is a series for ever."""
        if language and len(self._languages) < _MAX_LANGUAGES:
            self._languages.add(language)
        return "none" if not language else language if language in self._languages else "other"

    def batch(self, records: Sequence[Record], result: Result) -> None:
        now = time.time()
        ages = [max(now - record.timestamp_ms / 1000, 0) for record in records if record.timestamp_ms > 0]
        counts = Counter((outcome.status, self._label(outcome.language)) for outcome in result.outcomes)
        verdicts = self._publishers.count(outcome.caption for outcome in result.outcomes if outcome.caption)
        with self._lock:
            self._counts += counts
            self._verdicts += verdicts
            self._latencies.extend(ages)
            self.total += len(records)
        self._metrics.batches.inc()
        for labels, count in counts.items():
            self._metrics.articles.labels(*labels).inc(count)
        for stage, seconds in result.seconds.items():
            self._metrics.stages.labels(stage).inc(max(seconds, 0))
        for age in ages:
            self._metrics.latency.observe(age)
        log_rejections(records, result)
        log_articles(records, result)
        log.info(
            "batch",
            records=len(records),
            status=by_status(outcome.status for outcome in result.outcomes),
            ms={stage: _ms(seconds) for stage, seconds in result.seconds.items()},
            age_ms=_ms(max(ages, default=0)),
        )

    def set_lag(self, lag: Mapping[int, int]) -> None:
        for partition in self._lag.keys() - lag.keys():
            self._metrics.lag.remove(partition)
        for partition, offsets in lag.items():
            self._metrics.lag.labels(partition).set(offsets)
        self._lag = lag

    def heartbeat(self) -> None:
        """The figures since the last heartbeat."""
        with self._lock:
            counts, self._counts = self._counts, Counter()
            verdicts, self._verdicts = self._verdicts, Counter()
            latencies, self._latencies = self._latencies, deque(maxlen=_LATENCY_SAMPLES)
        since, self._since = self._since, time.monotonic()
        p50, p99 = map(_ms, np.percentile(latencies, [50, 99])) if latencies else (None, None)
        log.info(
            "heartbeat",
            per_second=round(counts.total() / (self._since - since), 1),
            p50_ms=p50,
            p99_ms=p99,
            lag=self._lag,
            status=by_status(status for status, _ in counts.elements()),
            language=Counter(language for _, language in counts.elements() if language != "none"),
            captions=by_publisher(verdicts),
            total=self.total,
            gpu_memory_bytes=self._gpu_memory_bytes(),
        )

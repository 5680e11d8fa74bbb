"""Passes an article's tracing headers on to its events, so that a trace goes on behind the worker."""

from collections.abc import Mapping, Sequence

from stream.records import Output, Record

_NAMES = frozenset(
    {
        *("traceparent", "tracestate", "baggage"),  # W3C, and so OpenTelemetry
        *("b3", "uber-trace-id", "sentry-trace", "newrelic", "elasticapmtraceparent"),
        *("x-amzn-trace-id", "x-cloud-trace-context"),
    }
)
_PREFIXES = ("x-b3-", "uberctx-", "x-datadog-")


def _is_for_tracing(header: str) -> bool:
    name = header.lower()
    return name in _NAMES or name.startswith(_PREFIXES)


def with_trace_of(record: Record, outputs: Sequence[Output], limits: Mapping[str, int]) -> Sequence[Output]:
    """An output that would become too large for its topic goes without: a trace is not worth a caption."""
    trace = [(name, value) for name, value in record.headers if _is_for_tracing(name)]
    if not trace:
        return outputs
    traced = [output._replace(headers=[*trace, *output.headers]) for output in outputs]
    return [new if new.fits(limits[new.topic]) else old for new, old in zip(traced, outputs, strict=True)]

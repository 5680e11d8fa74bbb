"""Says in which settings a replay differs from the events that it replaces."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from stream.monitoring.logs import log
from stream.processing.provenance import HEADER, Provenance, provenance_by_profile, read_provenance
from stream.replay.previous import Origin, Previous
from stream.replay.settings import ReplaySettings
from summarizers import ConfigurationError, Summarizer
from summarizers.cli.settings import spelled

_UNKNOWN = "unknown"


class Difference(NamedTuple):
    """A value is None where the setting is not set."""

    setting: str
    profile: str | None
    """The one that the replay gives these articles."""
    old: object
    new: object
    articles: int


def warn_of_other_settings(previous: Previous, summarizer: Summarizer, settings: ReplaySettings) -> list[Difference]:
    """Logs each difference. Raises ConfigurationError if the replay would undo editors' decisions."""
    origins, ours = previous.origins(), provenance_by_profile(summarizer, settings)
    overruled = sum(count for origin, count in origins.items() if origin.is_overruled)
    if overruled and not settings.override_topic:
        raise ConfigurationError(
            f"editors have decided about {overruled} of these articles, and this replay would undo that:"
            f" set {spelled('override_topic')} as the workers have it"
        )
    counts: Counter[tuple[str, str | None, bytes, bytes]] = Counter()
    for origin, count in origins.items():
        profile = summarizer.profile_for(origin.publisher).name
        for setting, old, new in _unequal(origin, ours[profile]):
            counts[setting, profile, orjson.dumps(old), orjson.dumps(new)] += count
    differences = [
        Difference(setting, profile, orjson.loads(old), orjson.loads(new), count)
        for (setting, profile, old, new), count in counts.most_common()
    ]
    for difference in differences:
        log.warning("settings_differ", **difference._asdict())
    return differences


def _unequal(origin: Origin, ours: Provenance) -> Iterator[tuple[str, object, object]]:
    theirs = read_provenance([(HEADER, origin.header)])
    if theirs is None:  # Such an event names only its method and its model.
        ours = {"method": ours["method"], "model": str(ours["model"]).rpartition(" #")[0], "others": "known"}
        theirs = {"method": origin.method, "model": origin.model, "others": _UNKNOWN}
    for setting in sorted({*theirs, *ours}):
        if theirs.get(setting) != ours.get(setting):
            yield setting, theirs.get(setting), ours.get(setting)

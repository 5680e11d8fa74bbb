"""The header in which a caption event names the settings that made it, so that a replay can tell what it changes."""

import hashlib
from collections.abc import Collection, Mapping

import orjson

from stream.records import Headers
from stream.settings import ProcessingSettings
from summarizers.captions.judge.judge import home_of
from summarizers.methods import find_method
from summarizers.pipeline import RULES_REVISION, Profile, Summarizer
from summarizers.text.languages.catalogue import Languages

HEADER = "standfirst-settings"
VERSION = 1

Provenance = Mapping[str, object]
"""Each setting that shapes a result, by name. One that is not set is left out."""


def provenance_by_profile(summarizer: Summarizer, settings: ProcessingSettings) -> dict[str | None, Provenance]:
    """By the profile's name. Lists and files are given as a count and a hash, which keeps the header short."""
    own_languages = settings.languages and Languages(settings.languages).checksum
    shared = {
        "fields": _counted(settings.fields.items()),
        "languages": own_languages and f"#{own_languages[:8]}",
        "override_topic": settings.override_topic,
        "rules": RULES_REVISION,
    }
    profiles = [summarizer.profile_for(None), *summarizer.profiles.values()]
    return {
        profile.name: {name: value for name, value in (_of_profile(profile) | shared).items() if value}
        for profile in profiles
    }


def _of_profile(profile: Profile) -> dict[str, object]:
    options, model, method = profile.options, profile.resources.model, find_method(profile.options.method)
    of_judges = (home_of(judge, model).checksum(judge) for judge in options.judge_parts)
    weights = [*map(model.checksum, method.parts), *of_judges]
    return options.model_dump(mode="json") | {
        "method": method.name,
        "model": f"{model.name} #{_digest(weights)}",
        "judge": None if options.judge == "quick" else options.judge,  # As in events from before there were two.
        "patterns": _counted(options.patterns),
        "language": profile.language,
    }


def as_header(provenance: Provenance) -> tuple[str, bytes]:
    return HEADER, orjson.dumps({"version": VERSION, **provenance})


def read_provenance(headers: Headers) -> Provenance | None:
    """None for an event that has no such header, or one of another version."""
    try:
        values = orjson.loads(dict(headers).get(HEADER) or b"")
    except orjson.JSONDecodeError:
        return None
    return values if isinstance(values, dict) and values.pop("version", None) == VERSION else None


def _counted(items: Collection[object]) -> str | None:
    return f"{len(items)} #{_digest(items)}" if items else None


def _digest(items: Collection[object]) -> str:
    return hashlib.sha256(orjson.dumps(sorted(map(str, items)))).hexdigest()[:8]

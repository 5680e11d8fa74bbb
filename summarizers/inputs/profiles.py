"""Reads the profiles file, which says how each publisher's articles differ from the general settings.

[publishers.courier]
caption_chars = 160
patterns = ["^Subscribe to the Courier"]
"""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from summarizers.errors import ConfigurationError
from summarizers.inputs.files import read_patterns
from summarizers.model import BUNDLED
from summarizers.options import Options

KEYS = ("model", "language", *(name for name in Options.model_fields if name != "banned"))


class ProfileSettings(NamedTuple):
    """What applies to one publisher."""

    options: Options
    model: Path
    language: str | None = None
    """The tag for articles that have none."""


def publisher_key(publisher: str) -> str:
    """Names that differ only in letter case, or in the spaces around them, are one publisher."""
    return publisher.strip().casefold()


def read_profiles(path: Path, general: ProfileSettings) -> dict[str, ProfileSettings]:
    """Each publisher's settings by its name. What a profile leaves out is `general`. Raises ConfigurationError."""
    profiles: dict[str, ProfileSettings] = {}
    names_by_key: dict[str, str] = {}
    for name, table in _publisher_tables(path).items():
        try:
            if not publisher_key(name):
                raise ConfigurationError("the name is empty")
            if (first := names_by_key.setdefault(publisher_key(name), name)) != name:
                raise ConfigurationError(f"it is the same publisher as '{first}', since letter case does not count")
            profiles[name] = _profile(table, general, path.parent)
        except ConfigurationError as error:
            raise profile_error(path, name, error) from None
    return profiles


def profile_error(path: Path, name: str, error: ConfigurationError) -> ConfigurationError:
    """The same error, with the profile that caused it."""
    return ConfigurationError(f"the profile '{name}' in {path}: {error}")


def _publisher_tables(path: Path) -> dict[str, object]:
    try:
        content = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise ConfigurationError(f"cannot read the profiles in {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ConfigurationError(f"cannot read the profiles in {path}: save the file as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise ConfigurationError(f"the profiles in {path} are not valid TOML: {error}") from error
    tables = content.pop("publishers", {})
    if content or not isinstance(tables, dict):
        stray = next(iter(content), "publishers")
        raise ConfigurationError(f"the profiles in {path}: '{stray}' does not stand under a line [publishers.NAME]")
    if not tables:  # A file that was emptied by mistake would bring every publisher's unwanted sentences back.
        raise ConfigurationError(f"{path} holds no profile: start one with a line [publishers.NAME]")
    return tables


def _profile(table: object, general: ProfileSettings, folder: Path) -> ProfileSettings:
    """Relative paths start at `folder`, so that a profiles file can move together with what it names."""
    if not isinstance(table, dict):
        raise ConfigurationError("it is a value, but must be a table: [publishers.NAME]")
    for key, value in table.items():
        if key not in KEYS:
            advice = '; a name with a dot needs quotes: [publishers."news.example"]' if isinstance(value, dict) else ""
            raise ConfigurationError(f"unknown key '{key}': choose from {', '.join(KEYS)}{advice}")
        if isinstance(value, bool):
            raise ConfigurationError(f"{key}: cannot be true or false")
    values = general.options.model_dump() | {key: table[key] for key in table.keys() & Options.model_fields}
    values["patterns"] = [*general.options.patterns, *_patterns(table.get("patterns", []), folder)]
    model = _text(table, "model")
    return ProfileSettings(
        options=Options.checked(**values),
        model=general.model if model is None else BUNDLED if model == "bundled" else folder / model,
        language=_text(table, "language"),
    )


def _patterns(value: object, folder: Path) -> list[Any]:
    if isinstance(value, str):
        return read_patterns(folder / value)
    if not isinstance(value, list):
        raise ConfigurationError("patterns: must be a list of regular expressions, or the name of a file with them")
    return value


def _text(table: Mapping[str, object], key: str) -> str | None:
    value = table.get(key)
    if value is None or (isinstance(value, str) and value.strip()):
        return value
    raise ConfigurationError(f"{key}: must be a string that is not empty")

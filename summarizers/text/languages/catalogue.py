"""Reads and checks the language files: the bundled ones, and those in a user's folder."""

import hashlib
import os
import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from summarizers.errors import ConfigurationError
from summarizers.text.languages.language import Language, Rule
from summarizers.text.languages.values import Reading

_BUNDLED = Path(__file__).parent / "data"
_COMMON = "common"
_CODE = re.compile("[a-z]{2,3}")
_LANGUAGE = TypeAdapter(Language)


class Languages:
    """The tuned languages. A file in `folder`, such as `it.toml`, adds a language or replaces a bundled one.

    Raises ConfigurationError for a file that cannot be used, naming the file and the key.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        own_files = {} if folder is None else _files_in(Path(folder))
        files = _files_in(_BUNDLED) | own_files
        texts = {code: _text_of(path) for code, path in files.items()}
        keys = {code: _keys_in(texts[code], path) for code, path in files.items()}
        common = keys.pop(_COMMON)

        self.untuned = _checked(Reading(common, {}), files[_COMMON])
        """What holds in every language: the rules for one that has no file."""
        self.tuned: Mapping[str, Language] = {
            code: _checked(Reading(keys[code], common), files[code]) for code in sorted(keys)
        }
        own_texts = "\0".join(f"{code}\0{texts[code]}" for code in sorted(own_files))
        self.checksum = hashlib.sha256(own_texts.encode()).hexdigest() if own_files else None
        """Changes with the user's files, but not with their place or their line ends. None without a folder."""

    def rules_for(self, code: str) -> Language:
        return self.tuned.get(code, self.untuned)

    def heads_other_stories(self, heading: str) -> bool:
        """Whether a heading announces teasers. Markup is read before its language is known, so all are tried."""
        heading = " ".join(heading.split()).rstrip(":.… ")
        return any(language.other_stories.fullmatch(heading) for language in self.tuned.values())


@cache
def bundled_languages() -> Languages:
    return Languages()


def _files_in(folder: Path) -> dict[str, Path]:
    """The language files of a folder by their code. Hidden files, such as an editor's copies, are passed over."""
    try:
        paths = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.name[0] != ".")
    except OSError as error:
        raise ConfigurationError(f"cannot read the languages folder {folder}: {error.strerror}") from error
    if not paths:
        raise ConfigurationError(f"the languages folder {folder} has no language file, such as it.toml")
    files: dict[str, Path] = {}
    for path in paths:
        code = path.stem.lower()
        if code != _COMMON and not _CODE.fullmatch(code):
            raise ConfigurationError(f"{path}: name a language file by its code of two or three letters, as in it.toml")
        if code in files:
            raise ConfigurationError(f"{files[code]} and {path} are files for the same language")
        files[code] = path
    return files


def _text_of(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise ConfigurationError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ConfigurationError(f"{path} is not UTF-8 text") from error


def _keys_in(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ConfigurationError(f"{path} is not valid TOML: {error}") from error


def _checked(reading: Reading, path: Path) -> Language:
    try:
        return _LANGUAGE.validate_python(reading.file, context=reading)
    except ValidationError as error:
        # A bad pattern also breaks those that include it, so only the first fault is worth reading.
        raise ConfigurationError(f"{path}: {_described(error.errors()[0], reading)}") from error


def _described(fault: ErrorDetails, reading: Reading) -> str:
    key, *inside = fault["loc"]
    place, known_keys = f"`{key}`", Language.__annotations__
    if key == "terms" and inside:
        place = f"`{inside[0]}` of {place}"
    if key == "furniture" and inside:
        number = int(inside[0]) - len(reading.common.get("furniture", ())) + 1
        place, known_keys = f"furniture rule {number}", Rule.__annotations__
        if inside[1:]:
            key, place = inside[1], f"`{inside[1]}` of {place}"
    if fault["type"] == "unexpected_keyword_argument":
        meant = get_close_matches(str(key), known_keys, n=1)
        advice = f"did you mean `{meant[0]}`?" if meant else f"the keys are {', '.join(known_keys)}"
        return f"{place} is no known key; {advice}"
    return f"{place}: {fault['msg'].removeprefix('Value error, ')}"

"""Reads article files: `.jsonl` and `.json` events, `.txt`, `.html` and `.md` articles, and `-`."""

import re
import sys
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import orjson

from summarizers.errors import ConfigurationError
from summarizers.inputs import exact_json
from summarizers.inputs.paths import Paths, as_event

_LINES, _JSON = "lines", "json"
_KINDS = {
    ".jsonl": _LINES,
    ".ndjson": _LINES,
    ".json": _JSON,
    ".txt": "text",
    ".html": "html",
    ".htm": "html",
    ".xml": "html",
    ".md": "markdown",
    ".markdown": "markdown",
}
_OPENS_JSON = re.compile(rb"\s*(\{\s*$|\[\s*(\{|\]?\s*$))")
_NOT_UTF8 = "not UTF-8: save the file as UTF-8"


class Entry(NamedTuple):
    """One article of a file, not yet checked."""

    place: str
    """The file's name and line: the id of an article that has none."""
    event: object
    """The decoded JSON value; for a `.txt`, `.html` or `.md` file, an event made from it."""
    error: str | None = None
    """Why it could not be decoded. `event` then holds its bytes."""


def read_entries(files: Sequence[Path], fields: Paths | None = None) -> Iterator[Entry]:
    """Streams the files' articles in order. A file or line that cannot be read gives an entry with an error.

    The event that is made from a `.txt`, `.html` or `.md` file has its values where `fields` expects them.
    """
    for path, name in zip(files, _names(files), strict=True):
        try:
            yield from _read_file(path, name, fields or {})
        except OSError as error:
            yield Entry(name, b"", f"cannot read the file: {error.strerror}")


def read_patterns(path: Path) -> list[str]:
    """An operator's regular expressions, one a line. Blank lines and lines that start with `#` are passed over."""
    try:
        lines = map(str.strip, path.read_text("utf-8-sig").split("\n"))
    except OSError as error:
        raise ConfigurationError(f"cannot read the patterns in {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ConfigurationError(f"cannot read the patterns in {path}: {_NOT_UTF8}") from error
    return [line for line in lines if line and not line.startswith("#")]


def _names(files: Sequence[Path]) -> Iterator[str]:
    """A file is known by its name, or by its whole path where the name alone does not tell which file it is."""
    files_by_name = defaultdict(set)
    for file in files:
        files_by_name[_printable(file.name)].add(file.absolute())
    for file in files:
        is_ambiguous = len(files_by_name[_printable(file.name)]) > 1 or file.stem.lower() in ("", "index")
        yield "stdin" if str(file) == "-" else _printable(file.as_posix() if is_ambiguous else file.name)


def _printable(name: str) -> str:
    """A file name need not be valid Unicode, but an id must be."""
    return name.encode(errors="replace").decode()


def _read_file(path: Path, name: str, fields: Paths) -> Iterator[Entry]:
    if str(path) == "-":
        yield from _read(sys.stdin.buffer, name, None, fields)
        return
    with path.open("rb") as file:
        if path.suffix and path.suffix.lower() not in _KINDS:
            yield Entry(name, b"", f"unknown file type: use {', '.join(_KINDS)}, or pipe it to -")
        else:
            yield from _read(file, name, _KINDS.get(path.suffix.lower()), fields)


def _read(file: Iterable[bytes], name: str, kind: str | None, fields: Paths) -> Iterator[Entry]:
    """Without a `kind`, the first line that is not blank tells events from an article."""
    rest = iter(file)
    head = [next(rest, b"").removeprefix(BOM_UTF8)]
    while head[-1].isspace():
        head.append(next(rest, b""))
    if kind is None and _OPENS_JSON.match(head[-1]):
        kind = _JSON
    elif kind is None and head[-1].lstrip().startswith(b"{"):
        kind = _LINES
    lines = chain(head, rest)
    if kind == _LINES:
        numbered = enumerate(chain.from_iterable(line.splitlines() for line in lines), 1)
        unmarked = ((number, line.removeprefix(BOM_UTF8)) for number, line in numbered)
        yield from (json_entry(f"{name}:{number}", line) for number, line in unmarked if line.strip())
    elif kind == _JSON:
        yield from _json_entries(name, b"".join(lines))
    else:
        yield _article(name, b"".join(lines), kind, fields)


def _json_entries(name: str, content: bytes) -> Iterator[Entry]:
    entry = json_entry(name, content)
    if isinstance(entry.event, list):
        yield from (Entry(f"{name}:{number}", event) for number, event in enumerate(entry.event, 1))
    else:
        yield entry


def json_entry(place: str, content: bytes) -> Entry:
    """The event in these bytes, or why they hold none."""
    try:
        return Entry(place, exact_json.loads(content))
    except orjson.JSONDecodeError as error:
        return Entry(place, content, f"invalid JSON: {error}")


def _article(name: str, content: bytes, format_: str | None, fields: Paths) -> Entry:
    try:
        return Entry(name, as_event({"format": format_, "id": name, "body": content.decode()}, fields))
    except UnicodeDecodeError:
        return Entry(name, content, _NOT_UTF8)

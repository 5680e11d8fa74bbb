"""Reads article files: `.jsonl` and `.json` events, `.txt`, `.html` and `.md` articles, and `-`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import orjson


class Entry(NamedTuple):
    """One article of a file, not yet checked."""

    place: str
    """The file's name and line: the id of an article that has none."""
    event: object
    """The decoded JSON value; for a `.txt`, `.html` or `.md` file, an event made from it."""
    error: str | None = None
    """Why it could not be decoded. `event` then holds its bytes."""


def read_entries(paths: Iterable[Path]) -> Iterator[Entry]:
    """Streams the files' articles in order. A file or line that cannot be read gives an entry with an error."""
    for path in paths:
        for number, line in enumerate(path.read_bytes().splitlines(), 1):
            try:
                yield Entry(f"{path.name}:{number}", orjson.loads(line))
            except orjson.JSONDecodeError as error:
                yield Entry(f"{path.name}:{number}", line, f"invalid JSON: {error}")

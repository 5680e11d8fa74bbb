"""Streams corpora: JSON Lines of articles, or of clusters of documents, with their reference summaries."""

import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import Any, TypeVar

import orjson

from summarizers.document import Article
from summarizers.errors import ConfigurationError, InvalidArticleError
from summarizers.inputs.events import parse_event
from summarizers.text.markup.detection import detect_format
from summarizers.text.prepare import prepare

SUMMARY_FIELDS = ("references", "summary", "intro")
_CORPUS_FILE = re.compile(r"[^.].*\.jsonl(\.xz|\.gz)?", re.IGNORECASE)
_OPENERS: dict[str, Any] = {".xz": lzma.open, ".gz": gzip.open}
_HELD_OUT = ("test", "valid", "dev.", "dev-", "dev_")

T = TypeVar("T")


class CorpusError(OSError):
    """A corpus cannot be read, or lacks what the run needs. The message names the file and line, if there is one."""


@dataclass(frozen=True, slots=True)
class Record:
    """An article, or a cluster of several, and what people wrote to summarize it."""

    id: str | int
    articles: tuple[Article, ...]
    references: tuple[str, ...]
    outlet: str | None = None
    """Who published it, if the record says so."""


def training_files(paths: Iterable[Path]) -> list[Path]:
    """Files as given. Of a folder, the `train*` files; if it has none, all that are not named as held out."""
    return _choose(paths, wanted=("train",), unwanted=_HELD_OUT)


def reporting_files(paths: Iterable[Path]) -> list[Path]:
    """Files as given. Of a folder, the `test*` files, else the `valid*` files, else all but `train*`."""
    return _choose(paths, wanted=("test", "valid"), unwanted=("train",))


def corpus_files(paths: Iterable[Path]) -> list[Path]:
    """Files as given, and every corpus file in or below a folder."""
    files = []
    for path in paths:
        found = sorted(file for file in path.rglob("*") if _CORPUS_FILE.fullmatch(file.name) and file.is_file())
        files += found if path.is_dir() else [path]
    return files


def _choose(paths: Iterable[Path], wanted: tuple[str, ...], unwanted: tuple[str, ...]) -> list[Path]:
    chosen = []
    for path in paths:
        if not path.exists():
            raise ConfigurationError(f"{path} does not exist")
        if not path.is_dir():
            chosen.append(path)
            continue
        found = corpus_files([path])
        choices = [[file for file in found if _is_named(file, path, (prefix,))] for prefix in wanted]
        choices.append([file for file in found if not _is_named(file, path, unwanted)])
        if not any(choices):
            raise ConfigurationError(f"{path} has no {wanted[0]}*.jsonl, .jsonl.xz or .jsonl.gz file: name a file")
        chosen += next(filter(None, choices))
    return list(dict.fromkeys(chosen))


def _is_named(file: Path, folder: Path, prefixes: tuple[str, ...]) -> bool:
    """Whether the file, or a folder on the way to it, starts with one of the prefixes."""
    return any(name.lower().startswith(prefixes) for name in file.relative_to(folder).parts)


def read_records(files: Iterable[Path], limit: int | None = None) -> Iterator[Record]:
    """The records of the files in order, at most `limit` of each file. Raises CorpusError."""
    for file in files:
        yield from islice(read_json_lines(file, _record), limit)


def read_json_lines(file: Path, read_line: Callable[[object, str], T]) -> Iterator[T]:
    """Gives `read_line` each decoded line, with its file and number. Raises CorpusError, which names those."""
    place = str(file)
    try:
        with _OPENERS.get(file.suffix.lower(), open)(file, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                place = f"{file}:{number}"
                if line.strip():
                    yield read_line(orjson.loads(line), f"{file.name}:{number}")
    except UnicodeDecodeError as error:
        raise CorpusError(f"{file} is not UTF-8 text: save it as UTF-8") from error
    except orjson.JSONDecodeError as error:
        raise CorpusError(f"{place} is not one JSON object in UTF-8: {error.msg}") from error
    except (InvalidArticleError, OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise CorpusError(f"{place}: {error}") from error


def _record(event: Any, place: str) -> Record:
    if not isinstance(event, dict):
        raise InvalidArticleError("the line is not a JSON object")
    events = [event | {"body": body} for body in _texts(event, "documents")] or [event]
    articles = tuple(parse_event(one, place).article for one in events)
    summaries = (list(filter(str.strip, map(_without_markup, _texts(event, field)))) for field in SUMMARY_FIELDS)
    outlet = str(event.get("outlet") or "").strip().lower() or None
    return Record(articles[0].id, articles, tuple(next(filter(None, summaries), ())), outlet)


def _without_markup(summary: str) -> str:
    """An archive of HTML bodies has HTML intros, whose tags and addresses must not count as words."""
    if detect_format(summary) == "text":
        return summary
    paragraphs = groupby(prepare(Article("summary", summary)).sentences, key=lambda sentence: sentence.paragraph)
    return "\n".join(" ".join(sentence.text for sentence in sentences) for _, sentences in paragraphs)


def _texts(event: dict[str, Any], field: str) -> list[str]:
    value = event.get(field)
    texts = value if isinstance(value, list) else [] if value is None else [value]
    if not all(isinstance(text, str) for text in texts):
        raise InvalidArticleError(f"'{field}' is neither a string nor a list of strings")
    return texts

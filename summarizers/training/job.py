"""What every trainer is given: the corpus, the model folder to write, and a place for unfinished work."""

import hashlib
import math
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TypeVar

import orjson
from rich.console import Console
from rich.markup import escape
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from summarizers.document import Article, Document
from summarizers.errors import InvalidArticleError
from summarizers.inputs.corpora import Record, read_records
from summarizers.text.languages.catalogue import Languages, bundled_languages
from summarizers.text.prepare import prepare

WORK_FORMAT = 3
"""Raise it when examples or checkpoints change their layout, so that no run resumes from an older one."""

T = TypeVar("T")

_console = Console(stderr=True, highlight=False)


@dataclass(frozen=True, slots=True)
class Job:
    """`limit` is the most records read from each file. `limit` and `epochs` are the trainer's own when None."""

    files: tuple[Path, ...]
    out: Path
    work: Path
    seed: int = 0
    device: str = "auto"
    epochs: int | None = None
    limit: int | None = None
    languages: Languages = field(default_factory=bundled_languages)
    word_encoder: str | None = None
    """The sentence-transformers model that tells a new judge what words mean."""
    treebanks: Mapping[str, Path] = field(default_factory=dict)
    """By language, the parsed sentences from which a new judge learns to shorten."""
    careful_encoder: str | None = None
    """The pretrained transformer that a new careful judge reads with."""

    def documents(self, most: int | None = None) -> Iterator[tuple[Record, Document]]:
        """The articles that have prose, prepared as when they are served.

        `most` is the trainer's own limit on records, which the files share evenly. The job's `limit` overrules it.
        """
        limit = self.limit or (most and math.ceil(most / len(self.files)))
        count = 0
        for record in track(self._records(limit), "Reading articles"):
            for article in record.articles:
                if document := prose(article, self.languages):
                    count += 1
                    yield record, document
        say(f"Read {count:,} articles.")

    def _records(self, limit: int | None) -> Iterator[Record]:
        """Says so if a trainer's own limit leaves records unread."""
        is_cut = False
        for file in self.files:
            records = read_records([file])
            yield from islice(records, limit)
            is_cut |= not self.limit and next(records, None) is not None
        if is_cut:
            say(f"This part reads the first {limit:,} records of each file; --limit sets another number.")

    @contextmanager
    def workspace(self, part: str, *settings: object) -> Iterator[Path]:
        """A folder for examples and checkpoints, removed on success.

        It is named after the corpus and all settings, so only the very same run resumes from it.
        """
        read = (*self.files, *self.treebanks.values())
        files = [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in read]
        own = [files, self.seed, self.epochs, self.limit, self.languages.checksum, self.word_encoder]
        run = orjson.dumps([WORK_FORMAT, own, settings], default=str)
        folder = self.work / f"{part}-{hashlib.sha256(run).hexdigest()[:12]}"
        folder.mkdir(parents=True, exist_ok=True)
        yield folder
        shutil.rmtree(folder)


def prose(article: Article, languages: Languages | None = None) -> Document | None:
    """The prepared article, or None if there is nothing to learn from it."""
    try:
        document = prepare(article, languages=languages)
    except InvalidArticleError:
        return None
    return document if document.candidates else None


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """The items, behind a progress bar where standard error is a terminal."""
    columns = [*Progress.get_default_columns(), MofNCompleteColumn(), TimeElapsedColumn()]
    with Progress(*columns, console=_console, transient=True, disable=not _console.is_terminal) as progress:
        yield from progress.track(items, total, description=escape(description))


def say(message: str) -> None:
    _console.print(message, markup=False, emoji=False, soft_wrap=True)

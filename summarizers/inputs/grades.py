"""Reads graded files: articles whose sentences are graded as captions. docs/captions.md describes the format."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    StrictBool,
    StrictInt,
    ValidationError,
)

from summarizers.document import Article
from summarizers.errors import InvalidArticleError
from summarizers.inputs.corpora import CorpusError, Record, corpus_files, read_json_lines, read_records
from summarizers.inputs.events import parse_event
from summarizers.options import problems_in
from summarizers.text.blocks import as_one_text

Stretch = tuple[NonNegativeInt, NonNegativeInt]
"""A start and an exclusive end in the body, in code points."""


class Grade(IntEnum):
    UNFIT = 0
    FAIR = 1
    GOOD = 2


class GradedShortening(BaseModel):
    """A caption that is part of a sentence."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    spans: tuple[Stretch, ...] = Field(min_length=1)
    ellipsis_at: NonNegativeInt | None = None
    """The end of the span after which it has an ellipsis."""
    grade: Annotated[Literal["good", "fair", "unfit"], BeforeValidator(lambda grade: str(grade).lower())]
    written_for: PositiveInt | None = None
    """A number of characters, if it was written as the best shortening for that length."""


_GRADE_KEYS = ("good", "fair", "unfit", "graded_to")


class _Line(BaseModel):
    """The fields that a line has besides those of its article."""

    version: Literal[1] = 1
    good: list[Stretch | str] = []
    fair: list[Stretch | str] = []
    unfit: list[Stretch | str] = []
    graded_to: NonNegativeInt = 0
    shortened: list[GradedShortening] = []
    calibrates: StrictBool = False
    corpus: str | None = None
    id: StrictInt | str | None = None
    intro: object = None


@dataclass(frozen=True, slots=True)
class GradedArticle:
    article: Article
    stretches: Sequence[tuple[Stretch, Grade]]
    graded_to: int
    """A sentence that starts before this place and in no stretch is unfit. One that starts later has no grade."""
    shortened: Sequence[GradedShortening]
    calibrates: bool = False
    """If any articles have this, a judge's confidence is fitted to their grades alone."""

    def grade_at(self, start: int) -> Grade | None:
        """The grade of the sentence that starts at this place of the body."""
        listed = (grade for (left, right), grade in self.stretches if left <= start < right)
        return next(listed, Grade.UNFIT if start < self.graded_to else None)


class _Read(NamedTuple):
    place: str
    line: _Line
    article: Article | None
    """None if it has to be looked up in a corpus."""


def read_grades(files: Iterable[Path], corpora: Iterable[Path] = ()) -> list[GradedArticle]:
    """A line without a `body` names a record in the files and folders of `corpora`. Raises CorpusError."""
    lines = [read for file in files for read in read_json_lines(file, _read_line)]
    records = dict(_named_records([read.line for read in lines if read.article is None], corpora))
    graded = [_graded(read, read.article or _article_of(read, records)) for read in lines]
    if not graded:
        raise CorpusError("the graded files hold no articles")
    return graded


def _read_line(event: object, place: str) -> _Read:
    if not isinstance(event, dict):
        raise InvalidArticleError("the line is not a JSON object")
    if misspelt := [key for key in event if key.lower() in _GRADE_KEYS and key not in _GRADE_KEYS]:
        raise InvalidArticleError(f"write '{misspelt[0]}' in lower case")
    try:
        line = _Line.model_validate(event)
    except ValidationError as error:
        name, problem = problems_in(error)[0]
        raise InvalidArticleError(f"'{name}' is not as docs/captions.md describes it: {problem}") from None
    if not (line.good or line.fair or line.unfit or line.graded_to or line.shortened):
        raise InvalidArticleError("the line has no grades: give `good`, `fair`, `unfit` or `graded_to`")
    return _Read(place, line, None if line.corpus and "body" not in event else parse_event(event, place).article)


def _named_records(lines: Sequence[_Line], corpora: Iterable[Path]) -> Iterator[tuple[tuple[str, object], Record]]:
    """The corpus `de-news/train` is the file whose path ends so, apart from `.jsonl` and what follows it."""
    wanted = defaultdict(set)
    for line in lines:
        wanted[line.corpus or ""].add(line.id)
    for file in corpus_files(corpora) if wanted else ():
        name = file.absolute().with_name(file.name.partition(".jsonl")[0]).as_posix()
        for corpus in (corpus for corpus in wanted if name.endswith(f"/{corpus}")):
            yield from (((corpus, record.id), record) for record in read_records([file]) if record.id in wanted[corpus])


def _article_of(read: _Read, records: dict[tuple[str, object], Record]) -> Article:
    record = records.get((read.line.corpus or "", read.line.id))
    if record is None:
        raise CorpusError(
            f"{read.place} names the record {read.line.id!r} of {read.line.corpus!r}, which no CORPUS holds:"
            " name the folder that has that file"
        )
    article = record.articles[0]
    if read.line.intro is True and record.references:
        return replace(article, body=f"{record.references[0]}\n\n{as_one_text(article).text}")
    return article


def _graded(read: _Read, article: Article) -> GradedArticle:
    line, stretches = read.line, []
    body, format_, _ = as_one_text(article)  # Grades have their places in one text, also for a body of blocks.
    for grade, listed in ((Grade.GOOD, line.good), (Grade.FAIR, line.fair), (Grade.UNFIT, line.unfit)):
        for number, entry in enumerate(listed, 1):
            places = (
                [copy.span() for copy in re.finditer(re.escape(entry), body)] if isinstance(entry, str) else [entry]
            )
            if not places or not all(0 <= start < end <= len(body) for start, end in places):
                raise CorpusError(f"{read.place}: entry {number} of `{grade.name.lower()}` is not in the body")
            stretches += [(place, grade) for place in places]
    article = replace(article, body=body, format=format_)
    return GradedArticle(article, stretches, line.graded_to, line.shortened, line.calibrates)

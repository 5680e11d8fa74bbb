"""Reads treebanks: parsed sentences in CoNLL-U, the format of Universal Dependencies."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from summarizers.inputs.corpora import CorpusError

_COLUMNS = 10


class ParsedWord(NamedTuple):
    start: int
    """In the sentence's text."""
    kind: str
    """The part of speech, such as `NOUN`."""
    head: int
    """The place of the word that it depends on, counted from 1. The main verb has 0."""
    relation: str
    notes: Sequence[str]
    """Its features and other remarks, such as `VerbForm=Fin`."""


class ParsedSentence(NamedTuple):
    text: str
    words: Sequence[ParsedWord]


def read_treebank(file: Path) -> Iterator[ParsedSentence]:
    """Raises CorpusError, which names the file and the line on which the faulty sentence starts."""
    place = str(file)
    try:
        with file.open(encoding="utf-8-sig") as lines:
            for is_blank, group in groupby(enumerate(lines, 1), key=lambda line: line[1].isspace()):
                rows = [] if is_blank else [(number, line) for number, line in group if not line.startswith("#")]
                if rows:
                    place = f"{file}:{rows[0][0]}"
                    yield _sentence([line.strip().split("\t") for _, line in rows])
    except UnicodeDecodeError as error:
        raise CorpusError(f"{file} is not UTF-8 text: save it as UTF-8") from error
    except OSError as error:
        raise CorpusError(f"cannot read {file}: {error.strerror}") from error
    except ValueError as error:
        raise CorpusError(f"{place} starts no sentence in CoNLL-U: {error}") from error


def _sentence(rows: Sequence[Sequence[str]]) -> ParsedSentence:
    """A row such as `3-4 du` has the written form of the words 3 and 4. One such as `3.1` is not written at all."""
    if any(len(row) != _COLUMNS for row in rows):
        raise ValueError(f"each line needs {_COLUMNS} columns with tabs between them")
    text, start, last_written = "", 0, 0
    words: list[ParsedWord] = []
    for number, form, _, kind, _, features, head, relation, _, remarks in rows:
        if "." in number:
            continue
        notes = f"{features}|{remarks}".split("|")
        if (last := int(number.rpartition("-")[2])) > last_written:
            start, last_written = len(text), last
            text += form if "SpaceAfter=No" in notes else f"{form} "
        if "-" not in number:
            if int(number) != len(words) + 1:
                raise ValueError("its words are not numbered from 1 on")
            words.append(ParsedWord(start, kind.upper(), int(head), relation.lower(), notes))
    if not words or not all(0 <= word.head <= len(words) for word in words):
        raise ValueError("a head is no word of the sentence")
    return ParsedSentence(text.rstrip(), words)

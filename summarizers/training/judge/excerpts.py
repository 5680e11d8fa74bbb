"""The excerpts of graded articles that the judge learns from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from summarizers.captions.judge.opening import SENTENCES_READ, Excerpt
from summarizers.document import Document
from summarizers.inputs.grades import Grade, GradedArticle
from summarizers.text.languages.catalogue import Languages, bundled_languages
from summarizers.training.job import prose, track

UNSEEN_LANGUAGE = "zxx"
NOT_GRADED = -1
"""The number of an excerpt whose article has no grades."""
_SENTENCES_FOR_CONTEXT = 3
_FEWEST_TO_START_LATE = 6


class Kind(IntEnum):
    OPENING = 0
    """What the judge reads of the article when it picks a caption."""
    VARIANT = 1
    """The opening as graded files seldom have it, but feeds do: in an unknown language, brief, or without headline."""
    LATE_START = 2
    """The article without its first sentences, as from a feed that holds the intro back.

    It teaches that a first sentence may lean on one that is not there.
    """
    FURTHER_DOWN = 3
    """Graded sentences past the opening, after its first few. They show what makes a sentence unfit anywhere."""
    UNGRADED = 4
    """Only a coach has read it."""
    GLUED = 5
    """The opening with a heading glued to one of its sentences, which makes that one unfit."""


class Prepared(NamedTuple):
    graded: GradedArticle
    excerpt: Excerpt
    number: int
    """Of the graded article. All its excerpts have the same."""
    kind: Kind = Kind.OPENING

    @property
    def document(self) -> Document:
        return self.excerpt.document

    def grades(self) -> list[Grade | None]:
        """For each sentence of the excerpt. One that is only there for context has none."""
        context = _SENTENCES_FOR_CONTEXT if self.kind is Kind.FURTHER_DOWN else 0
        return [None] * context + [_grade(self.graded, self.document, i) for i in self.excerpt.indices[context:]]


def prepare_graded(graded: Sequence[GradedArticle], languages: Languages | None = None) -> list[Prepared]:
    """The excerpts of each article that has prose."""
    prepared = []
    for number, one in enumerate(track(graded, "Reading graded articles", len(graded))):
        if document := prose(one.article, languages):
            openings = {
                Kind.OPENING: document,
                Kind.VARIANT: _variant(document, number),
                Kind.LATE_START: _late_start(document, number),
            }
            prepared += [Prepared(one, Excerpt.opening_of(own), number, kind) for kind, own in openings.items() if own]
            prepared += [Prepared(one, own, number, Kind.FURTHER_DOWN) for own in _further_down(one, document)]
    return prepared


def _grade(graded: GradedArticle, document: Document, index: int) -> Grade | None:
    return graded.grade_at(document.passage(index).spans[0].start)


def _variant(document: Document, number: int) -> Document | None:
    """Every other article has one."""
    brief_end = document.candidates[: 2 + number % 3][-1] + 1
    brief = replace(document, sentences=document.sentences[:brief_end], words=document.words[:brief_end])
    return {
        0: replace(document, language=UNSEEN_LANGUAGE, rules=bundled_languages().untuned),
        2: replace(document, title="", title_words=()),
        4: brief,
        6: replace(brief, title="", title_words=()),
    }.get(number % 8)


def _late_start(document: Document, number: int) -> Document | None:
    """Two articles in three lose one sentence, and the third loses two."""
    if len(document.candidates) < _FEWEST_TO_START_LATE:
        return None
    lost = document.candidates[: 1 if number % 3 else 2]
    sentences = [one._replace(excluded="intro") if i in lost else one for i, one in enumerate(document.sentences)]
    return replace(document, sentences=sentences)


def _further_down(graded: GradedArticle, document: Document) -> Iterator[Excerpt]:
    context, room = document.candidates[:_SENTENCES_FOR_CONTEXT], SENTENCES_READ - _SENTENCES_FOR_CONTEXT
    later = [index for index in document.candidates[SENTENCES_READ:] if _grade(graded, document, index) is not None]
    for first in range(0, len(later), room):
        yield Excerpt(document, [*context, *later[first : first + room]])

"""Puts an article's intro (its dek or teaser) in front of its body, so that it can become the caption."""

from dataclasses import replace
from typing import NamedTuple

from summarizers.document import Document, Sentence, Source, Span
from summarizers.text.words import Packed

MAX_INTRO_CHARS = 10_000

_OPENING = 8
"""A sentence among this many at the body's start has its chance to be the caption there."""
_GAP = "  "


class _IntroThenBody(NamedTuple):
    """Offsets before `body_start` point into the intro."""

    intro: Source
    body: Source
    body_start: int

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        if start < self.body_start:
            return self.intro.spans(start, end)
        return self.body.spans(start - self.body_start, end - self.body_start)


def with_intro(intro: Document, body: Document) -> Document:
    """One document, in which a sentence that both have can be picked only once."""
    in_body = {tuple(body.words[index]): index for index in body.candidates}
    opening = set(body.candidates[:_OPENING])
    intro_sentences, body_sentences = list(intro.sentences), list(body.sentences)
    for index in intro.candidates:
        copy = in_body.get(tuple(intro.words[index]))
        if copy in opening:  # The body's copy serves better: it can be highlighted on the page.
            intro_sentences[index] = intro_sentences[index]._replace(excluded="repeat")
        elif copy is not None:
            body_sentences[copy] = body_sentences[copy]._replace(excluded="repeat")

    body_start = len(intro.visible) + len(_GAP)
    first_paragraph = intro_sentences[-1].paragraph + 1 if intro_sentences else 0
    moved = [_moved(sentence, body_start, first_paragraph) for sentence in body_sentences]
    return replace(
        body,
        sentences=intro_sentences + moved,
        words=Packed([*intro.words, *body.words]),
        source=_IntroThenBody(intro.source, body.source, body_start),
        flags=tuple(dict.fromkeys((*intro.flags, *body.flags))),
        visible=intro.visible + _GAP + body.visible,
        intro_length=len(intro_sentences),
    )


def _moved(sentence: Sentence, characters: int, paragraphs: int) -> Sentence:
    return sentence._replace(
        start=sentence.start + characters, end=sentence.end + characters, paragraph=sentence.paragraph + paragraphs
    )

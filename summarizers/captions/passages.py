"""Finds where sentences, and parts of them, stand in the article's body."""

from collections.abc import Iterable, Sequence

from summarizers.document import Document, Span
from summarizers.text.visible import ZERO_WIDTH


def spans_of(document: Document, index: int, stretches: Iterable[tuple[int, int]]) -> tuple[Span, ...]:
    """`stretches` point into the text of sentence `index`."""
    places = visible_places(document, index)
    return tuple(span for start, end in stretches for span in document.source.spans(places[start], places[end - 1] + 1))


def spans_of_sentences(document: Document, indices: Iterable[int]) -> tuple[Span, ...]:
    """Neighbours share a span, unless something between them was trimmed off, such as an agency's tag."""
    stretches: list[tuple[int, int]] = []
    for sentence in map(document.sentences.__getitem__, indices):
        runs_on = stretches and all(map(_is_spare, document.visible[stretches[-1][1] : sentence.start]))
        stretches.append((stretches.pop()[0] if runs_on else sentence.start, sentence.end))
    return tuple(span for stretch in stretches for span in document.source.spans(*stretch))


def visible_places(document: Document, index: int) -> Sequence[int]:
    """Where each character of a sentence's text stands in the visible text, which may have spare spaces."""
    sentence = document.sentences[index]
    if document.visible.startswith(sentence.text, sentence.start, sentence.end):
        return range(sentence.start, sentence.start + len(sentence.text))
    places, place = [], sentence.start
    for character in sentence.text:
        while place < sentence.end - 1 and document.visible[place] != character and _is_spare(document.visible[place]):
            place += 1
        places.append(place)
        place += 1
    return places


def _is_spare(character: str) -> bool:
    return character in (" ", ZERO_WIDTH)

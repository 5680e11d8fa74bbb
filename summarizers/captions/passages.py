"""Finds where parts of a sentence stand in the article's body."""

from collections.abc import Iterable, Sequence

from summarizers.document import Document, Span
from summarizers.text.visible import ZERO_WIDTH


def spans_of(document: Document, index: int, stretches: Iterable[tuple[int, int]]) -> tuple[Span, ...]:
    """`stretches` point into the text of sentence `index`."""
    places = visible_places(document, index)
    return tuple(span for start, end in stretches for span in document.source.spans(places[start], places[end - 1] + 1))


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

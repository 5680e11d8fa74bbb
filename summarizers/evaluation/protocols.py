"""How a record is shown to a method, and how long its summary may be."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from summarizers.document import Article, Document, Sentence, Span
from summarizers.evaluation.rouge import tokens
from summarizers.inputs.corpora import Record
from summarizers.text.languages.catalogue import Languages
from summarizers.text.prepare import prepare
from summarizers.text.words import length_in_words

REFERENCE_WORDS = 100


@dataclass(frozen=True, slots=True)
class Case:
    """One record, ready to be measured."""

    id: str | int
    original: Document
    shown: Document
    """What the methods see. A protocol may shuffle the original."""
    references: Sequence[Sequence[str]]
    """The words of each reference summary."""
    words: int
    """How long the summary may be."""
    as_picked: bool
    """Whether highlights are joined as picked, so that the cut falls on the last pick, or in article order."""


def thesis(words: int, record: Record, languages: Languages | None = None) -> Case:
    """De Haas (2017), section 3.3: summaries are cut to a fixed length, and references to 100 words."""
    document = _document(record.articles, languages)
    references = [tokens(reference, max(words, REFERENCE_WORDS)) for reference in record.references]
    return Case(record.id, document, document, references, words, as_picked=False)


def saltier(seed: int, record: Record, languages: Languages | None = None) -> Case:
    """SALTIER, sections 3.3 and 5.6: sentences are shuffled, and summaries cut to the references' mean length."""
    document = _document(record.articles, languages)
    order = list(range(len(document.sentences)))
    random.Random(f"{seed} {record.id}").shuffle(order)
    # A paragraph for each sentence, since the old numbers would give the order away.
    sentences = [document.sentences[i]._replace(paragraph=place) for place, i in enumerate(order)]
    shuffled = _rebuilt(document, sentences, [document.words[i] for i in order])
    words = round(fmean(length_in_words(" ".join(reference.split())) for reference in record.references))
    return Case(record.id, document, shuffled, list(map(tokens, record.references)), words, as_picked=True)


def _document(articles: Sequence[Article], languages: Languages | None) -> Document:
    """A cluster is one document in which every sentence with words may be picked, as in the papers.

    Its members are often loose sentences, which the rules for articles would take for page furniture.
    """
    documents = [prepare(article, languages=languages) for article in articles]
    if len(documents) == 1:
        return documents[0]
    sentences: list[Sentence] = []
    for document in documents:
        first = sentences[-1].paragraph + 1 if sentences else 0
        sentences += [
            sentence._replace(paragraph=first + sentence.paragraph, excluded=None if words else "no_words")
            for sentence, words in zip(document.sentences, document.words, strict=True)
        ]
    longest = max(documents, key=lambda document: len(document.visible))
    return _rebuilt(longest, sentences, [words for document in documents for words in document.words])


def _rebuilt(document: Document, sentences: Iterable[Sentence], words: Sequence[Sequence[str]]) -> Document:
    """The document with other sentences, and with a visible text that is made of them."""
    placed, start = [], 0
    for sentence in sentences:
        placed.append(sentence._replace(start=start, end=start + len(sentence.text)))
        start += len(sentence.text) + 1
    visible = " ".join(sentence.text for sentence in placed)
    return replace(document, sentences=placed, words=words, visible=visible, source=_NoBody())


class _NoBody:
    """A merged or shuffled document has no body to point into."""

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        return ()

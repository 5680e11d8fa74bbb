"""Turns documents into whole numbers. The features are computed from these, and training keeps them on disk."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple, Self, TypeVar

import numpy as np

from summarizers import ragged
from summarizers.document import Document
from summarizers.rankers.rnn.vocabulary import UNKNOWN, Hashes, Vocabulary, hash_words
from summarizers.rankers.rnn.word_keys import differs_from_previous, distinct_words, find, keys_of, stem_keys
from summarizers.scoring import Ints
from summarizers.text.words import Packed

T = TypeVar("T")

_FEWEST_PICTURE_WORDS = 8

_LATIN_AND_PUNCTUATION = "".join(map(chr, range(0x2020)))
_COUNTED_CHARACTERS = {
    "quote_marks": '"“”„«»',
    "apostrophes": "'‘’",
    "commas": ",",
    "colons": ":;",
    "question_marks": "?!",
    "brackets": "()[]",
    "capitals": "".join(filter(str.isupper, _LATIN_AND_PUNCTUATION)),
    "digits": "".join(filter(str.isdigit, _LATIN_AND_PUNCTUATION)),
}
"""The fields of `Sentences` that count characters, and the characters that each counts."""


class Sizes(NamedTuple):
    """How many of each an article has."""

    tokens: Ints
    words: Ints
    sentences: Ints


class Words(NamedTuple):
    """Each array has an item for each word. The words of a stem group stand together."""

    row: Ints
    """In the vocabulary."""
    size: Ints
    """In bytes of UTF-8."""
    opens_stem_group: Ints
    in_title: Ints
    stem_in_title: Ints
    """Set only for the word that opens its stem group."""
    picture_uses: Ints
    """How often it stands in the lines under pictures."""
    first_picture: Ints
    """The first picture that has it in its line, counted from 1. It is 0 if none has."""

    def without_title(self) -> Self:
        """As if the article had no title."""
        return self._replace(in_title=np.zeros_like(self.in_title), stem_in_title=np.zeros_like(self.stem_in_title))

    def without_vocabulary(self) -> Self:
        """As if the article were in a language that the model does not know."""
        return self._replace(row=np.full_like(self.row, UNKNOWN))


class Sentences(NamedTuple):
    """Each array has an item for each sentence."""

    token_count: Ints
    paragraph: Ints
    index_in_document: Ints
    quote_marks: Ints
    apostrophes: Ints
    commas: Ints
    colons: Ints
    question_marks: Ints
    brackets: Ints
    capitals: Ints
    digits: Ints


class Indexed(NamedTuple):
    """A batch of articles in numbers.

    It holds only the sentences that may be picked, and no menus, bylines or notices. The title and the
    lines under pictures say what an editor found important, so the words that they hold are marked.
    """

    sizes: Sizes
    tokens: Ints
    """For each token, the number of its word in `words`."""
    words: Words
    sentences: Sentences

    def to_arrays(self) -> dict[str, Ints]:
        """One array for each field, to store. `from_arrays` is the reverse."""
        return {name: np.array(columns, np.int32).T for name, columns in self._asdict().items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Ints]) -> Self:
        sizes, tokens, words, sentences = (arrays[name].T for name in cls._fields)
        return cls(Sizes(*sizes), tokens, Words(*words), Sentences(*sentences))


def index(documents: Sequence[Document], vocabulary: Vocabulary) -> Indexed:
    """Every document needs a sentence that may be picked."""
    packed = [Packed(document.words) for document in documents]
    sentences = _sentences(documents, packed)
    sentence_counts = np.array([len(document.candidates) for document in documents])
    token_counts = np.add.reduceat(sentences.token_count, ragged.starts(sentence_counts))

    tokens = hash_words([_of_candidates(documents, [words.lines for words in packed])])
    distinct = distinct_words(tokens, token_counts)
    languages = [document.language for document in documents]
    titles = list(map(_title, documents))
    title_keys = keys_of(hash_words(titles), _lengths(titles))
    picture_uses, first_picture = _under_pictures(documents, distinct.keys)
    words = Words(
        row=vocabulary.rows(tokens.words[distinct.first_tokens], languages, distinct.counts),
        size=tokens.sizes[distinct.first_tokens],
        opens_stem_group=differs_from_previous(stem_keys(distinct.keys)).astype(np.int64),
        in_title=_mark(distinct.keys, title_keys),
        stem_in_title=_mark(stem_keys(distinct.keys), stem_keys(title_keys)),
        picture_uses=picture_uses,
        first_picture=first_picture,
    )
    return Indexed(Sizes(token_counts, distinct.counts, sentence_counts), distinct.of_tokens, words, sentences)


def join(batches: Sequence[Indexed]) -> Indexed:
    """Several batches as one. The result is the same as from indexing their documents together."""
    sizes, tokens, words, sentences = zip(*batches, strict=True)
    words_before = ragged.starts(_lengths([own.row for own in words]))
    return Indexed(
        Sizes(*_join_columns(sizes)),
        np.concatenate(tokens) + words_before.repeat(_lengths(tokens)),
        Words(*_join_columns(words)),
        Sentences(*_join_columns(sentences)),
    )


def _join_columns(tables: Sequence[Sequence[Ints]]) -> list[Ints]:
    return [np.concatenate(column) for column in zip(*tables, strict=True)]


def _sentences(documents: Sequence[Document], packed: Sequence[Packed]) -> Sentences:
    sentences = _of_candidates(documents, [document.sentences for document in documents])
    return Sentences(
        token_count=np.array(_of_candidates(documents, [words.counts for words in packed])),
        paragraph=np.array([sentence.paragraph for sentence in sentences]),
        index_in_document=np.array([index for document in documents for index in document.candidates]),
        **_count_characters([sentence.text for sentence in sentences]),
    )


def _of_candidates(documents: Sequence[Document], lists: Sequence[Sequence[T]]) -> list[T]:
    """Each document has a list with an item for each sentence. Gives the items of the sentences that may be picked."""
    return [items[i] for document, items in zip(documents, lists, strict=True) for i in document.candidates]


def _lengths(lists: Sequence[Sequence[object]]) -> Ints:
    return np.array(list(map(len, lists)), np.int64)


def _title(document: Document) -> Sequence[str]:
    """The words of the title. If the event has none, the longest heading above the text takes its place."""
    headings = (i for i in range(document.candidates[0]) if document.sentences[i].excluded == "heading")
    return document.title_words or max((document.words[i] for i in headings), key=len, default=())


def _mark(keys: Hashes, wanted: Hashes) -> Ints:
    """1 for the keys that are wanted, else 0. Of equal keys, only the first is marked."""
    marks = np.zeros(len(keys), np.int64)
    places, _ = find(keys, wanted)
    marks[places] = 1
    return marks


def _picture_lines(document: Document) -> list[Sequence[str]]:
    """In plain text, a long line without a sentence ending (a `fragment`) is all that is left of a picture."""
    lines = (document.words[i] for i, one in enumerate(document.sentences) if one.excluded in ("photo", "fragment"))
    return [words for words in lines if len(words) >= _FEWEST_PICTURE_WORDS]


def _under_pictures(documents: Sequence[Document], keys: Hashes) -> tuple[Ints, Ints]:
    """The fields `picture_uses` and `first_picture` for the words that have these keys."""
    by_document = list(map(_picture_lines, documents))
    lines = list(chain.from_iterable(by_document))
    token_counts = np.array([sum(map(len, own)) for own in by_document])
    picture_of_token = (ragged.positions(_lengths(by_document)) + 1).repeat(_lengths(lines))
    words, tokens = find(keys, keys_of(hash_words(lines), token_counts))
    uses = np.bincount(words, minlength=len(keys))
    first = np.full(len(keys), len(lines))
    np.minimum.at(first, words, picture_of_token[tokens])
    return uses, np.where(uses > 0, first, 0)


def _character_kinds() -> Ints:
    """For each code point, its place in `_COUNTED_CHARACTERS`, from 1. It is 0 for one that is not counted."""
    kinds = np.zeros(len(_LATIN_AND_PUNCTUATION), np.uint8)
    for kind, characters in enumerate(_COUNTED_CHARACTERS.values(), 1):
        kinds[list(map(ord, characters))] = kind
    return kinds


_KINDS = _character_kinds()


def _count_characters(texts: Sequence[str]) -> dict[str, Ints]:
    """For each name in `_COUNTED_CHARACTERS`, how many such characters each text has."""
    code_points = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)
    kinds = _KINDS.take(code_points, mode="clip")
    counted = (kinds > 0).nonzero()[0]
    counted_in_text = np.diff(counted.searchsorted(_lengths(texts).cumsum()), prepend=0)
    # The table has a row for each text and a column for each kind.
    width = len(_COUNTED_CHARACTERS)
    cells = ragged.owners(counted_in_text) * width + kinds[counted] - 1
    table = np.bincount(cells, minlength=len(texts) * width).reshape(-1, width)
    return dict(zip(_COUNTED_CHARACTERS, table.T, strict=True))

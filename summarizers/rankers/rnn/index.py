"""Documents in whole numbers: the first step to the default ranker's inputs, and what its training keeps on disk."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from summarizers.document import Document
from summarizers.rankers.rnn.vocabulary import Hashed, Hashes, Vocabulary, hash_words
from summarizers.scoring import Ints
from summarizers.text.words import Packed

T = TypeVar("T")

_MARKS = ('"“”„«»', "'‘’", ",", ":;", "?!", "()[]")
_UPPER, _DIGIT = len(_MARKS) + 1, len(_MARKS) + 2
_KINDS = np.array([_UPPER * c.isupper() + _DIGIT * c.isdigit() for c in map(chr, range(0x2020))], np.uint8)
for _kind, _marks in enumerate(_MARKS, 1):
    _KINDS[list(map(ord, _marks))] = _kind

# A word's key is 24 bits for its stem and 16 for itself, so kin sort side by side. That leaves 24 bits of 64.
_WORD_BITS, _KEY_BITS, _SPARE_BITS = 16, 40, 24
_SHORTEST_PICTURE_LINE = 8


class Indexed(NamedTuple):
    """The tokens, distinct words and sentences of a batch, article after article.

    Only the sentences that may be picked are in it, so menus, bylines and notices never change a ranking. The title
    and the lines under pictures, which say what an editor found important, mark the words that they hold.
    """

    sizes: Ints
    """For each article: how many tokens, distinct words and sentences it has."""
    tokens: Ints
    """For each word of the text, the number of its distinct word."""
    words: Ints
    """For each distinct word: vocabulary row, size, first of its kin, in the title, kin in the title, uses under
    pictures, and the first such picture (from 1)."""
    sentences: Ints
    """For each sentence: tokens, paragraph, index in its document, and how many characters it has of each kind."""


def starts(counts: Ints) -> Ints:
    return np.cumsum(counts) - counts


def join(batches: Sequence[Indexed]) -> Indexed:
    sizes, tokens, words, sentences = map(np.concatenate, zip(*batches, strict=True))
    offsets = starts(np.array([len(batch.words) for batch in batches]))
    return Indexed(sizes, tokens + offsets.repeat([len(batch.tokens) for batch in batches]), words, sentences)


def index(documents: Sequence[Document], vocabulary: Vocabulary) -> Indexed:
    candidates = [document.candidates for document in documents]
    packed = [Packed(document.words) for document in documents]
    every = _picked([document.sentences for document in documents], candidates)
    sentences = _count_characters([sentence.text for sentence in every])
    sentences[:, 0] = _picked([words.counts for words in packed], candidates)
    sentences[:, 1] = [sentence.paragraph for sentence in every]
    sentences[:, 2] = list(chain.from_iterable(candidates))
    sentence_counts = np.array(list(map(len, candidates)))
    token_counts = np.add.reduceat(sentences[:, 0], starts(sentence_counts))
    hashed = hash_words([_picked([words.lines for words in packed], candidates)])

    # Sorting values is several times faster than `argsort`, so each token's place rides along in the spare bits.
    keys = _keys(hashed) << _SPARE_BITS | np.arange(len(hashed.words), dtype=np.uint64)
    for start, end in pairwise([0, *token_counts.cumsum().tolist()]):
        keys[start:end].sort()
    places = (keys & 2**_SPARE_BITS - 1).view(np.int64)
    keys = _by_article(keys >> _SPARE_BITS, token_counts)
    is_new = _changes(keys)
    tokens = np.empty_like(places)
    tokens[places] = is_new.cumsum() - 1
    new = is_new.nonzero()[0]
    keys, places = keys[new], places[new]
    word_counts = np.bincount((keys >> _KEY_BITS).view(np.int64), minlength=len(documents))

    titles = [one.title_words or _headline(one, first) for one, (first, *_) in zip(documents, candidates, strict=True)]
    title_keys = _by_article(_keys(hash_words(titles)), np.array(list(map(len, titles))))
    words = np.zeros((7, len(keys)), np.int64)
    words[0] = vocabulary.rows(hashed.words[places], (document.language for document in documents), word_counts)
    words[1] = hashed.sizes[places]
    words[2] = _changes(keys >> _WORD_BITS)
    words[3, _find(keys, title_keys)[0]] = 1
    words[4, _find(keys >> _WORD_BITS, title_keys >> _WORD_BITS)[0]] = 1
    words[5:] = _under_pictures(documents, keys)
    return Indexed(np.stack([token_counts, word_counts, sentence_counts], axis=1), tokens, words.T, sentences)


def _picked(lists: Sequence[Sequence[T]], indices: Sequence[Sequence[int]]) -> list[T]:
    return [items[i] for items, own in zip(lists, indices, strict=True) for i in own]


def _headline(document: Document, first_candidate: int) -> Sequence[str]:
    """The longest heading above the text, which stands in for a title that the event lacks."""
    headings = (i for i in range(first_candidate) if document.sentences[i].excluded == "heading")
    return max((document.words[i] for i in headings), key=len, default=())


def _under_pictures(documents: Sequence[Document], keys: Hashes) -> tuple[Ints, Ints]:
    """In plain text, a long line without a sentence ending is all that is left of a picture."""
    each = [
        [
            words
            for i, sentence in enumerate(document.sentences)
            if sentence.excluded in ("photo", "fragment") and len(words := document.words[i]) >= _SHORTEST_PICTURE_LINE
        ]
        for document in documents
    ]
    lines = list(chain.from_iterable(each))
    wanted = _by_article(_keys(hash_words(lines)), np.array([sum(map(len, own)) for own in each]))
    numbers = np.array([n for own in each for n in range(1, len(own) + 1)], np.int64).repeat(list(map(len, lines)))
    places, found = _find(keys, wanted)
    uses, first = np.bincount(places, minlength=len(keys)), np.full(len(keys), len(lines))
    np.minimum.at(first, places, numbers[found])
    return uses, first * (uses > 0)


def _keys(hashed: Hashed) -> Hashes:
    return hashed.stems >> (64 - _KEY_BITS + _WORD_BITS) << _WORD_BITS | hashed.words >> (64 - _WORD_BITS)


def _by_article(keys: Hashes, counts: Ints) -> Hashes:
    articles: Hashes = np.arange(len(counts), dtype=np.uint64) << _KEY_BITS
    return keys | articles.repeat(counts)


def _changes(keys: Hashes) -> Ints:
    return np.append(True, keys[1:] != keys[:-1])


def _find(keys: Hashes, wanted: Hashes) -> tuple[Ints, Ints]:
    """Where the wanted keys that are among the sorted `keys` first stand, and which of the wanted ones those are."""
    places = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    found = (keys[places] == wanted).nonzero()[0]
    return places[found], found


def _count_characters(texts: Sequence[str]) -> Ints:
    """A row for each text, with its first three columns left empty."""
    kinds = _KINDS.take(np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32), mode="clip")
    marked = (kinds > 0).nonzero()[0]
    marked_counts = np.diff(marked.searchsorted(np.cumsum(list(map(len, texts)))), prepend=0)
    width = _DIGIT + 3
    cells = np.arange(2, len(texts) * width, width).repeat(marked_counts) + kinds[marked]
    return np.bincount(cells, minlength=len(texts) * width).reshape(-1, width)

"""Documents in whole numbers: the first step to the default ranker's inputs, and what its training keeps on disk."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from summarizers.document import Document
from summarizers.represent.ranker_vocabulary import Hashed, Hashes, Vocabulary, hash_words
from summarizers.scoring import Ints

_MARKS = ('"“”„«»', "'‘’", ",", ":;", "?!", "()[]")
_UPPER, _DIGIT = len(_MARKS) + 1, len(_MARKS) + 2
_KINDS = np.array([_UPPER * c.isupper() + _DIGIT * c.isdigit() for c in map(chr, range(0x2020))], np.uint8)
for _kind, _marks in enumerate(_MARKS, 1):
    _KINDS[list(map(ord, _marks))] = _kind

# A word's key is 24 bits for its stem and 16 for itself, so kin sort side by side. That leaves 24 bits of 64.
_WORD_BITS, _KEY_BITS, _SPARE_BITS = 16, 40, 24


class Indexed(NamedTuple):
    """The tokens, distinct words and sentences of a batch, article after article.

    Only the sentences that may be picked are in it, so an article is ranked alike on any page.
    """

    sizes: Ints
    """For each article: how many tokens, distinct words and sentences it has."""
    tokens: Ints
    """For each word of the text, the number of its distinct word."""
    words: Ints
    """For each distinct word: vocabulary row, size, first of its kin, in the title, kin in the title."""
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
    every = [(document, i) for document, indices in zip(documents, candidates, strict=True) for i in indices]
    texts = [document.words[i] for document, i in every]
    sentences = _count_characters([document.sentences[i].text for document, i in every])
    sentences[:, 0] = list(map(len, texts))
    sentences[:, 1] = [document.sentences[i].paragraph for document, i in every]
    sentences[:, 2] = list(chain.from_iterable(candidates))
    sentence_counts = np.array(list(map(len, candidates)))
    token_counts = np.add.reduceat(sentences[:, 0], starts(sentence_counts))
    hashed = hash_words(texts)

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
    words = np.empty((5, len(keys)), np.int64)
    words[0] = vocabulary.rows(hashed.words[places], (document.language for document in documents), word_counts)
    words[1] = hashed.sizes[places]
    words[2] = _changes(keys >> _WORD_BITS)
    words[3] = _first_matches(keys, title_keys)
    words[4] = _first_matches(keys >> _WORD_BITS, title_keys >> _WORD_BITS)
    return Indexed(np.stack([token_counts, word_counts, sentence_counts], axis=1), tokens, words.T, sentences)


def _headline(document: Document, first_candidate: int) -> Sequence[str]:
    """The longest heading above the text, which stands in for a title that the event lacks."""
    headings = (i for i in range(first_candidate) if document.sentences[i].excluded == "heading")
    return max((document.words[i] for i in headings), key=len, default=())


def _keys(hashed: Hashed) -> Hashes:
    return hashed.stems >> (64 - _KEY_BITS + _WORD_BITS) << _WORD_BITS | hashed.words >> (64 - _WORD_BITS)


def _by_article(keys: Hashes, counts: Ints) -> Hashes:
    articles: Hashes = np.arange(len(counts), dtype=np.uint64) << _KEY_BITS
    return keys | articles.repeat(counts)


def _changes(keys: Hashes) -> Ints:
    return np.append(True, keys[1:] != keys[:-1])


def _first_matches(keys: Hashes, wanted: Hashes) -> Ints:
    """A 1 where each wanted key first stands among the sorted `keys`."""
    places = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    found = np.zeros(len(keys), np.int64)
    found[places[keys[places] == wanted]] = 1
    return found


def _count_characters(texts: Sequence[str]) -> Ints:
    """A row for each text, with its first three columns left empty."""
    kinds = _KINDS.take(np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32), mode="clip")
    marked = (kinds > 0).nonzero()[0]
    marked_counts = np.diff(marked.searchsorted(np.cumsum(list(map(len, texts)))), prepend=0)
    width = _DIGIT + 3
    cells = np.arange(2, len(texts) * width, width).repeat(marked_counts) + kinds[marked]
    return np.bincount(cells, minlength=len(texts) * width).reshape(-1, width)

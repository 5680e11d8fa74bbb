"""A document's candidate sentences as bags of terms: words, stems or pairs of words."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import chain, count, pairwise
from typing import Any, NamedTuple, Self

import numpy as np
import Stemmer
from scipy.sparse import csr_array

from summarizers.document import Document
from summarizers.scoring import Floats, Ints
from summarizers.text.languages.language import Language

_LONGEST_LANCASTER_WORD = 64


class Tokens(NamedTuple):
    """Token `i` is the term `terms[ids[i]]` in sentence `owners[i]`, of `size` sentences."""

    terms: Sequence[Any]
    ids: Ints
    owners: Ints
    size: int

    @classmethod
    def of(cls, sentences: Sequence[Sequence[Hashable]]) -> Self:
        terms, ids = _number(list(chain.from_iterable(sentences)))
        return cls(terms, ids, np.repeat(np.arange(len(sentences)), list(map(len, sentences))), len(sentences))

    def without_stop_words(self, language: Language) -> "Tokens":
        kept = ~np.fromiter(map(language.stop_words.__contains__, self.terms), bool, len(self.terms))
        tokens = kept[self.ids]
        terms = [term for term, is_kept in zip(self.terms, kept.tolist(), strict=True) if is_kept]
        return Tokens(terms, (np.cumsum(kept) - 1)[self.ids[tokens]], self.owners[tokens], self.size)

    def stemmed(self, language: Language, stemmer: str = "snowball") -> "Tokens":
        """`porter` and `lancaster` know English only, so other languages get their Snowball stemmer."""
        name = stemmer if language.stemmer == "english" and stemmer != "snowball" else language.stemmer
        if name is None:
            return self
        stems, ids = _number(_stemmer(name)(self.terms))
        return Tokens(stems, ids[self.ids], self.owners, self.size)

    def counts(self) -> csr_array:
        """How often each term occurs in each sentence."""
        width = max(1, len(self.terms))
        # A cell is a place in the table of sentences by terms, counted row by row.
        cells, counts = np.unique(self.owners * width + self.ids, return_counts=True)
        starts = np.searchsorted(cells, np.arange(self.size + 1) * width)
        return csr_array((counts.astype(np.float64), cells % width, starts), shape=(self.size, width))

    def offsets(self) -> Ints:
        """Where each sentence's tokens start, and the last one's end."""
        return np.searchsorted(self.owners, np.arange(self.size + 1))


def candidate_words(document: Document) -> list[Sequence[str]]:
    """The words of each sentence that may be picked. The other sentences must not change a ranking."""
    return [document.words[i] for i in document.candidates]


def content_words(document: Document) -> Tokens:
    return Tokens.of(candidate_words(document)).without_stop_words(document.rules)


def idf(counts: csr_array) -> Floats:
    """Each term's smoothed inverse frequency, with the article's sentences as the documents."""
    sentences, terms = counts.shape
    weights: Floats = np.log((1 + sentences) / (1 + np.bincount(counts.indices, minlength=terms))) + 1
    return weights


def tfidf(stemmer: str | None, document: Document) -> csr_array:
    tokens = content_words(document)
    counts = (tokens.stemmed(document.rules, stemmer) if stemmer else tokens).counts()
    counts.data *= idf(counts)[counts.indices]
    return counts


def bigrams(document: Document) -> csr_array:
    return Tokens.of([list(pairwise(words)) for words in candidate_words(document)]).counts()


def _number(items: Sequence[Hashable]) -> tuple[list[Any], Ints]:
    """The distinct items, and the place of every item among them."""
    places = dict(zip(dict.fromkeys(items), count()))
    return list(places), np.fromiter(map(places.__getitem__, items), np.int64, len(items))


@cache
def _stemmer(name: str) -> Callable[[Sequence[str]], list[str]]:
    if name == "lancaster":
        from nltk.stem import LancasterStemmer  # Importing nltk takes a second.

        stem = LancasterStemmer().stem
        return lambda words: [stem(word[:_LONGEST_LANCASTER_WORD]) for word in words]
    # Without a cache: every word is stemmed once an article, and stemming is faster than tending one.
    stem_all: Callable[[Sequence[str]], list[str]] = Stemmer.Stemmer(name, 0).stemWords
    return stem_all

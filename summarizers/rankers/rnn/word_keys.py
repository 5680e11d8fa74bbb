"""Finds the distinct words of each article by sorting numbers.

Each token gets a key of 64 bits, with three fields:

    | article: 24 bits | hash of the stem: 24 bits | hash of the word: 16 bits |

When keys are sorted, equal words stand together, then the words of one stem group, then those of one article.
"""

from typing import NamedTuple

import numpy as np

from summarizers import ragged
from summarizers.rankers.rnn.vocabulary import Hashed, Hashes
from summarizers.scoring import Bools, Ints

_ARTICLE_BITS, _STEM_BITS, _WORD_BITS = 24, 24, 16


class DistinctWords(NamedTuple):
    """The words of a batch, numbered in the order of their keys."""

    keys: Hashes
    first_tokens: Ints
    """For each word, the place of its first token."""
    counts: Ints
    """For each article, how many words it has."""
    of_tokens: Ints
    """For each token, the number of its word."""


def distinct_words(tokens: Hashed, token_counts: Ints) -> DistinctWords:
    """`token_counts` says how many of the tokens each article has."""
    keys, places = _sort_each_article(_stem_and_word(tokens), token_counts)
    keys = _with_article(keys, token_counts)
    is_new = differs_from_previous(keys)
    of_tokens = np.empty_like(places)
    of_tokens[places] = is_new.cumsum() - 1
    new = is_new.nonzero()[0]
    counts = np.bincount(_article_of(keys[new]), minlength=len(token_counts))
    return DistinctWords(keys[new], places[new], counts, of_tokens)


def keys_of(tokens: Hashed, token_counts: Ints) -> Hashes:
    """The key of each token."""
    return _with_article(_stem_and_word(tokens), token_counts)


def stem_keys(keys: Hashes) -> Hashes:
    """Drops the word's field, so that all words of a stem group have one key."""
    return keys >> _WORD_BITS


def differs_from_previous(keys: Hashes) -> Bools:
    """[7, 7, 9] gives [True, False, True]."""
    return np.append(True, keys[1:] != keys[:-1])


def find(keys: Hashes, wanted: Hashes) -> tuple[Ints, Ints]:
    """Looks for `wanted` in the sorted `keys`. Gives the places of the matches in `keys`, and in `wanted`.

    Keys [3, 5, 5] and wanted [4, 5] give [1] and [1]: of equal keys, the first is the match.
    """
    places = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    found = (keys[places] == wanted).nonzero()[0]
    return places[found], found


def _stem_and_word(tokens: Hashed) -> Hashes:
    """Keys whose article field is still empty."""
    keys: Hashes = _highest_bits(tokens.stems, _STEM_BITS) << _WORD_BITS | _highest_bits(tokens.words, _WORD_BITS)
    return keys


def _highest_bits(hashes: Hashes, count: int) -> Hashes:
    """The highest 8 bits of 0xAB00_0000_0000_0001 are 0xAB."""
    return hashes >> (64 - count)


def _with_article(keys: Hashes, token_counts: Ints) -> Hashes:
    articles: Hashes = np.arange(len(token_counts), dtype=np.uint64) << (_STEM_BITS + _WORD_BITS)
    return keys | articles.repeat(token_counts)


def _article_of(keys: Hashes) -> Ints:
    return (keys >> (_STEM_BITS + _WORD_BITS)).view(np.int64)


def _sort_each_article(keys: Hashes, token_counts: Ints) -> tuple[Hashes, Ints]:
    """The sorted keys, and the place that each came from. For one article, [9, 4, 7] gives [4, 7, 9] and [1, 2, 0].

    `sort` is several times faster than `argsort`. So each key carries its place along in its lowest bits, in the
    room that the empty article field leaves.
    """
    packed = keys << _ARTICLE_BITS | np.arange(len(keys), dtype=np.uint64)
    for article in ragged.slices(token_counts):
        packed[article].sort()
    places = packed & (2**_ARTICLE_BITS - 1)
    return packed >> _ARTICLE_BITS, places.view(np.int64)

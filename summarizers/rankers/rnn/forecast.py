"""Computes how many words each set of the best sentences is expected to share with a summary.

The network gives each word the chance that a summary uses it. Words that stand in the same shortlisted sentences
are added up first. One matrix product then values every set of every article.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from summarizers import ragged
from summarizers.rankers.rnn.index import Indexed
from summarizers.rankers.rnn.sentence_sets import SETS, SHORTLIST, members, set_of_one
from summarizers.scoring import Floats, Ints


class Forecast(NamedTuple):
    """What the selector knows about one article."""

    order: list[int]
    """The sentences that may be picked, best first. The first eight are the shortlist."""
    shared_words: Floats
    """For each set, how many words it is expected to share with a summary. A word counts once in each sentence."""
    token_counts: Ints
    """For each shortlisted sentence, how many tokens it has."""
    tokens: Ints
    """The tokens of the shortlisted sentences, as rows of `use_chances`."""
    use_chances: Floats
    """For each word of the batch, the chances that a summary uses it at least once, at least twice, and so on."""


def forecasts(batch: Indexed, scores: Floats, use_chances: Floats) -> list[Forecast]:
    """A forecast for each article. `scores` has the highlight score of each sentence."""
    sentence_counts, token_counts = batch.sizes.sentences, batch.sentences.token_count
    articles = ragged.owners(sentence_counts)
    best_first = np.lexsort((-scores.round(9), articles))
    ranks = ragged.positions(sentence_counts)
    is_listed = ranks < SHORTLIST
    shortlist = best_first[is_listed]

    counts = token_counts[shortlist]
    tokens = batch.tokens[ragged.starts(token_counts)[shortlist].repeat(counts) + ragged.positions(counts)]
    shared_words = _shared_words(batch, tokens, set_of_one(ranks[is_listed]).repeat(counts), use_chances)

    order = batch.sentences.index_in_document[best_first].tolist()
    each_article = zip(
        shared_words,
        ragged.slices(sentence_counts),
        ragged.slices(np.minimum(sentence_counts, SHORTLIST)),
        ragged.slices(np.bincount(articles[is_listed], counts).astype(int)),
        strict=True,
    )
    return [
        Forecast(order[own_sentences], shared, counts[own_shortlist], tokens[own_tokens], use_chances)
        for shared, own_sentences, own_shortlist, own_tokens in each_article
    ]


def _shared_words(batch: Indexed, tokens: Ints, token_sets: Ints, use_chances: Floats) -> Floats:
    """A row for each article and a column for each set. `token_sets` has each token's sentence, as a set of one."""
    articles = len(batch.sizes.words)
    holders = np.zeros(len(use_chances), np.int64)  # For each word, the set of the sentences that hold it.
    np.bitwise_or.at(holders, tokens, token_sets)
    words = holders.nonzero()[0]
    cells = ragged.owners(batch.sizes.words)[words] * SETS + holders[words]
    by_holders = [
        np.bincount(cells, chance, articles * SETS).reshape(articles, SETS) for chance in use_chances[words].T
    ]
    return np.hstack(by_holders) @ _has_word_so_often(len(by_holders))


@cache
def _has_word_so_often(most_uses: int) -> Floats:
    """1 where a set (the column) has a word at least once. The row is the set of sentences that hold the word.

    The same table for at least twice follows below it, and so on.
    """
    sentences_in_common = members() @ members().T
    return np.concatenate([sentences_in_common >= uses for uses in range(1, most_uses + 1)]).astype(np.float64)

"""What the default ranker reads: numbers about each sentence, and about each distinct word of an article."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizers.rankers.rnn.index import Indexed, starts
from summarizers.scoring import Floats, Ints

WORD_FEATURES = 16
SENTENCE_FEATURES = 23
_USUAL_TOKENS = (100, 3000)
"""Training sees few articles outside this range, so a size outside it counts as the nearest one inside."""

RUN = 32
"""The RNN reads an article in runs of this many sentences, side by side, so that no batch takes more steps."""


class Inputs(NamedTuple):
    """A batch, flat: the sentences, words and tokens of all articles follow each other."""

    word_rows: Ints
    word_features: Floats
    tokens: Ints
    token_sentences: Ints
    token_starts: Ints
    """Each sentence's first token, and then the number of tokens."""
    first_sentences: Ints
    sentence_features: Floats
    packed_order: Ints
    """The sentences in the order in which an RNN reads them: each run's first, then each one's second."""
    step_sizes: Ints


def encode(batch: Indexed, rarity: Floats) -> Inputs:
    """Serving and training both call it. `rarity` is the vocabulary's."""
    sizes, tokens, words, sentences = batch
    token_counts, _, sentence_counts = sizes.T
    token_sentences = np.arange(len(sentences)).repeat(sentences[:, 0])
    token_starts = np.append(0, np.cumsum(sentences[:, 0]))
    first_sentences, last_sentences = np.full(len(words), len(sentences)), np.zeros(len(words), np.int64)
    np.minimum.at(first_sentences, tokens, token_sentences)
    np.maximum.at(last_sentences, tokens, token_sentences)

    owners = np.arange(len(sizes)).repeat(sentence_counts)
    positions = np.arange(len(sentences)) - starts(sentence_counts)[owners]
    share = positions / sentence_counts[owners]
    early = 1 / (1 + positions)
    depth = np.log1p(positions) / 4
    size = np.log(token_counts.clip(*_USUAL_TOKENS)) / 4 - 1.5

    rows, letters, first_of_kin, in_title, kin_in_title, pictures, first_picture = words.T
    kin = first_of_kin.cumsum() - 1
    kin_sentences = np.full(len(words), len(sentences))
    np.minimum.at(kin_sentences, kin, first_sentences)
    uses = np.bincount(tokens, minlength=len(words))
    log_kin_uses = np.log(np.bincount(kin, uses))[kin]
    log_uses = np.log(uses)
    word_rarity = rarity[rows].astype(np.float64)
    kin_in_title = np.bincount(kin, kin_in_title)[kin]
    word_owners = owners[first_sentences]
    title_size = np.bincount(word_owners, in_title * word_rarity, len(sizes))
    has_title = np.bincount(word_owners, kin_in_title, len(sizes)) > 0
    early_picture = (first_picture > 0) / np.maximum(1, first_picture)
    word_features = _columns(
        log_uses / 2,
        log_kin_uses / 2,
        uses > 1,
        early[first_sentences],
        depth[first_sentences],
        early[kin_sentences[kin]],
        share[last_sentences],
        np.bincount(tokens, early[token_sentences], len(words)) ** 0.5,
        np.minimum(letters, 16) / 8,
        word_rarity,
        size[word_owners],
        in_title,
        kin_in_title,
        has_title[word_owners],
        np.log1p(pictures) / 2,
        early_picture,
    )

    def total(of_words: NDArray[Any]) -> NDArray[Any]:
        return np.add.reduceat(of_words.take(tokens), token_starts[:-1])

    length = np.maximum(1, sentences[:, 0])
    weight = total(word_rarity**2) ** 0.5 + 0.1
    rarities = total(word_rarity) + 0.1
    opens = (np.diff(sentences[:, 1], prepend=0) != 0) | (positions == 0)
    quotes = sentences[:, 3]
    sentence_features = _columns(
        positions == 0,
        early,
        depth,
        share,
        np.log1p(_before(sentences[:, 0], owners, positions)) / 6,
        size[owners],
        np.log(length) / 2 - 1.5,
        opens,
        1 / (_before(opens, owners, positions) + opens),
        _before(quotes, owners, positions) % 2,
        *np.log1p(sentences[:, 3:]).T / 2,
        total(word_rarity**2 * log_kin_uses) / weight / 4,
        total(word_rarity * in_title / (uses**0.5) ** 0.5) / (title_size[owners] + 1),
        np.bincount(first_sentences, word_rarity * log_uses, len(sentences)) / weight / 2,
        (total(word_rarity * (pictures > 0)) / rarities) ** 2,
        (total(word_rarity * early_picture) / rarities) ** 2,
    )

    steps = positions % RUN
    runs = np.cumsum(steps == 0) - 1
    longest_first = np.argsort(np.argsort(-np.bincount(runs), kind="stable"))
    packed_order = np.argsort(steps * len(longest_first) + longest_first[runs])
    return Inputs(
        rows.astype(np.int64),
        word_features,
        tokens,
        token_sentences,
        token_starts,
        first_sentences,
        sentence_features,
        packed_order,
        np.bincount(steps),
    )


def _before(values: NDArray[Any], owners: Ints, positions: Ints) -> Ints:
    """For each sentence, the sum of `values` over the earlier sentences of its article."""
    running = starts(values)
    return running - running.take(np.arange(len(owners)) - positions)


def _columns(*columns: NDArray[Any]) -> Floats:
    return np.array(columns, np.float32).T

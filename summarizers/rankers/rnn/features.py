"""What the network reads: numbers about each word of an article, and about each sentence.

To add a feature, add a line to `word_features` or `sentence_features`, raise the count above it, and train again.
The constants in those lines only bring each feature to about the range from -1 to 1.
"""

from typing import NamedTuple

import numpy as np

from summarizers import ragged
from summarizers.rankers.rnn.index import Indexed
from summarizers.scoring import Floats, Ints, Numbers

WORD_FEATURES = 16
SENTENCE_FEATURES = 23

RUN = 32
"""The GRU reads an article in runs of this many sentences, side by side, so that no batch takes more steps."""

_USUAL_TOKENS = (100, 3000)
"""Training sees few articles outside this range, so a size outside it counts as the nearest one inside."""


class Inputs(NamedTuple):
    """The arguments of the network, for a batch."""

    word_rows: Ints
    word_features: Floats
    tokens: Ints
    """For each token, its word."""
    token_sentences: Ints
    """For each token, its sentence."""
    token_starts: Ints
    """For each sentence, its first token. One more item at the end is the number of tokens."""
    first_sentences: Ints
    """For each word, the first sentence that holds it."""
    sentence_features: Floats
    packed_order: Ints
    """The sentences in the order in which the GRU reads them: the first of each run, then the second of each."""
    step_sizes: Ints
    """For each step of the GRU, how many runs still have a sentence."""


class Statistics:
    """What several features are computed from. `rarity` is the vocabulary's."""

    def __init__(self, batch: Indexed, rarity: Floats) -> None:
        self.batch = batch
        word_count, sentence_count = len(batch.words.row), len(batch.sentences.token_count)

        # For each token.
        self.token_sentence = ragged.owners(batch.sentences.token_count)

        # For each sentence.
        self.token_starts = np.append(0, np.cumsum(batch.sentences.token_count))
        self.sentence_article = ragged.owners(batch.sizes.sentences)
        self.position = ragged.positions(batch.sizes.sentences)
        self.relative_position = self.position / batch.sizes.sentences[self.sentence_article]
        self.earliness = 1 / (1 + self.position)
        self.log_position = np.log1p(self.position) / 4

        # For each word.
        self.first_sentence = _smallest_by(batch.tokens, self.token_sentence, word_count, sentence_count)
        self.word_article = self.sentence_article[self.first_sentence]
        self.stem_group = batch.words.opens_stem_group.cumsum() - 1
        self.uses = np.bincount(batch.tokens, minlength=word_count)
        self.log_uses = np.log(self.uses)
        self.log_stem_uses = np.log(np.bincount(self.stem_group, self.uses))[self.stem_group]
        self.rarity = rarity[batch.words.row].astype(np.float64)
        self.picture_earliness = (batch.words.first_picture > 0) / np.maximum(1, batch.words.first_picture)

        # For each article.
        self.log_article_size = np.log(batch.sizes.tokens.clip(*_USUAL_TOKENS)) / 4 - 1.5

    def sum_by_sentence(self, of_words: Numbers) -> Numbers:
        """For each sentence, the sum over its tokens of a value that each word has."""
        return np.add.reduceat(of_words.take(self.batch.tokens), self.token_starts[:-1])

    def sum_by_article(self, of_words: Numbers) -> Numbers:
        """For each article, the sum of a value over its words."""
        return np.bincount(self.word_article, of_words, len(self.batch.sizes.words))

    def sum_before(self, of_sentences: Numbers) -> Numbers:
        """For each sentence, the sum of a value over the earlier sentences of its article."""
        return ragged.sum_before(of_sentences, self.batch.sizes.sentences)


def word_features(stats: Statistics) -> dict[str, Numbers]:
    """Each feature has a number for each word."""
    words, tokens = stats.batch.words, stats.batch.tokens
    word_count, sentence_count = len(words.row), len(stats.position)
    last_sentence = np.zeros(word_count, np.int64)
    np.maximum.at(last_sentence, tokens, stats.token_sentence)
    first_of_stem = _smallest_by(stats.stem_group, stats.first_sentence, word_count, sentence_count)[stats.stem_group]
    stem_in_title = np.bincount(stats.stem_group, words.stem_in_title)[stats.stem_group]
    return {
        "uses": stats.log_uses / 2,
        "stem_uses": stats.log_stem_uses / 2,
        "is_repeated": stats.uses > 1,
        "first_use_earliness": stats.earliness[stats.first_sentence],
        "first_use_position": stats.log_position[stats.first_sentence],
        "stem_first_use_earliness": stats.earliness[first_of_stem],
        "last_use_position": stats.relative_position[last_sentence],
        "early_uses": np.bincount(tokens, stats.earliness[stats.token_sentence], word_count) ** 0.5,
        "size": np.minimum(words.size, 16) / 8,
        "rarity": stats.rarity,
        "article_size": stats.log_article_size[stats.word_article],
        "in_title": words.in_title,
        "stem_in_title": stem_in_title,
        "article_has_title": (stats.sum_by_article(stem_in_title) > 0)[stats.word_article],
        "picture_uses": np.log1p(words.picture_uses) / 2,
        "picture_earliness": stats.picture_earliness,
    }


def sentence_features(stats: Statistics) -> dict[str, Numbers]:
    """Each feature has a number for each sentence. Where words are summed, a rare word weighs more."""
    words, sentences, rarity = stats.batch.words, stats.batch.sentences, stats.rarity
    opens_paragraph = (np.diff(sentences.paragraph, prepend=0) != 0) | (stats.position == 0)
    rarity_sum = stats.sum_by_sentence(rarity) + 0.1
    rarity_norm = stats.sum_by_sentence(rarity**2) ** 0.5 + 0.1
    title_weight = stats.sum_by_article(words.in_title * rarity)[stats.sentence_article] + 1
    introduced = np.bincount(stats.first_sentence, rarity * stats.log_uses, len(stats.position))
    return {
        "is_first": stats.position == 0,
        "earliness": stats.earliness,
        "position": stats.log_position,
        "relative_position": stats.relative_position,
        "tokens_before": np.log1p(stats.sum_before(sentences.token_count)) / 6,
        "article_size": stats.log_article_size[stats.sentence_article],
        "length": np.log(np.maximum(1, sentences.token_count)) / 2 - 1.5,
        "opens_paragraph": opens_paragraph,
        "paragraph_earliness": 1 / (stats.sum_before(opens_paragraph) + opens_paragraph),
        "starts_inside_quotation": stats.sum_before(sentences.quote_marks) % 2,
        "quote_marks": np.log1p(sentences.quote_marks) / 2,
        "apostrophes": np.log1p(sentences.apostrophes) / 2,
        "commas": np.log1p(sentences.commas) / 2,
        "colons": np.log1p(sentences.colons) / 2,
        "question_marks": np.log1p(sentences.question_marks) / 2,
        "brackets": np.log1p(sentences.brackets) / 2,
        "capitals": np.log1p(sentences.capitals) / 2,
        "digits": np.log1p(sentences.digits) / 2,
        # Its words are ones that the article uses often.
        "centrality": stats.sum_by_sentence(rarity**2 * stats.log_stem_uses) / rarity_norm / 4,
        # A title word that the article uses all the time says less about one sentence.
        "title_overlap": stats.sum_by_sentence(rarity * words.in_title / (stats.uses**0.5) ** 0.5) / title_weight,
        # It is the first to use words that the article then uses often.
        "introduces_topics": introduced / rarity_norm / 2,
        "picture_overlap": (stats.sum_by_sentence(rarity * (words.picture_uses > 0)) / rarity_sum) ** 2,
        "early_picture_overlap": (stats.sum_by_sentence(rarity * stats.picture_earliness) / rarity_sum) ** 2,
    }


def encode(batch: Indexed, rarity: Floats) -> Inputs:
    """The network's inputs. Serving and training both call this. `rarity` is the vocabulary's."""
    stats = Statistics(batch, rarity)
    packed_order, step_sizes = _reading_order(stats.position)
    return Inputs(
        word_rows=batch.words.row.astype(np.int64),
        word_features=_as_matrix(word_features(stats)),
        tokens=batch.tokens,
        token_sentences=stats.token_sentence,
        token_starts=stats.token_starts,
        first_sentences=stats.first_sentence,
        sentence_features=_as_matrix(sentence_features(stats)),
        packed_order=packed_order,
        step_sizes=step_sizes,
    )


def _reading_order(positions: Ints) -> tuple[Ints, Ints]:
    """The fields `packed_order` and `step_sizes`. Within a step, torch wants the longest run first."""
    steps = positions % RUN
    runs = np.cumsum(steps == 0) - 1
    rank_by_length = np.argsort(np.argsort(-np.bincount(runs), kind="stable"))
    return np.argsort(steps * len(rank_by_length) + rank_by_length[runs]), np.bincount(steps)


def _smallest_by(groups: Ints, values: Ints, group_count: int, above_all: int) -> Ints:
    """The smallest value in each group. Groups [0, 1, 0] and values [5, 6, 2] give [2, 6]."""
    smallest = np.full(group_count, above_all)
    np.minimum.at(smallest, groups, values)
    return smallest


def _as_matrix(features: dict[str, Numbers]) -> Floats:
    """A column for each feature."""
    return np.array(list(features.values()), np.float32).T

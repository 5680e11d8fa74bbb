"""What the network reads: numbers about each word of an article, and about each sentence.

To add a feature, add a line at the end of one of the two tables, and train again. A model folder names the features
that it was trained on and gets only those. So never change what an existing name computes.

In each line, `s` is the batch's `Statistics`. The constants only bring a feature to about the range from -1 to 1.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from summarizers.errors import ConfigurationError
from summarizers.model import Model
from summarizers.rankers.rnn.index import Indexed
from summarizers.rankers.rnn.statistics import Statistics
from summarizers.rankers.rnn.vocabulary import ranker_part
from summarizers.scoring import Floats, Ints, Numbers

Feature = Callable[[Statistics], Numbers]

WORD_FEATURES: dict[str, Feature] = {
    "uses": lambda s: s.log_uses / 2,
    "stem_uses": lambda s: s.log_stem_uses / 2,
    "is_repeated": lambda s: s.uses > 1,
    "first_use_earliness": lambda s: s.earliness[s.first_sentence],
    "first_use_position": lambda s: s.log_position[s.first_sentence],
    "stem_first_use_earliness": lambda s: s.earliness[s.first_sentence_of_stem()],
    "last_use_position": lambda s: s.relative_position[s.last_sentence()],
    "early_uses": lambda s: s.sum_by_word(s.earliness[s.token_sentence]) ** 0.5,
    "size": lambda s: np.minimum(s.words.size, 16) / 8,
    "rarity": lambda s: s.rarity,
    "article_size": lambda s: s.log_article_size[s.word_article],
    "in_title": lambda s: s.words.in_title,
    "stem_in_title": lambda s: s.stem_in_title,
    "article_has_title": lambda s: (s.sum_by_article(s.stem_in_title) > 0)[s.word_article],
    "picture_uses": lambda s: np.log1p(s.words.picture_uses) / 2,
    "picture_earliness": lambda s: s.picture_earliness,
    # A teaser is often the article's first words, cut off at some length.
    "among_first_tokens": lambda s: 20 / (20 + s.tokens_before_first_use()),
    # A summary takes over phrases, so a word beside an important one is likelier too.
    "beside_title_words": lambda s: s.neighbours_at_first_use(s.stem_in_title * s.rarity),
    "beside_topic_words": lambda s: s.neighbours_at_first_use(s.log_stem_uses * s.rarity) / 2,
}

SENTENCE_FEATURES: dict[str, Feature] = {
    "is_first": lambda s: s.position == 0,
    "earliness": lambda s: s.earliness,
    "position": lambda s: s.log_position,
    "relative_position": lambda s: s.relative_position,
    "tokens_before": lambda s: np.log1p(s.sum_before(s.sentences.token_count)) / 6,
    "article_size": lambda s: s.log_article_size[s.sentence_article],
    "length": lambda s: np.log(np.maximum(1, s.sentences.token_count)) / 2 - 1.5,
    "opens_paragraph": lambda s: s.opens_paragraph,
    "paragraph_earliness": lambda s: 1 / (s.sum_before(s.opens_paragraph) + s.opens_paragraph),
    "starts_inside_quotation": lambda s: s.sum_before(s.sentences.quote_marks) % 2,
    "quote_marks": lambda s: np.log1p(s.sentences.quote_marks) / 2,
    "apostrophes": lambda s: np.log1p(s.sentences.apostrophes) / 2,
    "commas": lambda s: np.log1p(s.sentences.commas) / 2,
    "colons": lambda s: np.log1p(s.sentences.colons) / 2,
    "question_marks": lambda s: np.log1p(s.sentences.question_marks) / 2,
    "brackets": lambda s: np.log1p(s.sentences.brackets) / 2,
    "capitals": lambda s: np.log1p(s.sentences.capitals) / 2,
    "digits": lambda s: np.log1p(s.sentences.digits) / 2,
    # Its rare words are ones that the article uses often.
    "centrality": lambda s: s.sum_by_sentence(s.rarity**2 * s.log_stem_uses) / s.rarity_norm / 4,
    # A title word that the article uses all the time says less about one sentence.
    "title_overlap": lambda s: s.sum_by_sentence(s.rarity * s.words.in_title / (s.uses**0.5) ** 0.5) / s.title_rarity,
    # It is the first to use words that the article then uses often.
    "introduces_topics": lambda s: s.sum_of_new_words(s.rarity * s.log_uses) / s.rarity_norm / 2,
    "picture_overlap": lambda s: (s.sum_by_sentence(s.rarity * (s.words.picture_uses > 0)) / s.rarity_sum) ** 2,
    "early_picture_overlap": lambda s: (s.sum_by_sentence(s.rarity * s.picture_earliness) / s.rarity_sum) ** 2,
    "share_of_paragraph": lambda s: s.sentences.token_count / np.maximum(1, s.paragraph_size()),
    "share_of_title_words": lambda s: s.sum_by_sentence(s.rarity * s.stem_in_title) / s.rarity_sum * 2,
    "share_of_new_words": lambda s: s.sum_of_new_words(s.rarity) / s.rarity_sum,
    # An intro that stands above the text says little that the text does not say again.
    "share_of_single_words": lambda s: s.sum_by_sentence(s.rarity * (s.log_stem_uses == 0)) / s.rarity_sum,
    # Runs of words from a line under a picture, and how many such lines the article has.
    "picture_phrases": lambda s: s.share_of_pairs(s.words.picture_uses > 0) ** 2,
    "first_picture_phrases": lambda s: s.share_of_pairs(s.words.first_picture == 1) ** 0.5,
    "title_phrases": lambda s: s.share_of_pairs(s.stem_in_title > 0) ** 0.5,
    "pictures": lambda s: np.log1p(s.sum_by_article(s.words.picture_uses) / 10)[s.sentence_article] / 2,
}

RUN = 32
"""The GRU reads an article in runs of this many sentences, side by side, so that no batch takes more steps."""


class FeatureNames(NamedTuple):
    """The features that a network reads, in the order of its inputs."""

    words: Sequence[str]
    sentences: Sequence[str]


ALL_FEATURES = FeatureNames(tuple(WORD_FEATURES), tuple(SENTENCE_FEATURES))
_FIRST_FEATURES = FeatureNames(ALL_FEATURES.words[:16], ALL_FEATURES.sentences[:23])
"""What a ranker reads if its model folder names no features."""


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
    sentence_counts: Ints
    """For each article, how many sentences it has."""
    sentence_articles: Ints
    """For each sentence, its article."""
    sentence_features: Floats
    packed_order: Ints
    """The sentences in the order in which the GRU reads them: the first of each run, then the second of each."""
    step_sizes: Ints
    """For each step of the GRU, how many runs still have a sentence."""


def feature_names(model: Model) -> FeatureNames:
    """The features that the model's ranker was trained on."""
    stored = ranker_part(model).config.get("features")
    names = FeatureNames(**stored) if stored else _FIRST_FEATURES
    if unknown := {*names.words} - {*WORD_FEATURES} | {*names.sentences} - {*SENTENCE_FEATURES}:
        raise ConfigurationError(
            f"the ranker in {model.folder} reads the feature '{min(unknown)}', which this release lacks:"
            " upgrade standfirst, or train the ranker again"
        )
    return names


def encode(batch: Indexed, rarity: Floats, names: FeatureNames) -> Inputs:
    """The network's inputs. Serving and training both call this. `rarity` is the vocabulary's."""
    statistics = Statistics(batch, rarity)
    packed_order, step_sizes = _reading_order(statistics.position)
    return Inputs(
        word_rows=batch.words.row.astype(np.int64),
        word_features=_as_columns(WORD_FEATURES[name](statistics) for name in names.words),
        tokens=batch.tokens,
        token_sentences=statistics.token_sentence,
        token_starts=statistics.token_starts,
        first_sentences=statistics.first_sentence,
        sentence_counts=batch.sizes.sentences,
        sentence_articles=statistics.sentence_article,
        sentence_features=_as_columns(SENTENCE_FEATURES[name](statistics) for name in names.sentences),
        packed_order=packed_order,
        step_sizes=step_sizes,
    )


def _reading_order(positions: Ints) -> tuple[Ints, Ints]:
    """The fields `packed_order` and `step_sizes`. Within a step, torch wants the longest run first."""
    steps = positions % RUN
    runs = np.cumsum(steps == 0) - 1
    rank_by_length = np.argsort(np.argsort(-np.bincount(runs), kind="stable"))
    return np.argsort(steps * len(rank_by_length) + rank_by_length[runs]), np.bincount(steps)


def _as_columns(features: Iterable[Numbers]) -> Floats:
    return np.array(list(features), np.float32).T

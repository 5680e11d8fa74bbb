"""What the features are computed from: counts and positions for the tokens, words and sentences of a batch."""

import numpy as np

from summarizers import ragged
from summarizers.rankers.rnn.index import Indexed
from summarizers.scoring import Bools, Floats, Ints, Numbers

_USUAL_TOKENS = (100, 3000)
"""Training sees few articles outside this range, so a size outside it counts as the nearest one inside."""


class Statistics:
    """Values that several features need. `rarity` is the vocabulary's."""

    def __init__(self, batch: Indexed, rarity: Floats) -> None:
        self.sizes, self.tokens, self.words, self.sentences = batch

        # For each token.
        self.token_sentence = ragged.owners(self.sentences.token_count)

        # For each sentence.
        self.token_starts = np.append(0, np.cumsum(self.sentences.token_count))
        self.sentence_article = ragged.owners(self.sizes.sentences)
        self.position = ragged.positions(self.sizes.sentences)
        self.relative_position = self.position / self.sizes.sentences[self.sentence_article]
        self.earliness = 1 / (1 + self.position)
        self.log_position = np.log1p(self.position) / 4
        self.opens_paragraph = (np.diff(self.sentences.paragraph, prepend=0) != 0) | (self.position == 0)

        # For each word.
        self.word_article = ragged.owners(self.sizes.words)
        self.first_token = _smallest_by(self.tokens, np.arange(len(self.tokens)), len(self.word_article))
        self.first_sentence = self.token_sentence[self.first_token]
        self.stem_group = self.words.opens_stem_group.cumsum() - 1
        self.uses = np.bincount(self.tokens, minlength=len(self.word_article))
        self.log_uses = np.log(self.uses)
        self.log_stem_uses = np.log(self.sum_by_stem(self.uses))
        self.stem_in_title = self.sum_by_stem(self.words.stem_in_title)
        self.rarity = rarity[self.words.row].astype(np.float64)
        self.picture_earliness = (self.words.first_picture > 0) / np.maximum(1, self.words.first_picture)

        # For each sentence, from its words. These divide sums in which a rare word weighs more.
        self.rarity_sum = self.sum_by_sentence(self.rarity) + 0.1
        self.rarity_norm = self.sum_by_sentence(self.rarity**2) ** 0.5 + 0.1
        self.title_rarity = self.sum_by_article(self.words.in_title * self.rarity)[self.sentence_article] + 1

        # For each article.
        self.log_article_size = np.log(self.sizes.tokens.clip(*_USUAL_TOKENS)) / 4 - 1.5

    def sum_by_word(self, of_tokens: Numbers) -> Numbers:
        """For each word, the sum of a value over its tokens."""
        return np.bincount(self.tokens, of_tokens, len(self.word_article))

    def sum_by_stem(self, of_words: Numbers) -> Numbers:
        """For each word, the sum of a value over its stem group."""
        totals: Numbers = np.bincount(self.stem_group, of_words)[self.stem_group]
        return totals

    def sum_by_sentence(self, of_words: Numbers) -> Numbers:
        """For each sentence, the sum over its tokens of a value that each word has."""
        return np.add.reduceat(of_words.take(self.tokens), self.token_starts[:-1])

    def sum_of_new_words(self, of_words: Numbers) -> Numbers:
        """For each sentence, the sum of a value over the words that no earlier sentence has."""
        return np.bincount(self.first_sentence, of_words, len(self.position))

    def sum_by_article(self, of_words: Numbers) -> Numbers:
        """For each article, the sum of a value over its words."""
        return np.bincount(self.word_article, of_words, len(self.sizes.words))

    def sum_before(self, of_sentences: Numbers) -> Numbers:
        """For each sentence, the sum of a value over the earlier sentences of its article."""
        return ragged.sum_before(of_sentences, self.sizes.sentences)

    def share_of_pairs(self, of_words: Bools) -> Floats:
        """For each sentence, the share of its tokens that are marked and that follow a marked token of it."""
        marked = of_words.take(self.tokens)
        is_pair = marked & ragged.previous(marked)
        is_pair[self.token_starts[:-1]] = False
        pairs: Ints = np.add.reduceat(is_pair, self.token_starts[:-1], dtype=np.int32)
        return pairs / np.maximum(1, self.sentences.token_count)

    def last_sentence(self) -> Ints:
        """For each word, the last sentence that holds it."""
        last = np.zeros(len(self.word_article), np.int64)
        np.maximum.at(last, self.tokens, self.token_sentence)
        return last

    def first_sentence_of_stem(self) -> Ints:
        """For each word, the first sentence that holds any word of its stem group."""
        first: Ints = _smallest_by(self.stem_group, self.first_sentence, len(self.stem_group))[self.stem_group]
        return first

    def tokens_before_first_use(self) -> Ints:
        """For each word, how many tokens of the article come before it."""
        before: Ints = self.first_token - ragged.starts(self.sizes.tokens)[self.word_article]
        return before

    def neighbours_at_first_use(self, of_words: Numbers) -> Numbers:
        """For each word, the sum of a value over the two tokens beside its first use, within that sentence.

        At the edge of a sentence, the word stands in for its missing neighbour.
        """
        before = np.maximum(self.first_token - 1, self.token_starts[self.first_sentence])
        after = np.minimum(self.first_token + 1, self.token_starts[self.first_sentence + 1] - 1)
        total: Numbers = of_words[self.tokens[before]] + of_words[self.tokens[after]]
        return total

    def paragraph_size(self) -> Numbers:
        """For each sentence, how many tokens its paragraph has."""
        paragraph = self.opens_paragraph.cumsum() - 1
        sizes: Numbers = np.bincount(paragraph, self.sentences.token_count)[paragraph]
        return sizes


def _smallest_by(groups: Ints, values: Ints, group_count: int) -> Ints:
    """The smallest value in each group. Groups [0, 1, 0] and values [5, 6, 2] give [2, 6]."""
    smallest = np.full(group_count, np.iinfo(np.int64).max)
    np.minimum.at(smallest, groups, values)
    return smallest

"""The short phrases of each sentence. The judge has learned a weight for each, such as a low one for "also said"."""

from typing import NamedTuple

import numpy as np

from summarizers import ragged
from summarizers.captions.judge.opening import FUNCTION_WORD_RARITY, Openings
from summarizers.captions.judge.tokens import Hashes, combined, slots
from summarizers.scoring import Floats, Ints

PHRASE_BITS = 20
NO_PHRASE = 0
"""The slot of whatever is not to count. Its weights are zero."""

_EARLY_TOKENS = 4
_SHORTEST_WITH_SUFFIX = 6
_EDGE = 1
"""Stands for what lies before a sentence's first token."""


class Phrases(NamedTuple):
    """Slots in the table of weights. A row holds one kind of phrase."""

    of_tokens: Ints
    """The phrases that end at each token."""
    of_sentences: Ints
    """How each sentence opens."""

    def summed(self, weights: Ints, openings: Openings) -> Floats:
        """For each sentence, the sum of its phrases' rows of `weights`."""
        of_tokens = weights.take(self.of_tokens, axis=0).sum(axis=0, dtype=np.float64)
        of_sentences = weights.take(self.of_sentences, axis=0).sum(axis=0, dtype=np.float64)
        total: Floats = np.add.reduceat(of_tokens, openings.sentence_starts) + of_sentences
        return total


def find_phrases(openings: Openings) -> Phrases:
    """Phrases are made of words, or of shapes. In a language that the judge has not seen, only shapes count."""
    tokens, words, knows_language = openings.tokens, openings.words, openings.knows_language
    is_function_word = knows_language & (openings.rarity < FUNCTION_WORD_RARITY)
    shapes = np.where(is_function_word | tokens.is_number | ~tokens.is_word, words, _shapes(openings))

    def after_previous(own: Hashes, earlier: Hashes) -> Hashes:
        return combined(np.where(openings.place == 0, np.uint64(_EDGE), ragged.previous(earlier)), own)

    word_pairs, shape_pairs = after_previous(words, words), after_previous(shapes, shapes)
    shape_triples = after_previous(shapes, shape_pairs)
    is_early = openings.place < _EARLY_TOKENS
    of_tokens = [
        (words, knows_language),
        (word_pairs, knows_language),
        (words, knows_language & is_early),
        (tokens.suffix, knows_language & (tokens.letters >= _SHORTEST_WITH_SUFFIX)),
        (words, knows_language & openings.is_seen & ~openings.is_in_headline),
        (words, knows_language & openings.is_in_headline),
        (shape_pairs, np.array(True)),
        (shape_triples, np.array(True)),
    ]

    def at(place: int, hashes: Hashes) -> Hashes:
        return hashes[openings.sentence_starts + np.minimum(place, tokens.counts - 1)]

    is_first_sentence = (openings.sentence_places == 0).astype(np.uint64)
    of_sentences = [
        (at(0, words), openings.sentence_knows_language),
        (combined(at(0, words), is_first_sentence), openings.sentence_knows_language),
        (at(1, word_pairs), openings.sentence_knows_language),
        (at(2, shape_triples), np.array(True)),
        (combined(at(2, shape_triples), at(3, shapes)), np.array(True)),
    ]
    rows = [
        np.where(counts, slots(combined(hashes, kind), PHRASE_BITS), NO_PHRASE)
        for kind, (hashes, counts) in enumerate([*of_tokens, *of_sentences])
    ]
    return Phrases(np.array(rows[: len(of_tokens)]), np.array(rows[len(of_tokens) :]))


def _shapes(openings: Openings) -> Hashes:
    """A word's part in the article instead of the word: a name or not, and where else it stands.

    So "the treaty" after a sentence about a treaty becomes "the", then "a word that was seen before".
    """
    recurs = openings.sentences_with_it > 2
    is_function_word = openings.rarity < FUNCTION_WORD_RARITY
    role = np.select([is_function_word, openings.is_in_headline, openings.is_seen, recurs], [1, 2, 3, 4], 5)
    shapes: Hashes = (10 * role + openings.is_name).astype(np.uint64)
    return shapes

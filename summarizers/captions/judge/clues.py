"""What the reader is told about each token. As with features, the meaning of a name must never change."""

import numpy as np

from summarizers.captions.judge.opening import Openings
from summarizers.captions.judge.tokens import Hashes, combined, slots
from summarizers.scoring import Ints, Numbers

NO_KEY = 0
"""Stands for a word or suffix that is not to be looked up."""

_KEY_BITS = 32
_SHORTEST_WITH_SUFFIX = 5


def find_clues(openings: Openings) -> dict[str, Numbers]:
    """Each has a number for each token, from 0 to about 1. They mean the same in every language."""
    tokens, rarity, in_headline = openings.tokens, openings.rarity, openings.is_in_headline
    recurs = np.log(openings.sentences_with_it) / 2
    leans = openings.is_seen & ~in_headline
    is_from_first_sentence = openings.sentence_places[openings.sentence[openings.first_use]] == 0
    return {
        "rarity": rarity,
        "letters": np.log(tokens.letters) / 2,
        "is_word": tokens.is_word,
        "has_capital": tokens.has_capital,
        "is_in_capitals": tokens.is_in_capitals,
        "has_seam": tokens.has_seam,
        "is_glued": openings.is_glued,
        "opens_midway": openings.opens_midway,
        "follows_space": tokens.follows_space,
        "is_first": openings.place == 0,
        "earliness": 4 / (4 + openings.place),
        "is_in_unseen_language": ~openings.knows_language,
        "is_name": openings.is_name,
        "came_in_longer_name": openings.is_in_longer_name[openings.first_use],
        "is_seen": openings.is_seen,
        "seen_rarity": openings.is_seen * rarity,
        "seen_in_first_sentence_rarity": (openings.is_seen & is_from_first_sentence) * rarity,
        "seen_in_sentence_before_rarity": openings.is_in_sentence_before * rarity,
        "seen_outside_headline_rarity": leans * rarity,
        "is_name_seen_outside_headline": leans & openings.is_name,
        "recurs": recurs,
        "recurring_rarity": recurs * rarity,
        "is_in_headline": in_headline,
        "headline_rarity": in_headline * rarity,
        "ends_as_in_headline": openings.ends_as_in_headline,
        "goes_on_as_headline": openings.goes_on_as_headline,
        "place_in_headline": in_headline * openings.place_in_headline,
    }


def find_keys(openings: Openings) -> Ints:
    """Two rows: each token's word, and its suffix. In an unseen language, only marks and numbers have a key."""
    tokens = openings.tokens
    has_word = openings.knows_language | tokens.is_number | ~tokens.is_word
    has_suffix = openings.knows_language & (tokens.letters >= _SHORTEST_WITH_SUFFIX)
    words, suffixes = key_of(openings.words), key_of(combined(tokens.suffix, 1))
    return np.array([np.where(has_word, words, NO_KEY), np.where(has_suffix, suffixes, NO_KEY)], np.uint32)


def key_of(hashes: Hashes) -> Ints:
    return slots(hashes, _KEY_BITS)

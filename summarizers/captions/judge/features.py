"""What the judge knows about each sentence, as numbers. One line adds a feature.

A trained judge stores the names of the features that it reads. So a new feature does no harm to an older judge, but the
meaning of a name must never change.
"""

import numpy as np

from summarizers import ragged
from summarizers.captions.judge.opening import Openings
from summarizers.captions.judge.tokens import hash_of_mark
from summarizers.scoring import Bools, Numbers

Features = dict[str, Numbers]
"""Each has a number from 0 up for each sentence."""

_EARLY_TOKENS = 6


def find_features(openings: Openings) -> Features:
    return _place(openings) | _form(openings) | _headline(openings) | _story(openings) | _names(openings)


def _place(openings: Openings) -> Features:
    """Where a sentence stands."""
    places, articles = openings.sentence_places, openings.sentence_articles
    documents = [excerpt.document for excerpt in openings.excerpts]
    indices = np.array([index for excerpt in openings.excerpts for index in excerpt.indices])
    paragraphs = np.array([sentence.paragraph for sentence in openings.sentences])
    opens_paragraph = (places == 0) | (paragraphs != ragged.previous(paragraphs))
    return {
        "place": places,
        "is_first": places == 0,
        "is_second": places == 1,
        "is_third": places == 2,
        "paragraphs_before": ragged.sum_before(opens_paragraph, openings.sentence_counts) + opens_paragraph - 1,
        "opens_paragraph": opens_paragraph,
        "closes_paragraph": ragged.following(opens_paragraph),
        "follows_furniture": (places > 0) & (indices != ragged.previous(indices) + 1),
        "article_sentences": np.array([min(len(document.candidates), 100) for document in documents])[articles],
        "nouns_have_capitals": np.array([document.rules.capital_nouns for document in documents])[articles],
        "knows_language": openings.sentence_knows_language,
    }


def _form(openings: Openings) -> Features:
    """What a sentence looks like."""
    tokens, total = openings.tokens, openings.total
    last_tokens = openings.sentence_starts + tokens.counts - 1

    def is_mark(mark: str) -> Bools:
        found: Bools = tokens.word == hash_of_mark(mark)
        return found

    quotation_marks = total(is_mark('"'))
    return {
        "characters": total(tokens.letters),
        "words": total(tokens.is_word),
        "mean_rarity": total(openings.rarity) / tokens.counts,
        "capitals_share": total(tokens.has_capital) / tokens.counts,
        "numbers": total(tokens.is_number),
        "commas": total(is_mark(",")),
        "colons": total(is_mark(":")),
        "brackets": total(is_mark("(")),
        "questions": total(is_mark("?")),
        "quotation_marks": quotation_marks,
        "has_odd_quotation_marks": quotation_marks % 2,
        "opens_on_mark": ~tokens.is_word[openings.sentence_starts],
        "ends_on_full_stop": is_mark(".")[last_tokens],
        "ends_on_word": tokens.is_word[last_tokens],
        "glued_words": total(openings.is_glued),
        "openings_midway": total(openings.opens_midway & ragged.previous(tokens.is_word)),
    }


def _headline(openings: Openings) -> Features:
    """How much of the headline a sentence tells. Rare words weigh more."""
    total, articles = openings.total, openings.sentence_articles
    weight = openings.rarity * openings.is_counted
    shared = weight * openings.is_in_headline
    headline = openings.headline_weight_by_article[articles] + 0.1
    told_first = total(shared * ~openings.is_seen)
    told_anywhere = np.bincount(articles, told_first)[articles]
    return {
        "headline_words": openings.headline_words_by_article[articles],
        "has_headline": openings.headline_words_by_article[articles] > 0,
        "headline_shared": total(shared),
        "headline_told": total(shared) / headline,
        # A headline often ends on the publisher's name, which no sentence has.
        "headline_told_of_what_is_there": total(shared) / (told_anywhere + 0.1),
        "headline_told_anywhere": told_anywhere / headline,
        "headline_told_first": told_first / headline,
        "headline_told_before": _sum_before(told_first, openings) / headline,
        "headline_told_by_few": total(shared / openings.sentences_with_it) / headline,
        "headline_told_besides_names": total(shared * ~openings.is_name) / headline,
        "headline_told_by_endings": total(weight * openings.ends_as_in_headline) / headline,
        "headline_end_told": total(shared * openings.place_in_headline) / headline,
        "headline_told_early": total(shared * (openings.place < _EARLY_TOKENS)),
        "headline_word_pairs": total(openings.goes_on_as_headline),
        "share_from_headline": total(shared) / (total(weight) + 0.1),
    }


def _story(openings: Openings) -> Features:
    """How much a sentence has of the words that recur, and how much it leans on earlier sentences."""
    total, articles = openings.total, openings.sentence_articles
    weight = openings.rarity * openings.is_counted
    own = total(weight) + 0.1
    recurring = weight * np.log(openings.sentences_with_it)
    introduced = total(recurring * ~openings.is_seen)
    story = np.bincount(articles, introduced)[articles] + 0.1
    leans = weight * (openings.is_seen & ~openings.is_in_headline)
    return {
        "recurring_share": total(recurring) / own,
        "story_told": total(recurring) / story,
        "story_introduced": introduced / story,
        "story_told_before": _sum_before(introduced, openings) / story,
        "share_used_once": total(weight * (openings.sentences_with_it == 1)) / own,
        "share_seen": total(weight * openings.is_seen) / own,
        "share_seen_outside_headline": total(leans) / own,
        "opens_on_seen_words": total(leans * (openings.place < _EARLY_TOKENS)),
        "share_in_sentence_before": total(weight * openings.is_in_sentence_before) / own,
    }


def _names(openings: Openings) -> Features:
    """Whether the people and places in a sentence are introduced."""
    total, is_name, in_headline = openings.total, openings.is_name, openings.is_in_headline
    in_longer_name = openings.is_in_longer_name
    # "Lee" on its own, after a sentence about "Ann Lee".
    is_half_a_name = is_name & ~in_longer_name & openings.is_seen & in_longer_name[openings.first_use]
    return {
        "names": total(is_name),
        "full_names": total(openings.goes_on_as_name),
        "names_in_headline": total(is_name & in_headline),
        "names_seen": total(is_name & openings.is_seen & ~in_headline),
        "names_new": total(is_name & ~openings.is_seen),
        "half_names": total(is_half_a_name & ~in_headline),
        "half_names_in_headline": total(is_half_a_name & in_headline),
        "tokens_before_a_name": np.minimum.reduceat(np.where(is_name, openings.place, 40), openings.sentence_starts),
    }


def _sum_before(of_sentences: Numbers, openings: Openings) -> Numbers:
    """Rounded, because a running sum's last digits depend on the articles before it in the batch."""
    return ragged.sum_before(of_sentences, openings.sentence_counts).round(6).clip(0)

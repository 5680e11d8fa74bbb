"""Picks the highlights: of the few best sentences, the set that covers most of the expected summary."""

from collections.abc import Callable
from functools import cache

import numpy as np

from summarizers import ragged
from summarizers.document import Document
from summarizers.highlights import fill
from summarizers.rankers.rnn.clarity import unfit_test
from summarizers.rankers.rnn.first_highlight import dangles, with_clear_first
from summarizers.rankers.rnn.forecast import Forecast
from summarizers.rankers.rnn.risks import expected_faults, lacks_needed_sentence
from summarizers.rankers.rnn.sentence_sets import SHORTLIST, members, ranks_in, without_worst
from summarizers.scoring import Budget, Floats, Ints, Scored
from summarizers.text.words import length_in_words

_SUMMARY_WORDS = 40
"""How long the summary is taken to be."""
_SCORE_WEIGHT, _SCORE_WEIGHT_WITH_WORD_BUDGET = 0.05, 0.005
"""How much the sentences' own scores count, beside the expected ROUGE-1."""
_COST_OF_A_FAULT = 0.15
"""The expected ROUGE-1 that is given up to avoid one highlight that an editor would strike."""
_COST_OF_A_GAP = 0.003
"""With a word budget, avoiding faults costs far more ROUGE. So only a sentence without the one that it needs counts."""
_MOST_CHECKED = 60
"""Only so many of the best sentences are checked for being unfit."""
_MOST_TOKENS = 1000
"""A longer shortlist is not valued word by word, which takes time by the square of its length."""


def best_set(document: Document, scored: Scored[Forecast], budget: Budget) -> list[int]:
    """The selector of the default method: `best_set_first`, mended where filling the budget would go wrong.

    Unfit sentences are picked last.
    """
    is_unfit = unfit_test(document)
    order = best_set_first(document, scored, budget, is_unfit)
    picked = fill(document, order, budget)
    if picked != order[: len(picked)]:
        # A repeat was passed over, and others took its place. Those may reach the budget without the set's worst.
        taken = set(picked)
        order = sorted(scored.evidence.order, key=lambda index: index not in taken)
    elif not dangles(document, min(picked)) and not any(map(is_unfit, picked[:_MOST_CHECKED])):
        return order
    order = with_clear_first(document, order, budget)
    if any(map(is_unfit, fill(document, order, budget)[:_MOST_CHECKED])):
        return with_clear_first(document, sorted(order[:_MOST_CHECKED], key=is_unfit) + order[_MOST_CHECKED:], budget)
    return order


def best_set_first(
    document: Document, scored: Scored[Forecast], budget: Budget, is_unfit: Callable[[int], bool]
) -> list[int]:
    """All sentences that may be picked: first the best set that just reaches the budget, then the others.

    A set's value is the ROUGE-1 that it is expected to get, with a little extra for high scores. So a good sentence
    is passed over if it mostly says what another one does, or if it spends the budget on little. Each fault that an
    editor is expected to find counts against the set. A set is passed over if it has an unfit sentence, or if its
    earliest needs the one before it.
    """
    forecast = scored.evidence
    shortlist = forecast.order[:SHORTLIST]
    texts = [document.sentences[index].text for index in shortlist]
    # A text has fewer words than characters. If even those are below the budget, the words need no counting.
    words_can_run_out = sum(map(len, texts)) >= budget.words
    if words_can_run_out:
        lengths = np.array([length_in_words(text) for text in texts], np.float64)
        sets = _sets_just_reaching(lengths, budget)
    else:
        # Each sentence takes one place, however short it is. So a poor one must not cost less for being short.
        lengths = np.ones(len(shortlist))
        sets = _sets_of_size(len(shortlist), budget.sentences)
    if len(sets) < 2:
        return forecast.order

    chosen = members(len(shortlist))[sets]
    if words_can_run_out and len(forecast.tokens) <= _MOST_TOKENS:
        shared, size = _word_by_word(forecast, _share_read(chosen, lengths, np.array(shortlist), budget.words))
    else:
        shared, size = forecast.shared_words[sets], chosen @ forecast.token_counts
    expected_rouge = 2 * shared / (size + _SUMMARY_WORDS)
    mean_log_score = chosen @ (lengths * np.log(scored.scores[shortlist] + 1e-9)) / (chosen @ lengths)
    if words_can_run_out:
        gaps = (chosen * lacks_needed_sentence(document, shortlist, chosen)).sum(axis=1)
        value = expected_rouge + _SCORE_WEIGHT_WITH_WORD_BUDGET * mean_log_score - _COST_OF_A_GAP * gaps
    else:
        faults = expected_faults(document, shortlist, chosen)
        value = expected_rouge + _SCORE_WEIGHT * mean_log_score - _COST_OF_A_FAULT * faults
    best = _first_clear_set(document, shortlist, sets[np.argsort(-value.round(9), kind="stable")].tolist(), is_unfit)
    return best + [index for index in shortlist if index not in best] + forecast.order[SHORTLIST:]


def _first_clear_set(
    document: Document, shortlist: list[int], sets: list[int], is_unfit: Callable[[int], bool]
) -> list[int]:
    """The first set without an unfit sentence whose earliest does not dangle. If there is none, the first set."""
    for number in sets:
        sentences = [shortlist[rank] for rank in ranks_in(number)]
        if not dangles(document, min(sentences)) and not any(map(is_unfit, sentences)):
            return sentences
    return [shortlist[rank] for rank in ranks_in(sets[0])]


@cache
def _sets_of_size(shortlisted: int, size: int) -> Ints:
    sets: Ints = (members(shortlisted).sum(axis=1) == size).nonzero()[0]
    return sets


def _sets_just_reaching(lengths: Floats, budget: Budget) -> Ints:
    """The sets that reach the budget, and would not reach it without their worst sentence."""
    every = members(len(lengths))
    reaches = (every @ lengths >= budget.words) | (every.sum(axis=1) >= budget.sentences)
    sets: Ints = (reaches & ~reaches[without_worst(len(lengths))]).nonzero()[0]
    return sets


def _share_read(chosen: Floats, lengths: Floats, places: Ints, words: int) -> Floats:
    """For each set (row), how much of each sentence is read: 1 or more is all of it, 0 or less is nothing.

    A reader takes the set in article order and stops after `words`. What lies past that point earns nothing.
    """
    comes_before = places[:, None] < places
    words_before = (chosen * lengths) @ comes_before
    return chosen * (words - words_before) / lengths


def _word_by_word(forecast: Forecast, share_read: Floats) -> tuple[Floats, Floats]:
    """For each set: how many of the tokens read it is expected to share with a summary, and how many are read."""
    counts = forecast.token_counts
    sentences = ragged.owners(counts)
    tokens_to_go = counts.cumsum()[sentences] - np.arange(len(sentences))
    share_before_token = 1 - (tokens_to_go - 0.5) / counts[sentences]
    is_read = share_read.take(sentences, axis=1) > share_before_token

    words, word_of_token = np.unique(forecast.tokens, return_inverse=True)
    token_is_word = np.zeros((len(word_of_token), len(words)), np.float32)
    token_is_word[np.arange(len(word_of_token)), word_of_token] = 1
    times_read = is_read.astype(np.float32) @ token_is_word
    shared = [(times_read >= uses) @ chance for uses, chance in enumerate(forecast.use_chances[words].T, 1)]
    return np.sum(shared, axis=0), times_read.sum(axis=1, dtype=float)

"""ROUGE against rouge-score, the tests against scipy, and the oracle against brute force."""

from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from scipy import stats

from summarizers.evaluation.oracle import oracle_order
from summarizers.evaluation.rouge import METRICS, rouge, tokens
from summarizers.evaluation.significance import half_width, holm, permutation_test
from tests.summarizers.samples import FERRY, document

TEXTS = st.lists(st.sampled_from(["The", "the", "boat,", "sank.", "it's", "3.5", "re-use", "—"]), max_size=70)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(TEXTS.map(" ".join), TEXTS.map(" ".join))
def test_rouge_equals_the_rouge_score_package(summary, reference):
    theirs = RougeScorer(list(METRICS)).score(reference, summary)
    expected = [[theirs[metric].recall, theirs[metric].precision, theirs[metric].fmeasure] for metric in METRICS]
    assert rouge(tokens(summary), [tokens(reference)]) == pytest.approx(100 * np.array(expected))


def test_a_script_without_spaces_is_cut_at_its_estimated_words():
    assert tokens("港口订购了一台新起重机渡轮五月恢复航行", 2) == ["港", "口", "订"]
    assert tokens("The  old\nferry sails.", 2) == ["the", "old"]


def test_counts_are_pooled_over_references():
    recall, precision, f = rouge(["a", "b"], [["a"], ["a", "b", "c", "d", "e"]])[0]
    assert (recall, precision, f) == pytest.approx((100 * 3 / 6, 100 * 3 / 4, 60))


def test_words_in_any_script_count_and_the_cut_counts_white_space():
    assert tokens("Größe, Cafe\u0301-bar ПОРТ 東京 rest", 4) == ["größe", "café", "bar", "порт", "東", "京"]
    assert rouge(tokens("größe"), [tokens("grüße")])[0, 2] == 0


def test_the_interval_equals_scipys():
    samples = np.random.default_rng(0).normal(size=12)
    low, high = stats.ttest_1samp(samples, 0).confidence_interval()
    assert half_width(samples) == pytest.approx((high - low) / 2)


def test_the_permutation_test_approaches_the_exact_p_value():
    differences = np.random.default_rng(1).normal([0, 0.5, 1], size=(11, 3))
    exact = stats.permutation_test((differences,), np.mean, permutation_type="samples", n_resamples=np.inf).pvalue
    assert permutation_test(differences) == pytest.approx(exact, abs=0.005)
    assert permutation_test(np.zeros((5, 1))).tolist() == [1]


def test_holm_rejects_nothing_after_the_first_that_fails():
    # On its own step 0.04 would pass, but 0.03 before it does not.
    assert holm(np.array([0.04, 0.001, 0.03])) == pytest.approx([0.06, 0.003, 0.06])


def test_the_oracle_adds_the_sentence_that_raises_rouge_most():
    summaries = [
        "Marlow Quay will replace diesel ferries with electric boats; ticket prices stay the same.",
        "The council approved new boats that cost 14 million pounds. Crews start training in January.",
    ]
    shown, references = document(FERRY, excluded={0}), list(map(tokens, summaries))

    def value(chosen):
        total = 0
        for n in (1, 2):
            grams = [
                " ".join(words[i : i + n])
                for words in (shown.words[j] for j in chosen)
                for i in range(len(words) - n + 1)
            ]
            wanted = [[" ".join(words[i : i + n]) for i in range(len(words) - n + 1)] for words in references]
            total += rouge(grams, wanted)[0, 2]
        return total

    chosen = []
    while value([*chosen, best := max(set(shown.candidates) - set(chosen), key=lambda j: value([*chosen, j]))]) > value(
        chosen
    ):
        chosen.append(best)
    assert len(chosen) > 1
    assert list(islice(oracle_order(shown, references), 20)) == chosen
    assert list(oracle_order(shown, [["zzqx"]])) == []

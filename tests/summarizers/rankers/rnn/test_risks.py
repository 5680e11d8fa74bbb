"""The signs that an editor would strike a highlight."""

import numpy as np
import pytest

from benchmarks.weights import fitted, graded_highlights
from summarizers import Article
from summarizers.inputs.grades import Grade, GradedArticle
from summarizers.rankers.rnn.risks import WEIGHTS, find_signs
from summarizers.scoring import Budget
from tests.summarizers.rankers.rnn.test_clarity import highlights
from tests.summarizers.rankers.rnn.test_first_highlight import document
from tests.summarizers.rankers.rnn.test_selector import MANY

LEAD = "The harbour board has ordered a crane."
NAMED = "Councillor Ina Marl voted against it."


def signs_of_last(paragraphs, listed):
    signs = find_signs(document(*paragraphs), listed, np.ones((1, len(listed))))
    return {name: sign.item(-1) for name, sign in signs.items()}


@pytest.mark.parametrize(
    ("sign", "with_it", "without_it"),
    [
        ("is_signpost", "Here is what it will cost.", "“Here is our chance,” a skipper said."),
        ("says_we", "We think it is too dear.", "“We think it is too dear,” a skipper said."),
        ("has_colon", "The price: four million euros.", "The price is four million euros."),
        ("asks_or_exclaims", "What a price that is!", "That is quite a price."),
        ("looks_glued", "Too dearSkippers doubt the price.", "Skippers doubt the price on YouTube."),
        ("lacks_needed_sentence", "She thinks it too dear.", "Skippers think it too dear."),
        ("has_unknown_surname", "It is too dear for Marl.", "It is too dear for Ina Marl."),
        ("share_repeated", "A crane is on order for the harbour.", "Skippers doubt the price."),
    ],
)
def test_a_sign_is_seen_only_where_it_is(sign, with_it, without_it):
    assert signs_of_last([LEAD, NAMED, with_it], [0, 2])[sign] > 0
    assert signs_of_last([LEAD, NAMED, without_it], [0, 2])[sign] == 0


def test_only_a_fragment_after_a_sentence_counts_against_it():
    assert signs_of_last([LEAD, "Ann Lee", NAMED], [0])["precedes_fragment"] == 1
    assert signs_of_last([LEAD, "Sign up to our newsletter.", NAMED], [0])["precedes_fragment"] == 0


@pytest.mark.parametrize(
    "sign", ["follows_a_gap", "follows_a_gap_in_its_paragraph", "lacks_needed_sentence", "has_unknown_surname"]
)
def test_a_sign_goes_once_the_list_has_the_sentence_before(sign):
    paragraphs = [LEAD, f"{NAMED} That left Marl on her own."]
    assert (signs_of_last(paragraphs, [0, 2])[sign], signs_of_last(paragraphs, [0, 1, 2])[sign]) == (1, 0)


def test_a_surname_whose_owner_is_not_shown_gives_way():
    for subject, expected in [("Marl", [0, 3]), ("Everyone", [0, 2])]:
        shown = document(LEAD, NAMED, f"{subject} finds such spending absurd.", "Tunnel work starts next spring.")
        assert highlights(shown, [0.9, 0.01, 0.35, 0.3], Budget(MANY, 2)) == expected


def test_the_weights_are_fitted_to_graded_lists():
    def graded(second, grade):
        stretches = [((0, len(LEAD)), Grade.FAIR), ((len(LEAD) + 1, len(LEAD) + 1 + len(second)), grade)]
        return GradedArticle(Article("a", f"{LEAD} {second}", language="en"), stretches, 0, [])

    lists = [graded("Price: four million.", Grade.UNFIT), graded("Price, four million.", Grade.FAIR)] * 20
    weights = fitted(graded_highlights(lists))
    assert list(weights) == list(WEIGHTS)
    assert min(weights, key=lambda name: weights[name][0]) == "has_colon"

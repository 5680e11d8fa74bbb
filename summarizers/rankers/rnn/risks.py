"""Estimates how many sentences of a list of highlights an editor would strike.

The rules in `clarity.py` find the sure faults. Most others only have signs, such as a surname whose owner no earlier
highlight has named. Those are weighed here, for every set of the shortlist at once.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence, Set
from itertools import combinations
from math import log
from typing import NamedTuple, Self

import numpy as np

from summarizers.document import Document
from summarizers.rankers.rnn.clarity import sentence_needed
from summarizers.scoring import Floats, Numbers
from summarizers.text.surnames import lone_surnames
from summarizers.text.words import content_stems

Signs = dict[str, Numbers]
"""Each has a column for each sentence. One that depends on the other highlights also has a row for each set."""

_QUOTATION_MARK = re.compile('["“”«„‘]')
_GLUED = re.compile(r"[A-Z.:](?:(?<=[a-z]{3}[A-Z])[a-z]|(?<=[a-z][.:])[\dA-Z])")
"""`harbourThe` and `harbour.2`"""

WEIGHTS = {
    "always": -0.28,
    "length": -0.64,
    "is_signpost": 4.56,
    "says_we": 0.97,
    "has_colon": 0.64,
    "asks_or_exclaims": 0.52,
    "looks_glued": 1.94,
    "precedes_fragment": 0.68,
    "is_last": 0.29,
    "place": 0.21,
    "has_word_of_headline": -0.42,
    "follows_a_gap": 0.62,
    "follows_a_gap_in_its_paragraph": 0.65,
    "lacks_needed_sentence": 1.15,
    "has_unknown_surname": 2.29,
    "share_repeated": 1.58,
}
"""Each sign's part in the log odds that a highlight is struck. `benchmarks.weights` fits them."""


class _OwnSigns(NamedTuple):
    """Those that a sentence has by itself."""

    always: float
    length: float
    is_signpost: float
    says_we: float
    has_colon: float
    asks_or_exclaims: float
    looks_glued: float
    precedes_fragment: float
    """A photo's text stands above its credit, and a list's lead-in above its first heading."""
    is_last: float

    @classmethod
    def of(cls, document: Document, index: int, own_words: Set[str]) -> Self:
        text, language = document.sentences[index].text, document.rules
        is_unquoted = not _QUOTATION_MARK.search(text)
        return cls(
            always=1,
            length=log(len(text)),
            is_signpost=is_unquoted and bool(language.signpost.search(text)),
            says_we=is_unquoted and not language.first_person.isdisjoint(own_words),
            has_colon=":" in text,
            asks_or_exclaims=text.endswith(("?", "!")),
            looks_glued=bool(_GLUED.search(text)),
            precedes_fragment=any(one.excluded == "fragment" for one in document.sentences[index + 1 : index + 2]),
            is_last=index == document.candidates[-1],
        )


def expected_faults(document: Document, shortlist: Sequence[int], chosen: Floats) -> Floats:
    """For each set: a row of `chosen`, with 1 in the column of each sentence of the shortlist that it has."""
    log_odds = sum(WEIGHTS[name] * sign for name, sign in find_signs(document, shortlist, chosen).items())
    faults: Floats = (chosen / (1 + np.exp(-log_odds))).sum(axis=1)
    return faults


def find_signs(document: Document, shortlist: Sequence[int], chosen: Floats) -> Signs:
    sentences, stop_words = document.sentences, document.rules.stop_words
    own_words = [set(document.words[index]) for index in shortlist]
    stems = [content_stems(one, stop_words) for one in own_words]
    headline = content_stems(document.title_words, stop_words)
    places = np.array([bisect_left(document.candidates, index) for index in shortlist])
    follows_a_gap = (places > 0) - chosen @ (places[:, None] + 1 == places)
    is_inside_paragraph = np.array([i > 0 and sentences[i - 1].paragraph == sentences[i].paragraph for i in shortlist])
    by_themselves = np.array([_OwnSigns.of(document, *one) for one in zip(shortlist, own_words, strict=True)])
    return dict(zip(_OwnSigns._fields, by_themselves.T, strict=True)) | {
        "place": np.log1p(places),
        "has_word_of_headline": np.array([not headline.isdisjoint(one) for one in stems]),
        "follows_a_gap": follows_a_gap,
        "follows_a_gap_in_its_paragraph": follows_a_gap * is_inside_paragraph,
        "lacks_needed_sentence": lacks_needed_sentence(document, shortlist, chosen),
        "has_unknown_surname": _has_unknown_surname(document, shortlist, own_words, chosen),
        "share_repeated": _share_repeated(stems, places, chosen),
    }


def lacks_needed_sentence(document: Document, shortlist: Sequence[int], chosen: Floats) -> Floats:
    """For each set (row), 1 for a sentence that needs one which the set lacks."""
    lacks = np.zeros_like(chosen)
    for rank, index in enumerate(shortlist):
        if (needed := sentence_needed(document, index)) is not None:
            lacks[:, rank] = 1 - chosen[:, shortlist.index(needed)] if needed in shortlist else 1
    return lacks


def _has_unknown_surname(
    document: Document, shortlist: Sequence[int], own_words: Sequence[set[str]], chosen: Floats
) -> Floats:
    has_one = np.zeros_like(chosen)
    for rank, index in enumerate(shortlist):
        for surname in lone_surnames(document, index):
            gives_it = [other < index and surname in its for other, its in zip(shortlist, own_words, strict=True)]
            has_one[chosen @ gives_it == 0, rank] = 1
    return has_one


def _share_repeated(stems: Sequence[set[str]], places: Numbers, chosen: Floats) -> Floats:
    """How much a sentence has in common with the earlier highlight that is most like it."""
    shares = np.zeros((len(stems), len(stems)))
    for earlier, later in combinations(places.argsort().tolist(), 2):
        if in_common := len(stems[earlier] & stems[later]):
            shares[earlier, later] = in_common / (min(len(stems[earlier]), len(stems[later])) + 1)
    repeated: Floats = (chosen.T[:, :, None] * shares[:, None]).max(axis=0)
    return repeated

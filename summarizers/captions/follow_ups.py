"""Grades a *follow-up*: a sentence that a long caption prints after its first.

The judge cannot do that, since it grades a sentence as if nothing stood before it. So a few signs are weighed instead.
"""

import re
from math import log, log1p
from typing import NamedTuple

import numpy as np

from summarizers.captions.flaws import Flaw, FlawFinder
from summarizers.captions.judge.judge import Chances
from summarizers.document import Document
from summarizers.text.surnames import lone_surnames
from summarizers.text.words import content_stems, words

_DIGIT = re.compile(r"\d")


class Signs(NamedTuple):
    """Counts and lengths are logarithms. Only words that are no stop words are compared."""

    always: float
    lead_passes: float
    """The judge's chance for the caption's first sentence. After a weak one, the text is often no news."""
    length: float
    new_words: float
    share_already_said: float
    share_of_a_sentence_repeated: float
    has_number: float
    opens_paragraph: float
    is_weak: float
    says_you: float
    says_we: float
    has_unknown_surname: float


WEIGHTS = {
    "always": (-5.16, -6.25),
    "lead_passes": (4.50, 2.83),
    "length": (1.52, 1.18),
    "new_words": (-0.64, 0.09),
    "share_already_said": (-1.15, -1.25),
    "share_of_a_sentence_repeated": (-3.10, -2.55),
    "has_number": (-0.01, 0.54),
    "opens_paragraph": (-0.29, -0.40),
    "is_weak": (-0.31, -0.44),
    "says_you": (-1.63, -1.43),
    "says_we": (-1.50, -1.10),
    "has_unknown_surname": (-3.92, -2.17),
}
"""Each sign's part in the log odds that a follow-up passes, and that it is good. `benchmarks.weights` fits them."""

_WEIGHTS = np.array([WEIGHTS[name] for name in Signs._fields])


def chances_of(signs: Signs) -> Chances:
    return Chances.of((signs @ _WEIGHTS).tolist())


def find_signs(document: Document, flaws: FlawFinder, first: int, index: int, lead_passes: float) -> Signs:
    """For sentence `index`, when those from `first` up to it are printed before it."""
    sentences, language = document.sentences, document.rules
    sentence, narration = sentences[index], flaws.speech.outside_quotations(index)
    own = content_stems(document.words[index], language.stop_words)
    earlier = [content_stems(document.words[other], language.stop_words) for other in range(first, index)]
    said = set().union(*earlier)
    shown = set().union(*document.words[first:index])
    return Signs(
        always=1,
        lead_passes=lead_passes,
        length=log(len(sentence.text)),
        new_words=log1p(len(own - said - content_stems(document.title_words, language.stop_words))),
        share_already_said=len(own & said) / (len(own) + 1),
        share_of_a_sentence_repeated=max(len(own & other) / (len(other) + 1) for other in earlier),
        has_number=bool(_DIGIT.search(sentence.text)),
        opens_paragraph=sentence.paragraph != sentences[index - 1].paragraph,
        is_weak=Flaw.WEAK in flaws.flaw(index, index),
        says_you=bool(language.you.search(narration)),
        says_we=not language.first_person.isdisjoint(words(narration)),
        has_unknown_surname=not shown.issuperset(lone_surnames(document, index)),
    )

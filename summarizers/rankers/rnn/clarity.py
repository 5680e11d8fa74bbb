"""Finds the sentences that mislead in a list of highlights, where the text between them is missing."""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from summarizers.document import Document
from summarizers.rankers.rnn.first_highlight import dangles
from summarizers.text.claims import is_claim_or_its_rebuttal
from summarizers.text.letters import CAPITALS
from summarizers.text.pointing import closes_on_a_pronoun, dangling_opening
from summarizers.text.sentences import is_question, is_statement
from summarizers.text.speech import Speech

_LONGEST_CREDITED = 3
"""In sentences."""
_CREDIT = re.compile(rf"(?:\(\w{{3,5}}\.? \d\d?\) )?(?:[{CAPITALS}][\w&'’-]*+[ /,]*+){{1,6}}")
"""`Ann Lee, FENNOW POST` or `(Nov. 29) AP`"""


def unfit_test(document: Document) -> Callable[[int], bool]:
    """Tells whether a sentence is unfit whatever the other highlights are. Each sentence is looked at once.

    Those are part of a quotation, someone's words without their speaker, and a false claim. After the article's first
    sentence, so are a scrap and a photo's text.
    """
    speech = Speech(document)

    @cache
    def is_unfit(index: int) -> bool:
        sentence = document.sentences[index]
        if index != document.candidates[0] and (_is_scrap(sentence.with_stop) or _has_credit(document, index)):
            return True
        narration = speech.narration(index, index, sentence.text)
        if narration is None or speech.lacks_speaker(index, sentence.text, narration):
            return True
        return is_claim_or_its_rebuttal(document, index)

    return is_unfit


def _is_scrap(text: str) -> bool:
    return not (is_statement(text) or is_question(text))


def _has_credit(document: Document, index: int) -> bool:
    """A paragraph that ends on a bare name is a photo's or video's text, or a pull quote. The last one is signed."""
    following = document.sentences[index + 1 : index + _LONGEST_CREDITED + 2]
    own_paragraph = document.sentences[index].paragraph
    for one, after in pairwise(following):
        if one.paragraph == own_paragraph != after.paragraph:
            is_plain_word = one.text.istitle() and one.text.isalpha()  # Such as "Advertisement".
            return not is_plain_word and _CREDIT.fullmatch(one.text) is not None
    return False


def sentence_needed(document: Document, index: int) -> int | None:
    """The index of the sentence without which this one misleads, if there is one.

    A question needs the next. A "She" or "That" needs the one before, or a reader takes it for the wrong person or
    thing. "But" and "I" point at nothing, so they do little harm after another highlight.
    """
    if is_question(document.sentences[index].text):
        return index + 1
    return index - 1 if index != document.candidates[0] and _points_back(document, index) else None


def _points_back(document: Document, index: int) -> bool:
    rules, own_words, text = document.rules, document.words[index], document.sentences[index].text
    if closes_on_a_pronoun(own_words, rules):
        return True
    if link := rules.opening_link.match(text):
        return dangling_opening(text[link.end() :], rules) is not None
    return own_words[0] not in rules.first_person and dangles(document, index)

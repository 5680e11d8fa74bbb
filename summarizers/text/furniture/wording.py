"""Furniture that its words give away. The rules themselves are in the language files."""

import re
from collections.abc import Sequence

from summarizers.text.furniture.draft import Draft
from summarizers.text.furniture.interviews import QUESTION
from summarizers.text.languages.language import Language, Rule
from summarizers.text.quotations import find_quotations
from summarizers.text.sentences import is_finished

LONGEST_FURNITURE = 600
"""In characters. A longer sentence is prose."""

_ADDRESSES_READER = ("consent", "promotion", "housekeeping")
_MAY_BE_QUOTED = (*_ADDRESSES_READER, "related", "byline")
_HAS_A_PITCH = (*_ADDRESSES_READER, "related")
_TAKES_PARAGRAPH = ("related", "byline", QUESTION, "photo", "credit")
_LONGEST_TAKEN_PARAGRAPH = 3
_SENTENCES_SEARCHED_FOR_A_QUOTATION = 12
_QUOTED_SHARE = 0.4
_MOST_CUED_RULES = 8

_LABELLED = re.compile(r"""(?P<label>[^:"“„«»'‘]{2,40}): (?!["“„«»'‘])(?P<rest>.+)""")
_LONGEST_LABEL = 5
_SHORTEST_SENTENCE = 3
_LOWER_CASE_SHARE_OF_PROSE = 0.2

_SYMBOLS = re.compile(
    r"^\W*(?:©|\(c\) \d|\+\+\+)"  # Opens on a copyright sign or a banner's plus signs.
    r"|© ?(?![a-z]+ [a-z]+)\w[^.]{0,60}\.?$"  # Ends on a credit.
    r"|\+\+\+$"
    r"| \| .* \| "  # A row of links.
    r"|\(@\w+\) \w+ \d+, \d{4}$"  # The last line of an embedded post.
)
_NO_RULES: list[Rule] = []


def reason_for(text: str, words: Sequence[str], language: Language) -> str | None:
    """The kind of furniture that a sentence is by its own words, or None."""
    if len(text) > LONGEST_FURNITURE:
        return None
    rules = language.rules_by_first_word.get(words[0], _NO_RULES)
    if not language.cues.isdisjoint(words):
        cued = (rule for word in words if word in language.cues for rule in language.rules_by_cue[word])
        rules = rules + list(dict.fromkeys(cued))[:_MOST_CUED_RULES]
    for rule in rules:
        if rule.pattern.search(text):
            return rule.reason
    if ":" in text:
        if text.partition(":")[0].rstrip().capitalize() in language.question_labels:
            return QUESTION
        if _lists_results(text, language):
            return "results"
    if ("©" in text or "+" in text or "|" in text or "@" in text) and _SYMBOLS.search(text):
        return "credit" if "©" in text else "banner"
    return None


def _lists_results(text: str, language: Language) -> bool:
    """A label, then names and figures without a verb between them: a line-up, the scorers, a contact."""
    labelled = _LABELLED.match(text)
    if not labelled or not language.stop_words or text.isupper() or text[-1] in "?!":
        return False
    label, rest = labelled["label"].lower().rstrip().split(" "), labelled["rest"]
    if len(label) > _LONGEST_LABEL or not language.stop_words.isdisjoint((label[0], label[-1])):
        return False
    tokens = rest.split(" ")
    is_list = "," in rest or ";" in rest or len(tokens) < _SHORTEST_SENTENCE
    lower_case = sum(token.islower() and token[0].isalpha() for token in tokens)
    return is_list and lower_case < _LOWER_CASE_SHARE_OF_PROSE * len(tokens)


def is_quoted(draft: Draft, index: int, reason: str) -> bool:
    """Someone in the story may well say "our newsletter": only the publisher's own words are furniture."""
    if reason not in _MAY_BE_QUOTED:
        return False
    text = draft.sentences[index].text
    first = max(draft.paragraph_of(index).start, index - _SENTENCES_SEARCHED_FOR_A_QUOTATION)
    before = "".join(f"{earlier.text} " for earlier in draft.sentences[first:index])
    quotations = find_quotations(before + text, draft.language)
    quoted_chars = sum(max(0, end - max(start, len(before))) for start, end in quotations)
    if reason in _ADDRESSES_READER:
        return quoted_chars > _QUOTED_SHARE * len(text)
    return quoted_chars > 0 and not text[0].isalpha()


def mark_neighbours(draft: Draft, found: Sequence[int]) -> None:
    """Furniture seldom fills just one sentence: a pitch has its question, a credit its photo caption.

    `found` are the sentences that their wording gave away, in order.
    """
    reasons, is_found = draft.reasons, set(found)
    paragraph = range(0)
    for index in found:
        if index in paragraph:
            continue
        paragraph, reason = draft.paragraph_of(index), reasons[index]
        first, last = paragraph[0], paragraph[-1]
        takes_all = len(paragraph) <= _LONGEST_TAKEN_PARAGRAPH and (
            (first in is_found and reason in _TAKES_PARAGRAPH)
            or (last in is_found and _credits_a_photo(draft.sentences[last].text, reasons[last]))
        )
        for other in paragraph:
            if reasons[other] in (None, "fragment") and (
                takes_all or (reason in _HAS_A_PITCH and _is_pitch(draft.sentences[other].text, draft.language))
            ):
                reasons[other] = reason


def _is_pitch(text: str, language: Language) -> bool:
    return text[-1] == "?" or language.reader.search(text) is not None


def _credits_a_photo(text: str, reason: str | None) -> bool:
    return reason == "photo" or (reason == "credit" and not is_finished(text) and ":" not in text)

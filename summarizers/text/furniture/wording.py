"""Furniture that its words give away. The rules themselves are in the language files."""

import re
from collections.abc import Sequence

from summarizers.text.furniture.interviews import QUESTION
from summarizers.text.furniture.marking import Marking
from summarizers.text.languages.language import Language
from summarizers.text.letters import CAPITALS
from summarizers.text.sentences import is_finished

LONGEST_FURNITURE = 600
"""In characters. A longer sentence is prose."""

_ADDRESSES_READER = ("consent", "promotion", "housekeeping", "wall")
_MAY_BE_QUOTED = (*_ADDRESSES_READER, "related", "byline")
_HAS_A_PITCH = (*_ADDRESSES_READER, "related")
_TAKES_PARAGRAPH = ("related", "byline", QUESTION, "photo", "credit")
_LONGEST_TAKEN_PARAGRAPH = 3
_LONGEST_BARE_CREDIT = 50
_LONGEST_PITCH_FOR_A_POINTER = 120
_QUOTED_SHARE = 0.4
_REACH_OF_A_PITCH = 2
"""In sentences, before and after."""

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
_PERSON = rf"[{CAPITALS}][\w.'’-]{{0,20}}+(?: (?:[a-z]{{2,3}} ){{0,2}}[{CAPITALS}][\w.'’-]{{0,20}}+){{1,3}}"
_SOURCE = rf"[{CAPITALS}][\w.&'’-]{{1,20}}+(?:(?: (?:[a-z]{{2,3}} )?| ?/ ?)[{CAPITALS}][\w.&'’-]{{0,20}}+){{0,4}}"
PHOTO_CREDIT = re.compile(
    rf"\(?(?:{_PERSON} ?/ ?{_SOURCE}|{_SOURCE} ?/ ?{_PERSON}|(?:{_PERSON} )?\| {_SOURCE})\)?|\({_SOURCE}: {_PERSON}\)"
)
"""`(Ann Lee/Fennow Post)`, `REUTERS/Ann Lee`, `(Fennow News: Ann Lee)` or `Ann Lee | EFE`."""
BRACKETED_CREDIT = re.compile(
    r"\((?i:(?:\w{2,12} ){0,2}(?:photo|foto|imagen?|picture|bild|cr[eé]dit)s?(?: credit)?"
    r"(?: ?:|(?<=to)/| by | courtesy )|©|[^()/]{3,40}+/(?=getty|ap\b|afp|reuters|dpa))[^()]{2,80}+\)"
)
"""One that is plain even in the middle of a paragraph: `(AP Photo/Ann Lee)` or `(foto: Ann Lee)`."""


def reason_for(text: str, words: Sequence[str], marking: Marking) -> str | None:
    """The kind of furniture that a sentence is by its own words, or None."""
    if len(text) > LONGEST_FURNITURE:
        return None
    language = marking.language
    for rule in language.rules_by_first_word.get(words[0], ()):
        if rule.pattern.match(text):
            return rule.reason
    if not language.cues.isdisjoint(words):
        cued = dict.fromkeys(rule for word in words if word in language.cues for rule in language.rules_by_cue[word])
        for rule in cued:
            if not marking.may_search(text):
                return "unchecked"
            if rule.pattern.search(text):
                return rule.reason
    has_sign = ":" in text or "/" in text or "©" in text or "+" in text or "|" in text or "@" in text
    return _by_punctuation(text, language) if has_sign else None


def _by_punctuation(text: str, language: Language) -> str | None:
    if ("/" in text or "|" in text or text[0] == "(") and PHOTO_CREDIT.fullmatch(text):
        return "photo"
    if ":" in text:
        if text.partition(":")[0].rstrip().capitalize() in language.question_labels:
            return QUESTION
        if _lists_results(text, language):
            return "results"
    if any(symbol in text for symbol in "©+|@") and _SYMBOLS.search(text):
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


def is_quoted(marking: Marking, index: int, reason: str) -> bool:
    """Someone in the story may well say "our newsletter": only the publisher's own words are furniture."""
    if reason not in _MAY_BE_QUOTED:
        return False
    text = marking.sentences[index].text
    quoted_chars = marking.quoted_chars(index)
    if reason in _ADDRESSES_READER:
        return quoted_chars > _QUOTED_SHARE * len(text)
    return quoted_chars > 0 and not text[0].isalpha()


def mark_neighbours(marking: Marking, found: Sequence[int]) -> None:
    """Furniture seldom fills just one sentence: a pitch has its question, a credit its photo caption.

    `found` are the sentences that their wording gave away, in order.
    """
    reasons = marking.reasons
    for index in found:
        paragraph, reason = marking.paragraph_of(index), reasons[index]
        takes_all = len(paragraph) <= _LONGEST_TAKEN_PARAGRAPH and (
            (index == paragraph[0] and reason in _TAKES_PARAGRAPH)
            or (index == paragraph[-1] and _credits_a_photo(marking, index))
        )
        for other in range(index - _REACH_OF_A_PITCH, index + _REACH_OF_A_PITCH + 1):
            is_open = other in paragraph and reasons[other] in (None, "fragment")
            if is_open and (takes_all or _is_pitch_for(reason, marking, other)):
                reasons[other] = reason
    if None in reasons and (opening := reasons.index(None)) + 1 in found and _is_above_its_credit(marking, opening):
        reasons[opening] = "photo"


def _is_pitch_for(reason: str | None, marking: Marking, index: int) -> bool:
    """A story that addresses its reader may hold a pointer, so only a question or a short line belongs to that."""
    text = marking.sentences[index].text
    if reason == "related" and len(text) > _LONGEST_PITCH_FOR_A_POINTER and text[-1] != "?":
        return False
    return reason in _HAS_A_PITCH and is_pitch(marking, index)


def _is_above_its_credit(marking: Marking, index: int) -> bool:
    """A bare credit may also follow the story's lead. But news has a verb such as "has", "will" or "sank"."""
    text, credit, verb = marking.sentences[index].text, marking.sentences[index + 1].text, marking.language.verb
    is_bare = marking.reasons[index + 1] == "photo" and len(credit) <= _LONGEST_BARE_CREDIT and not is_finished(credit)
    if not is_bare or len(marking.paragraph_of(index)) > 1 or len(text) > LONGEST_FURNITURE:
        return False
    return marking.language.knows_verbs and not verb.search(text) and None in marking.reasons[index + 1 :]


def is_pitch(marking: Marking, index: int) -> bool:
    """Whether a sentence asks or addresses the reader, in the publisher's own voice."""
    text, language = marking.sentences[index].text, marking.language
    if len(text) > LONGEST_FURNITURE or not marking.may_search(text):
        return False
    return (text[-1] == "?" or language.reader.search(text) is not None) and not language.speech.search(text)


def _credits_a_photo(marking: Marking, index: int) -> bool:
    """At the very end, a name and a source are the author's. So is any credit that closes a brief of one paragraph."""
    text, reason = marking.sentences[index].text, marking.reasons[index]
    if index + 1 == len(marking.sentences):
        is_only_paragraph = None not in marking.reasons[: marking.paragraph_of(index).start]
        if is_only_paragraph or PHOTO_CREDIT.fullmatch(text):
            return False
    return reason == "photo" or (reason == "credit" and not is_finished(text) and ":" not in text)

"""Decides which sentences are page furniture, and so may never be picked."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence

from summarizers.document import Sentence
from summarizers.text.furniture.interviews import QUESTION, find_questions
from summarizers.text.languages.language import Language, Rule
from summarizers.text.quotations import find_quotations
from summarizers.text.sentences import is_finished
from summarizers.text.visible import Region

_LONGEST_FURNITURE = 600
_LONGEST_FRAGMENT = 20
_SHORTEST_SENTENCE = 3
_LONGEST_SCANNED_PARAGRAPH = 12
_NOTICE_REPEATS = 3
_LONGEST_PLACE = 5
_LONGEST_DATE = 7
_DATE_LINE = re.compile(r"(?=.*\b20\d\d\b)(?=.*\b\d\d?\b)(?:[^\sa-zß-ÿ]\S*+ ?)++")
_ADDRESSES_READER = ("consent", "promotion", "housekeeping")
_MAY_BE_QUOTED = (*_ADDRESSES_READER, "related", "byline")
_TAKES_PARAGRAPH = ("related", "byline", QUESTION)
_PROSE_SHARE = 0.2
_RESULTS = re.compile(r"""([^:"“„«»'‘]{2,40}): (?!["“„«»'‘])(.+)""")
_SYMBOLS = re.compile(
    r"^\W*(?:©|\(c\) \d|\+\+\+)|© ?(?![a-z]+ [a-z]+)\w[^.]{0,60}\.?$|\+\+\+$| \| .* \| |\(@\w+\) \w+ \d+, \d{4}$"
)

_NO_RULES: list[Rule] = []

Reasons = list[str | None]
Words = Sequence[Sequence[str]]


def find_furniture(
    sentences: Sequence[Sentence],
    words: Words,
    title: Sequence[str],
    bold: Sequence[Region],
    language: Language,
    patterns: Sequence[re.Pattern[str]],
) -> Reasons:
    """Each sentence's reason for exclusion, or None. Reasons that the markup gave are kept."""
    reasons = [sentence.excluded for sentence in sentences]
    worded: list[int] = []
    unfinished: list[int] = []
    asking: list[int] = []
    for i, (sentence, own) in enumerate(zip(sentences, words, strict=True)):
        if reasons[i]:
            continue
        text = sentence.text
        if patterns and any(pattern.search(text) for pattern in patterns):
            reasons[i] = "pattern"
        elif (reason := _by_wording(text, own, language)) and not _is_quoted(sentences, i, reason):
            reasons[i] = reason
            worded.append(i)
        elif text[-1] != "." or len(own) <= _LONGEST_DATE:
            reasons[i] = _by_shape(sentence, own, title)
            if text[-1] == "?" and _ends_paragraph(sentences, i):
                asking.append(i)
            elif i and text[-1] != ":" and not is_finished(text):
                unfinished.append(i)
    _mark_place(sentences, reasons, language)
    if asking:
        _mark_questions(sentences, words, bold, reasons, asking, language)
    _mark_picture_lines(sentences, reasons, unfinished)
    if worded:
        _spread(sentences, reasons, set(worded), language)
    _mark_repeats(sentences, reasons)
    return reasons


def readmit(sentences: Sequence[Sentence], reasons: Reasons) -> Reasons:
    """For an article with nothing left: lets back in what was excluded for its shape alone."""
    return [
        None
        if reason in ("fragment", "title", "question", "dateline", "results") and any(map(str.isalpha, sentence.text))
        else reason
        for sentence, reason in zip(sentences, reasons, strict=True)
    ]


def _by_wording(text: str, words: Sequence[str], language: Language) -> str | None:
    if len(text) > _LONGEST_FURNITURE:
        return None
    rules = language.rules_by_first_word.get(words[0], _NO_RULES)
    if not language.cues.isdisjoint(words):
        rules = rules + [rule for word in words if word in language.cues for rule in language.rules_by_cue[word]]
    for rule in rules:
        if rule.pattern.search(text):
            return rule.reason
    if ":" in text:
        if text.partition(":")[0].capitalize() in language.question_labels:
            return QUESTION
        if _lists_results(text, language):
            return "results"
    if ("©" in text or "+" in text or "|" in text or "@" in text) and _SYMBOLS.search(text):
        return "credit" if "©" in text else "banner"
    return None


def _lists_results(text: str, language: Language) -> bool:
    """A label, then names and figures without a verb between them: a line-up, the scorers, a contact."""
    listed = _RESULTS.match(text)
    if not listed or not language.stop_words or text.isupper() or text[-1] in "?!":
        return False
    label, tokens = listed[1].lower().split(" "), listed[2].split(" ")
    if len(label) > _LONGEST_PLACE or not language.stop_words.isdisjoint((label[0], label[-1])):
        return False
    is_list = "," in listed[2] or ";" in listed[2] or len(tokens) < _SHORTEST_SENTENCE
    return is_list and sum(token.islower() and token[0].isalpha() for token in tokens) < _PROSE_SHARE * len(tokens)


def _is_quoted(sentences: Sequence[Sentence], index: int, reason: str) -> bool:
    """Someone in the story may well say "our newsletter": only the publisher's own words are furniture."""
    if reason not in _MAY_BE_QUOTED:
        return False
    sentence = sentences[index]
    earlier = sentences[max(0, index - _LONGEST_SCANNED_PARAGRAPH) : index]
    before = "".join(f"{other.text} " for other in earlier if other.paragraph == sentence.paragraph)
    whole = before + sentence.text
    quoted = sum(max(0, end - max(start, len(before))) for start, end in find_quotations(whole))
    if reason in _ADDRESSES_READER:
        return quoted > 0.4 * len(sentence.text)
    return quoted > 0 and not sentence.text[0].isalpha()


def _by_shape(sentence: Sentence, words: Sequence[str], title: Sequence[str]) -> str | None:
    if words == title:
        return "title"
    if len(words) < _SHORTEST_SENTENCE and len(sentence.text) < 30:
        return "fragment"
    if len(words) <= _LONGEST_DATE and "20" in sentence.text and _DATE_LINE.fullmatch(sentence.text):
        return "timestamp"
    is_short = len(words) <= _LONGEST_FRAGMENT or sentence.role == "item"
    return "fragment" if is_short and not is_finished(sentence.text) else None


def _mark_place(sentences: Sequence[Sentence], reasons: Reasons, language: Language) -> None:
    """A place with a full stop before the story is its dateline."""
    if None not in reasons:
        return
    first = reasons.index(None)
    names = sentences[first].text.split(" ", _LONGEST_PLACE)
    is_place = len(names) <= _LONGEST_PLACE and all(name.istitle() or name in language.place_words for name in names)
    if is_place and names[-1][-1] == "." and not _ends_paragraph(sentences, first):
        reasons[first] = "dateline"


def _mark_questions(
    sentences: Sequence[Sentence],
    words: Words,
    bold: Sequence[Region],
    reasons: Reasons,
    asking: Sequence[int],
    language: Language,
) -> None:
    """`asking` are the questions that end a paragraph. One that is the whole paragraph is a crosshead."""
    if len(asking) > 1 or bold or ": " in sentences[asking[0]].text:
        for i in find_questions(sentences, words, bold, language):
            reasons[i] = sentences[i].excluded or QUESTION
    for i in asking:
        if i == 0 or _ends_paragraph(sentences, i - 1):
            reasons[i] = reasons[i] or "question"


def _ends_paragraph(sentences: Sequence[Sentence], index: int) -> bool:
    return index + 1 == len(sentences) or sentences[index + 1].paragraph != sentences[index].paragraph


def _mark_picture_lines(sentences: Sequence[Sentence], reasons: Reasons, unfinished: Sequence[int]) -> None:
    """One long paragraph without a stop is a slip. Several, among many that have one, stood under pictures."""
    long = [i for i in unfinished if reasons[i] is None]
    if len(long) < 2 or 2 * len(long) >= reasons.count(None):
        return
    for i in unfinished:
        if len(sentences[i].text) <= _LONGEST_FURNITURE and sentences[i].role is None:
            reasons[i] = reasons[i] or "fragment"
            if not _ends_paragraph(sentences, i - 1) and (i == 1 or _ends_paragraph(sentences, i - 2)):
                reasons[i - 1] = reasons[i - 1] or "fragment"


def _spread(sentences: Sequence[Sentence], reasons: Reasons, worded: set[int], language: Language) -> None:
    """Furniture seldom fills just one sentence: a pitch has its question, a credit its photo caption."""
    numbers = [sentence.paragraph for sentence in sentences]
    for number in {numbers[i] for i in worded}:
        paragraph = range(bisect_left(numbers, number), bisect_right(numbers, number))
        first, last = paragraph[0], paragraph[-1]
        reason = next(reasons[i] for i in paragraph if i in worded)
        whole = len(paragraph) <= 3 and (
            (first in worded and reason in (*_TAKES_PARAGRAPH, "photo", "credit"))
            or (last in worded and _credits_a_photo(sentences[last].text, reasons[last]))
        )
        for i in paragraph:
            text = sentences[i].text
            pitch = reason in (*_ADDRESSES_READER, "related") and (text[-1] == "?" or language.reader.search(text))
            if reasons[i] in (None, "fragment") and (whole or pitch):
                reasons[i] = reason


def _credits_a_photo(text: str, reason: str | None) -> bool:
    return reason == "photo" or (reason == "credit" and not is_finished(text) and ":" not in text)


def _mark_repeats(sentences: Sequence[Sentence], reasons: Reasons) -> None:
    """A second copy goes. So does the first of a notice that keeps coming back between other text."""
    texts = [sentence.text for sentence in sentences]
    if len(set(texts)) == len(texts):
        return
    counts = Counter(text for text, reason in zip(texts, reasons, strict=True) if reason is None)
    notices = {text for text, count in counts.items() if count >= _NOTICE_REPEATS}
    seen = notices if 2 * len(notices) <= len(counts) else set()
    for i, text in enumerate(texts):
        if reasons[i] in (None, "fragment"):
            reasons[i] = "repeat" if text in seen else reasons[i]
            seen.add(text)

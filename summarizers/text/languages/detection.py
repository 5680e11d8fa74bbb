"""Works out an article's language: from the event's tag, or else from its text."""

import re
from collections.abc import Sequence

import pycld2

from summarizers.document import Sentence
from summarizers.text.languages.catalogue import Languages
from summarizers.text.visible import Visible, region_at
from summarizers.text.words import words

UNDETERMINED = "und"

_SAMPLE_CHARS = 1200
_SHORT_SAMPLE = 200
_SHORTEST_SAMPLE = 16
_STOP_WORD_SHARE = 0.25
_OLD_CODES = {"iw": "he", "jw": "jv"}
_NO_SINGLE_LANGUAGE = re.compile("und|mul|mis|zxx|q[a-t][a-z]|xxx?|zzz?|un|unk|any|all|nil|nan")
"""The standard's special and private codes, and what feeds write for "unknown"."""
_DETECTABLE = frozenset(_OLD_CODES.get(code, code) for _, code in pycld2.LANGUAGES)
_TOO_ALIKE = ({"no", "nb", "nn", "da"}, {"bs", "hr", "sr"}, {"id", "ms"}, {"zh", "yue"}, {"tl", "fil"})
"""Groups of languages that the detector cannot tell apart for certain."""
_GLANCE_WORDS = 25
_CONVINCING_STOP_WORD_SHARE = 0.35
_PERCENT_OF_A_MIXED_TEXT = 20
_CLOSE_LOOK_WORDS = 400
_FEWEST_WORDS_TO_CONTRADICT = 10
_TAG = re.compile(r"\s*([a-z]+)(?:[-_.][\w.-]*)?\s*")
_LINE = re.compile(r"[^\n]+")


def language_of_tag(tag: str | None, languages: Languages) -> str | None:
    """`nl` for `nl-BE`, `NL` or `dut`; None for a tag that names no language."""
    match = _TAG.fullmatch((tag or "").lower())
    if not match:
        return None
    name = match[1]
    if name in languages.tuned:
        return name
    code = next((code for code, language in languages.tuned.items() if name in language.aliases), name)
    return code if len(code) in (2, 3) and not _NO_SINGLE_LANGUAGE.fullmatch(code) else None


def detect_language(visible: Visible, languages: Languages) -> str:
    """Judges the opening prose. Where that is too short for the detector, stop words decide."""
    sample = words(_opening_prose(visible) or visible.text[:_SAMPLE_CHARS])
    text = " ".join(sample)
    is_reliable, code = _classify(text, best_effort=False)
    is_doubtful = len(text) < _SHORT_SAMPLE and any(code in language.near for language in languages.tuned.values())
    if is_reliable and not is_doubtful:
        return code
    votes, best = max((len(rules.stop_words.intersection(sample)), tuned) for tuned, rules in languages.tuned.items())
    if votes >= max(1, _STOP_WORD_SHARE * len(set(sample))):
        return best
    return _classify(text, best_effort=True)[1] if len(text) >= _SHORTEST_SAMPLE else UNDETERMINED


def contradicts(
    sentences: Sequence[Sentence], sentence_words: Sequence[Sequence[str]], tagged: str, languages: Languages
) -> bool:
    """Whether the prose is plainly in another language than the tag names. A glance settles nearly every article."""
    glance = _first_words(sentences, sentence_words, _GLANCE_WORDS)
    stop_words = sum(map(languages.rules_for(tagged).stop_words.__contains__, glance))
    if len(glance) < _FEWEST_WORDS_TO_CONTRADICT or stop_words >= _CONVINCING_STOP_WORD_SHARE * len(glance):
        return False
    if _classify(" ".join(glance), best_effort=False)[1] == tagged:
        return False
    text = " ".join(_first_words(sentences, sentence_words, _CLOSE_LOOK_WORDS))
    is_reliable, _, guesses = pycld2.detect(text, isPlainText=True)
    best = _code_of(guesses[0][1])
    percent_as_tagged = sum(percent for _, code, percent, _ in guesses if _code_of(code) == tagged)
    if not is_reliable or best in (UNDETERMINED, tagged) or percent_as_tagged >= _PERCENT_OF_A_MIXED_TEXT:
        return False
    are_alike = (
        best in languages.rules_for(tagged).near
        or tagged in languages.rules_for(best).near
        or any({best, tagged} <= group for group in _TOO_ALIKE)
    )
    # A tag that the detector does not know, such as `ita`, may be another name for what it found.
    return not are_alike and (tagged in _DETECTABLE or best in languages.tuned)


def _first_words(sentences: Sequence[Sentence], sentence_words: Sequence[Sequence[str]], count: int) -> list[str]:
    found: list[str] = []
    for sentence, own_words in zip(sentences, sentence_words, strict=True):
        if len(found) >= count:
            break
        if sentence.excluded is None:
            found += own_words
    return found


def _opening_prose(visible: Visible) -> str:
    """The first lines that the markup calls neither furniture nor a link."""
    sample = ""
    for line in _LINE.finditer(visible.text):
        middle = (line.start() + line.end()) // 2
        if not (region_at(visible.furniture, middle, middle + 1) or region_at(visible.links, *line.span())):
            sample += f"{line[0][:_SAMPLE_CHARS].strip()} "
            if len(sample) >= _SAMPLE_CHARS:
                break
    return sample.strip()


def _classify(text: str, best_effort: bool) -> tuple[bool, str]:
    """Whether the detector is sure, and the code of its best guess."""
    is_reliable, _, guesses = pycld2.detect(text, isPlainText=True, bestEffort=best_effort)
    code = _code_of(guesses[0][1])
    return is_reliable and code != UNDETERMINED, code


def _code_of(guess: str) -> str:
    code = guess.partition("-")[0]
    return UNDETERMINED if code in ("un", "xx") else _OLD_CODES.get(code, code)

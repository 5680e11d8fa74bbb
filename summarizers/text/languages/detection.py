"""Works out an article's language: from the event's tag, or else from its text."""

import re

import pycld2

from summarizers.text.languages.catalogue import Languages
from summarizers.text.visible import Visible, region_at
from summarizers.text.words import words

UNDETERMINED = "und"

_SAMPLE_CHARS = 1200
_SHORT_SAMPLE = 200
_SHORTEST_SAMPLE = 16
_STOP_WORD_SHARE = 0.25
_OLD_CODES = {"iw": "he", "jw": "jv"}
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
    return code if len(code) in (2, 3) and code != UNDETERMINED else None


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
    code = guesses[0][1].partition("-")[0]
    return (False, UNDETERMINED) if code in ("un", "xx") else (is_reliable, _OLD_CODES.get(code, code))

"""Works out an article's language where the event does not give it."""

import re

import pycld2

from summarizers.text.languages.language import TUNED, language_for
from summarizers.text.visible import Visible, region_at
from summarizers.text.words import words

UNDETERMINED = "und"

_SAMPLE_CHARS = 1200
_SHORT_SAMPLE = 200
_SHORTEST_SAMPLE = 16
_OLD_CODES = {"iw": "he", "jw": "jv"}
_TAG = re.compile(r"\s*([a-z]+)(?:[-_.][\w.-]*)?\s*")
_LINE = re.compile(r"[^\n]+")


def language_of_tag(tag: str | None) -> str | None:
    """`nl` for `nl-BE`, `NL` or `dut`; None for a tag that names no language."""
    match = _TAG.fullmatch((tag or "").lower())
    if not match:
        return None
    if match[1] in TUNED:
        return match[1]
    code = next((code for code in TUNED if match[1] in language_for(code).aliases), match[1])
    return code if len(code) in (2, 3) and code != UNDETERMINED else None


def detect_language(visible: Visible) -> str:
    """Judges the opening prose. Where that is too short for the detector, stop words decide."""
    sample = words(_prose(visible) or visible.text[:_SAMPLE_CHARS])
    text = " ".join(sample)
    reliable, code = _classify(text, best_effort=False)
    doubtful = len(text) < _SHORT_SAMPLE and any(code in language_for(tuned).near for tuned in TUNED)
    if reliable and not doubtful:
        return code
    votes, best = max((len(language_for(tuned).stop_words.intersection(sample)), tuned) for tuned in TUNED)
    if votes >= max(1, len(set(sample)) / 4):
        return best
    return _classify(text, best_effort=True)[1] if len(text) >= _SHORTEST_SAMPLE else UNDETERMINED


def _prose(visible: Visible) -> str:
    sample = ""
    for line in _LINE.finditer(visible.text):
        middle = (line.start() + line.end()) // 2
        if not (region_at(visible.furniture, middle, middle + 1) or region_at(visible.links, *line.span())):
            sample += f"{line[0][:_SAMPLE_CHARS].strip()} "
            if len(sample) >= _SAMPLE_CHARS:
                break
    return sample.strip()


def _classify(text: str, best_effort: bool) -> tuple[bool, str]:
    reliable, _, guesses = pycld2.detect(text, isPlainText=True, bestEffort=best_effort)
    code = guesses[0][1].partition("-")[0]
    return (False, UNDETERMINED) if code in ("un", "xx") else (reliable, _OLD_CODES.get(code, code))

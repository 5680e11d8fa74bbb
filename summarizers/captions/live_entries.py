"""Finds a live page's entry that a later one has followed. The first report reads most like a lead, and is oldest."""

import re

from summarizers.document import Document

_TIME = re.compile(
    r"[\[(]?(?P<hour>[01]?\d|2[0-3])(?:[:.hu]| h )(?P<minute>[0-5]\d)(?![.,/-]?\d)(?: ?(?P<half>[apAP])\.? ?[mM]\b)?"
)
_MOST_SENTENCES = 60
_LONGEST_STAMP = 30
_DAY = 24 * 60


def is_in_older_entry(document: Document, index: int) -> bool:
    """Whether a sentence stands under a time of day, and other prose under one up to twelve hours later."""
    own = _times_of_prose(document, min(index + 1, _MOST_SENTENCES)).get(index)
    if own is None:
        return False
    return any(0 < (other - own) % _DAY < _DAY / 2 for other in _times_of_prose(document, _MOST_SENTENCES).values())


def _times_of_prose(document: Document, count: int) -> dict[int, int]:
    """For those of the first sentences that may be picked, the last time above each, in minutes since midnight."""
    times, minutes, end = {}, None, 0
    for index, sentence in enumerate(document.sentences[:count]):
        is_stamp = sentence.excluded and len(sentence.text) <= _LONGEST_STAMP
        trimmed_off = document.visible[end : sentence.start].lstrip()
        if time := _TIME.match(sentence.text if is_stamp else trimmed_off):
            minutes = _in_minutes(time)
        if minutes is not None and not sentence.excluded:
            times[index] = minutes
        end = sentence.end
    return times


def _in_minutes(time: re.Match[str]) -> int:
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] in "pP" else 0)
    return 60 * hour + int(time["minute"])

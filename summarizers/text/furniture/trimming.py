"""Trims what a paragraph carries besides its sentences: a bullet, a label, a dateline, a time, an agency's tag."""

import re
from bisect import bisect_right
from functools import lru_cache

from summarizers.text.furniture.datelines import GAP_BEFORE_SENTENCE, LONGEST_DATELINE, LONGEST_PLACE, after_dateline
from summarizers.text.furniture.wording import PHOTO_CREDIT
from summarizers.text.languages.language import Language, any_of
from summarizers.text.paragraphs import BULLET
from summarizers.text.quotations import DASHES
from summarizers.text.sentences import CLOSERS, STOPS
from summarizers.text.visible import START, Visible
from summarizers.text.words import words

_ENDS_PROSE = STOPS + "\"”“'’:"
_LONGEST_TAG = 55
_LONGEST_FOOTER = 400
_LONGEST_STARTER = 20
_SPEECH_REACH = 200
_PAUSE = re.compile(r"[,?!] |[—–]")
"""Where the narrator breaks in: `, dit-il` or `—dijo`."""
_TAG_IN_BRACKETS = r" *[(\[][^\W\d][\w/,&+ -]{1,40}[)\]]"
_INITIALS = r" [a-z]{2,4}|(?: /?|/)\w{2,8}(?:/\w{2,8}){1,4}/?| ?/[a-z]{2,5}(?:-[a-z]{2,5}){0,3}"
_CLOSING_TAG = re.compile(rf"[{STOPS}][{re.escape(CLOSERS)}]?(?P<tag>{_TAG_IN_BRACKETS}|{_INITIALS}|[*†‡]{{1,3}})$")


def trim(text: str, start: int, end: int, language: Language, is_opening: bool) -> tuple[int, int, bool]:
    """The paragraph's new start and end, and whether it had a bullet. `is_opening` is true near the story's top."""
    bullet = time = None
    if ornament := language.ornament.match(text, start, end):
        start = ornament.end()
    if text.startswith(language.box_headings, start):
        start = _after_box_heading(text, start, end, language)
    opens_on_word = text[start].isalpha() and not text.startswith(")", start + 1)
    if not opens_on_word:
        if language.dash_speech and _opens_speech(text[start : min(end, start + _SPEECH_REACH)], language):
            return start, end, False
        bullet = BULLET.match(text, start, end - 1)
        if bullet and language.ordinals and text[start].isdigit() and _is_ordinal(text, bullet, language):
            bullet = None
        start = bullet.end() if bullet else start
    if not opens_on_word or text.startswith(language.update_words, start):
        time = _time_of_entry(language).match(text, start, end)
        start = time.end() if time else start
    may_name_agency = text.find(")", start, start + LONGEST_PLACE) > 0
    if is_opening or time or may_name_agency:
        start = after_dateline(text, start, end, language, is_opening or bool(time))
        label = text.startswith(language.update_words, start) and _time_of_entry(language).match(text, start, end)
        start = label.end() if label else start
    if text[end - 1] not in _ENDS_PROSE:
        end = _before_closing_tag(text, start, end, language)
    return start, end, bullet is not None


def start_of_feed_footer(text: str, language: Language) -> int:
    """Where `The post … appeared first on …` starts, or else the text's length. It may follow a cut-off sentence."""
    footer = language.feed_footer.search(text, max(0, len(text.rstrip()) - _LONGEST_FOOTER))
    while footer and (later := language.feed_footer.search(text, footer.start() + 1)):
        footer = later  # The story itself may have a sentence that starts with "The post".
    return footer.start() if footer else len(text)


def after_marked_stamp(visible: Visible, start: int, end: int) -> int:
    """Passes over a time or dateline that the markup names as one, if a sentence starts after it."""
    index = bisect_right(visible.furniture, start, key=START) - 1
    if index < 0 or visible.furniture[index].kind != "timestamp" or not start < visible.furniture[index].end < end:
        return start
    gap = GAP_BEFORE_SENTENCE.match(visible.text, visible.furniture[index].end, end)
    return gap.end() if gap else start


def _after_box_heading(text: str, start: int, end: int, language: Language) -> int:
    """A feed that flattens a box of key points runs its heading into the first of them."""
    heading = max((heading for heading in language.box_headings if text.startswith(heading, start)), key=len)
    gap = GAP_BEFORE_SENTENCE.match(text, start + len(heading), end)
    return gap.end() if gap and gap[0] else start


def _opens_speech(opening: str, language: Language) -> bool:
    """A short dash and a space is more often a bullet, unless someone says "I" or is named as the speaker."""
    if opening[0] not in DASHES or opening[1:2].isdigit() or opening[-1] in DASHES:
        return False
    if not opening.startswith(("- ", "– ")):
        return not opening[1:2].islower()
    is_personal = not language.first_person.isdisjoint(words(opening))
    names_speaker = any(language.speech.match(opening, pause.end()) for pause in _PAUSE.finditer(opening))
    return not opening[2:3].islower() and (is_personal or names_speaker)


def _is_ordinal(text: str, bullet: re.Match[str], language: Language) -> bool:
    """`1. FC Wessel` is no list item, but `1. Der Hafen` is."""
    next_word = text[bullet.end() : bullet.end() + _LONGEST_STARTER].partition(" ")[0]
    return "." in bullet[0] and next_word not in language.starters


@lru_cache
def _time_of_entry(language: Language) -> re.Pattern[str]:
    """The time or label before an update. Without a colon or dash after it, only a capital shows that it is one."""
    unit = any_of(language.time_words)
    hour_mark = any_of(language.hour_marks)
    minutes = rf"(?:{hour_mark}| (?:{hour_mark}) )[0-5]\d"
    clock = rf"[\[(]?(?:[01]?\d|2[0-4])(?:{minutes}(?: ?(?:{unit})){{0,2}}|(?: ?(?:{unit})){{1,2}})[\])]?"
    mark = r"(?: ?[:|]| [-–—]+) +"
    sentence_start = rf"(?:{any_of(language.starters)})\b" if language.capital_nouns else "[A-Z]"
    label = rf"(?:\d\w{{0,2}}\.? )?(?:{any_of(language.update_words)})"
    when = rf"[\w ,.]{{0,28}}?{clock}| \([^()]{{0,20}}\d[^()]{{0,20}}\)|,? \d\d?[./]\d\d?(?:[./]\d{{0,4}})?"
    what = r"(?<=[A-Z]{2}),?(?: [a-z]++){1,6}"  # Only after capitals: `UPDATED with reactions: `.
    with_label = rf"{label}(?:{when}|{what}(?=:))?{mark}"
    with_mark = rf"(?:{clock}|[012]\d[0-5]\d (?:{unit})){mark}(?!\d)"
    bare = rf"{clock} +(?!(?i:{unit})(?!\w))(?={sentence_start})"
    return re.compile(rf"(?:{with_label}|{with_mark}|{bare})(?=\S)")


def _before_closing_tag(text: str, start: int, end: int, language: Language) -> int:
    """Drops `(dpa)`, `afp/red`, `/ats` or a footnote's star after the last stop. A photo's credit stays."""
    match = _CLOSING_TAG.search(text, max(start, end - _LONGEST_TAG), end)
    if not match or not language.cues.isdisjoint(words(match["tag"])) or PHOTO_CREDIT.fullmatch(match["tag"].strip()):
        return end
    last_word = text[max(start, match.start() - LONGEST_DATELINE) : match.start()].rpartition(" ")[2]
    goes_on_after_abbreviation = match["tag"][-1] not in ")]" and (last_word in language.shortened or "." in last_word)
    return end if goes_on_after_abbreviation else match.start("tag")

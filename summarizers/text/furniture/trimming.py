"""Trims what a paragraph carries besides its sentences: a bullet, a label, a dateline, a time, an agency's tag."""

import re
from bisect import bisect_right
from functools import cache

from summarizers.text.languages.language import Language
from summarizers.text.paragraphs import BULLET
from summarizers.text.sentences import CLOSERS, OPENERS, STOPS, is_finished
from summarizers.text.visible import START, Visible
from summarizers.text.words import words

_REACH = 110
_ENDS_PROSE = STOPS + "\"”“'’:"
_NAME = r"(?:['’]s[- ])?[A-ZÀ-ÞĀ-ŽΑ-ΩЀ-Я][\w.'’-]*+"
_PLACE = rf"{_NAME}(?:(?:,? | ?/ ?)(?:[a-z]{{1,3}}\.? ){{0,2}}(?:{_NAME}|\d{{1,4}}\.?(?: [a-zа-я]{{3,9}})?)){{0,6}}"
_AGENCY = r"\([^\W\d][\w./&+ -]{1,30}\)|/[A-Z][\w -]{2,30}/"
_DASH = r"(?: ?(?:--+|[—–―]) ?| [-_] )"
_DATELINE = re.compile(
    rf"(?P<place>{_PLACE})?,? ?(?P<agency>{_AGENCY})?(?:/\w{{2,6}}\.?)?"
    rf"(?:(?P<dash>{_DASH})|(?P<stop>[.:] )|(?<=\)) ?) *+(?=(?P<next>\w+|.))"
)
_BARE_PLACE = re.compile(r"(?:[A-ZÀ-Þ][A-ZÀ-Þ/-]{2,30}+[.:]? ){1,3}(?=([A-ZÀ-Þ][a-zß-ÿ]+) )")
_PLACE_AND_BAR = re.compile(
    r"(?:(?:[A-ZÀ-Þ][A-ZÀ-Þ.'’/-]{2,30}+(?:,? [A-ZÀ-Þ][\w.'’/-]*+){0,2}:|(?:[\w./-]++ ){1,3}[|·•]) )"
    r"(?=[\"“„‘]?[A-ZÀ-Þ\d])"
)
_CASELESS_DATELINE = re.compile(
    r"【[^】]{1,20}】 *|\w{2,20}月\d{1,2}日[电電讯訊] ?(?:[（(][^）)]{1,30}[）)])? *"
    r"|(?:\w++ ){1,3}\([\w ]{2,20}\) [-–—] "
)
_DATE = re.compile(rf"\d{{1,2}}(?:\.? [^\W\d]{{3,9}}\.? |[./-]\d{{1,2}}[./-])20\d\d{_DASH}(?=[A-ZÀ-Þ])")
_FIRST_CASELESS = "\u0590"
_WHOLE_PLACE = re.compile(_PLACE)
_AFTER_STAMP = re.compile(r"[ \n:.|·•–—-]*+(?=[A-ZÀ-Þ\"“„‘])")
_SECOND_DASH = re.compile(rf"[^.!?]{{1,150}}?{_DASH}[a-z]")
_INITIALS = r" [a-z]{2,4}|(?: /?|/)\w{2,8}(?:/\w{2,8}){1,4}"
_TAG = re.compile(rf"[{STOPS}][{re.escape(CLOSERS)}]?( *[(\[][^\W\d][\w/,&+ -]{{1,40}}[)\]]|{_INITIALS})$")


def trim(text: str, start: int, end: int, language: Language, opening: bool) -> tuple[int, int, bool]:
    """The paragraph's new start and end, and whether it had a bullet. Only an `opening` one may have a bare place."""
    bullet = stamp = None
    if text.startswith(language.box_headings, start):
        start = _after_box_heading(text, start, end, language)
    opens_on_word = text[start].isalpha() and not text.startswith(")", start + 1)
    if not opens_on_word:
        bullet = BULLET.match(text, start, end - 1)
        if bullet and language.ordinals and text[start].isdigit() and _is_ordinal(text, bullet, language):
            bullet = None
        start = bullet.end() if bullet else start
    if not opens_on_word or text.startswith(language.update_words, start):
        stamp = _time_stamp(language).match(text, start, end)
        start = stamp.end() if stamp else start
    if opening or stamp or text.find(")", start, start + _REACH // 2) > 0:
        after = _after_dateline(text, start, end, language, opening or bool(stamp))
        start = start if after == start or _is_label(text[start:after], language) else after
    if text[end - 1] not in _ENDS_PROSE:
        end = _before_tag(text, start, end, language)
    return start, end, bullet is not None


def _after_box_heading(text: str, start: int, end: int, language: Language) -> int:
    """A feed that flattens a box of key points runs its heading into the first of them."""
    heading = max((heading for heading in language.box_headings if text.startswith(heading, start)), key=len)
    rest = _AFTER_STAMP.match(text, start + len(heading), end)
    return rest.end() if rest and rest[0] else start


def _before_tag(text: str, start: int, end: int, language: Language) -> int:
    """A tag that holds a cue word, such as a photo's credit, is left for the furniture rules."""
    tag = _TAG.search(text, max(start, end - _REACH // 2), end)
    if not tag or not language.cues.isdisjoint(words(tag[1])):
        return end
    word = text[max(start, tag.start() - _REACH) : tag.start()].rpartition(" ")[2]
    return end if tag[1][-1] not in ")]" and (word in language.shortened or "." in word) else tag.start(1)


def after_marked_stamp(visible: Visible, start: int, end: int) -> int:
    """Passes over a time or dateline that the markup names as one, if a sentence starts after it."""
    index = bisect_right(visible.furniture, start, key=START) - 1
    if index < 0 or visible.furniture[index].kind != "timestamp" or not start < visible.furniture[index].end < end:
        return start
    rest = _AFTER_STAMP.match(visible.text, visible.furniture[index].end, end)
    return rest.end() if rest else start


def after_bold_place(visible: Visible, start: int, end: int, language: Language) -> int:
    """Some papers set a dateline off by nothing but its weight: "**Wessel** Der Rat hat…"."""
    index = bisect_right(visible.bold, start, key=START) - 1
    if index < 0 or not start < visible.bold[index].end < min(end, start + _REACH // 2):
        return start
    name = visible.text[start : visible.bold[index].end].rstrip(" .:")
    rest = _AFTER_STAMP.match(visible.text, start + len(name), end)
    if not (rest and rest[0] and _WHOLE_PLACE.fullmatch(name)) or name.partition(" ")[0] in language.open_words:
        return start
    opens = visible.text[rest.end() : rest.end() + _REACH // 2].partition(" ")[0] in language.starters
    return rest.end() if opens and rest[0].isspace() else start


def _is_ordinal(text: str, bullet: re.Match[str], language: Language) -> bool:
    return "." in bullet[0] and text[bullet.end() : bullet.end() + 20].partition(" ")[0] not in language.starters


@cache
def _time_stamp(language: Language) -> re.Pattern[str]:
    """The time before a live blog's entry. Without a colon or dash after it, only a capital shows that it is one."""
    unit = "|".join(map(re.escape, sorted(language.time_words, key=len, reverse=True))) or "(?!)"
    update = "|".join(map(re.escape, language.update_words)) or "(?!)"
    starter = rf"(?:{'|'.join(language.starters)})\b" if language.capital_nouns else "[A-Z]"
    clock = rf"[\[(]?(?:[01]?\d|2[0-4])(?:[:.hu][0-5]\d(?: ?(?:{unit})){{0,2}}|(?: ?(?:{unit})){{1,2}})[\])]?"
    mark = r"(?: ?[:|]| [-–—]+) +"
    labelled = rf"(?:{update})(?:[\w ,.]{{0,28}}?{clock})?{mark}"
    return re.compile(rf"(?:{labelled}|{clock}(?:{mark}(?!\d)| +(?!(?i:{unit})(?!\w))(?={starter})))(?=\S)")


def _after_dateline(text: str, start: int, end: int, language: Language, opening: bool) -> int:
    if opening and (after := _after_bare_place(text, start, end, language)) > start:
        return after
    match = _DATELINE.match(text, start, min(end, start + _REACH))
    return match.end() if match and _is_dateline(match, end, language, opening) else start


def _after_bare_place(text: str, start: int, end: int, language: Language) -> int:
    """Other datelines. The same label further on is a speaker's, and a second bar makes a row of links."""
    if text[start] >= _FIRST_CASELESS and (place := _CASELESS_DATELINE.match(text, start, end - 1)):
        return place.end()
    if text[start].isdigit() and (date := _DATE.match(text, start, end)):
        return date.end()
    place = _BARE_PLACE.match(text, start, end)
    if not (place and place[1] in language.starters):
        place = _PLACE_AND_BAR.match(text, start, end)
        if not place or not is_finished(text[start:end]):
            return start
    mark = place[0][-2]
    recurs = text.find(place[0], place.end()) >= 0 if mark == ":" else text.find(f" {mark} ", place.end(), end) >= 0
    return start if recurs and mark in ":|·•" else place.end()


def _is_label(prefix: str, language: Language) -> bool:
    """Set like a dateline, but "READ MORE - " or "QUESTION: " says what follows, and must stay for that."""
    first = next(iter(words(prefix)), "")
    if first in language.cues and "(" not in prefix:
        return True
    if first.capitalize() in language.question_labels | language.answer_labels:
        return ":" in prefix
    as_label = prefix.rstrip(" :-–—") + ": "
    return any(rule.pattern.search(as_label) for rule in language.rules_by_first_word.get(first, ()))


def _is_dateline(match: re.Match[str], end: int, language: Language, opening: bool) -> bool:
    """The less that a dateline shows of itself, the more the text after it must look like a sentence's start."""
    place, agency, following = match["place"] or "", match["agency"], match["next"]
    known = bool(agency) and not language.agencies.isdisjoint(re.split(r"\W", agency))
    capitals = len(place) > 3 and place.partition(",")[0].partition(" ")[0].isupper()
    if not (following[0].isupper() or following[0].isdigit() or following in OPENERS + ","):
        return bool(agency and match["dash"]) and (known or capitals or not place)
    if known or not opening:
        return known or bool(agency and match["dash"] and (capitals or not place))
    if match["dash"]:
        is_aside = following not in language.starters and _SECOND_DASH.match(match.string, match.end(), end)
        return bool(agency) or capitals or not (is_aside or _starts_like_prose(place, language))
    if not agency or not (place or agency.isupper() or " " not in agency):
        return False
    return not place or capitals or following in language.starters or (agency.islower() and bool(match["stop"]))


def _starts_like_prose(place: str, language: Language) -> bool:
    first = place.partition(" ")[0]
    return first in language.starters and first not in language.particles and first != "The"

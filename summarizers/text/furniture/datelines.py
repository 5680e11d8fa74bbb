"""Finds the place, date and agency before a story's first words: `OSLO, Jan 14 (Reuters) - `.

Each `after_...` function takes a paragraph's start and end, and gives its new start.
"""

import re
from bisect import bisect_right
from itertools import islice

from summarizers.text.languages.language import Language
from summarizers.text.letters import CAPITALS, SMALL_LETTERS
from summarizers.text.quotations import DASHES
from summarizers.text.sentences import OPENERS, is_finished
from summarizers.text.visible import START, Visible
from summarizers.text.words import words

LONGEST_DATELINE = 110
LONGEST_PLACE = LONGEST_DATELINE // 2
GAP_BEFORE_SENTENCE = re.compile(rf"[ \n:.|·•–—-]*+(?=[{CAPITALS}\"“„‘])")

_NAME = rf"(?:['’][sStT][- ])?[{CAPITALS}](?:[\w'’]|-(?!-)|\.(?![-–—] |(?<=\w{{4}}\.)[-–—])){{0,40}}+"
"""A word with a capital. It leaves the `.-` that ends a Spanish dateline, but takes that of `U.S.-China`."""
_DAY = rf"\d{{1,4}}(?:/\d\d?|[a-zº]{{1,2}}|\.)?(?: ++(?:[a-z]{{2}} ++)?[{SMALL_LETTERS}]{{3,10}}(?:\.(?= ))?)?"
"""`14`, `1er mars` or `12 de marzo`."""
_AND = r"(?<=[A-Z] )& |& (?=[A-Z]{3})"
_PLACE = rf"{_NAME}(?:(?:,? ++(?:{_AND})?| ?/ ?)(?:[a-z]{{1,3}}\.? ++){{0,2}}(?:{_NAME}|{_DAY})){{0,6}}"
_REGION = rf" ++[(\[][{CAPITALS}][\w ,'’-]{{2,30}}[)\]](?=,| *+\(|\.[-–—])"
_AGENCY = r"\((?:\d[a-z]{2} )?[^\W\d][\w./&+: -]{1,30}(?:(?<=\d), 20\d\d)?\)|/[A-Z][\w -]{2,30}/"
_DASH = (
    r"(?:\.[-–—]++ ?| *+(?:--+|[—–―─]++)(?: [-—–](?= ))? ?| ++[-_](?: -)? |(?<=[A-Z.]) ?>> ?"
    r"|(?<=\))(?:-(?= )| ?-(?=[A-Z\"“])| =) ?)"
)

_DATELINE = re.compile(
    rf"(?P<place>{_PLACE}(?:{_REGION}(?:, ++(?:{_NAME} )?{_DAY}(?: ++\d{{4}})?)?)?)?,? *"
    rf"(?P<agency>{_AGENCY})?(?:/\w{{2,6}}\.?)?"
    rf"(?:(?P<dash>{_DASH})|(?P<stop>[.:] |(?<=\)) : )|(?<=\)) ?) *+(?=(?P<next>\w+|.))"
)
_ONLY_A_PLACE = re.compile(_PLACE)
_PLACE_IN_CAPITALS = re.compile(
    rf"(?:[{CAPITALS}][{CAPITALS}/-]{{2,30}}+[.:]? ){{1,3}}(?=(?P<next>[{CAPITALS}][{SMALL_LETTERS}]+) )"
)
"""`WESSEL Der Rat…`"""
_PLACE_AND_MARK = re.compile(
    rf"(?:[{CAPITALS}][{CAPITALS}.'’/-]{{2,30}}+(?:,? [{CAPITALS}][\w.'’/-]*+){{0,2}}:|(?:[\w./-]++,? ){{1,4}}[|·•]) "
    rf"(?=[\"“„‘]?[{CAPITALS}\d])"
)
"""`OSLO: ` or `Wessel/Orle | `"""
_TOWN = rf"[{CAPITALS}][{SMALL_LETTERS}]++(?:[ -][{CAPITALS}][{SMALL_LETTERS}]++){{0,2}}"
_SEVERAL_TOWNS = re.compile(rf"{_TOWN}(?:, {_TOWN})?(?: ?/ ?{_TOWN}){{1,3}}\. (?=[\"“„‘]?[{CAPITALS}])")
"""`Wessel/Bad Orle. `, which has the shape of a photo's credit."""
_MONTH = r"[^\W\d]{3,10}\.?"
_DATE = rf"(?:\d\d?(?:(?:\.|er| de)? {_MONTH}(?: de)? |[./-]\d\d?[./-])|{_MONTH} \d\d?(?:[a-z]{{2}})?, )20\d\d"
_WITH_DATE = re.compile(
    rf"(?:(?:(?:(?P<place>{_PLACE}),? )?\({_DATE}\)|{_DATE}(?: \({_PLACE}\))?){_DASH}|\({_DATE}\) )"
    rf"(?=[\"“„‘]?[{CAPITALS}])"
)
"""`3 March 2031 - `, `OSLO (March 3, 2031) - `, `March 3, 2031 (Oslo) - ` or `(March 3, 2031) `"""
_END_OF_A_STAMP = re.compile(rf"(?:(?P<mark>\.[-–—]|:| [-–—/|]++)|\))(?: |(?<=\):))(?=[\"“„‘]?[{CAPITALS}])")
"""The last mark of `Oslo, March 3: ` or `OSLO / PORTWIRE / March 3, 2031 / `."""
_SMALL_WORD = re.compile(rf"(?<![\w.'’])[{SMALL_LETTERS}][\w.]*+")
_NAME_AFTER_A_DATE = re.compile(rf" [{CAPITALS}][{SMALL_LETTERS}]{{3}}")
_BETWEEN_AGENCIES = re.compile(r"\b[A-Z]-\w++|\W")
"""`R-PA` is a politician's party and state."""
_YEAR_OF_HISTORY = re.compile(r"\b1\d{3}\b")
_KICKER = re.compile(
    rf"(?P<kicker>{_NAME}(?:(?: [\w'’-]{{1,20}}+){{1,4}} [–—])?) "
    rf"(?=(?P<next>[{CAPITALS}][{SMALL_LETTERS}]++) (?P<third>.))"
)
"""`Transport in Marl – The…`, or a bare place: `Marl The ferry…`"""
_MOST_DATELINES = 3
_MOST_MARKS = 4
_LONGEST_INITIALS = len("(red)")
_MOST_TEASERS = 20
_END_OF_AN_ASIDE = re.compile(rf"[^.!?]{{1,150}}?{_DASH}[a-z]")
_PAIR_OF_DASHES = re.compile(r"(?:(?! - )[^.!?–—]){1,150}+(?P<dash>[–—])[^.!?–—]{1,150}+(?P=dash)")
_CUT_OFF_TEASER = re.compile(r".{0,200}?(?:\.\.\.|…)(?! [a-z])")
_FIRST_SCRIPT_WITHOUT_CAPITALS = "\u0590"


def after_dateline(text: str, start: int, end: int, language: Language, is_opening: bool) -> int:
    """Only an opening paragraph may have a dateline without an agency, or several: `Northlight - OSLO - `."""
    for passed in range(_MOST_DATELINES if is_opening else 1):
        after = _after_one_dateline(text, start, end, language, is_opening)
        if after in (start, end) or (passed and not _may_follow_a_dateline(text, start, after, language)):
            return start if passed else after
        start = after
    return start


def _may_follow_a_dateline(text: str, start: int, end: int, language: Language) -> bool:
    prefix = text[start:end].rstrip()
    is_set_off = prefix[-1] in DASHES or (prefix.startswith("(") and prefix.endswith(")"))
    return is_set_off or language.opening_label.match(text, start) is not None


def _after_one_dateline(text: str, start: int, end: int, language: Language, is_opening: bool) -> int:
    after = _after_place_or_date(text, start, end, language) if is_opening else start
    if after == start:
        match = _DATELINE.match(text, start, min(end, start + LONGEST_DATELINE))
        if match and _is_dateline(match, end, language, is_opening):
            after = match.end()
        elif is_opening:
            after = _after_stamp(text, start, end, language)
    return start if after == start or _is_label(text[start:after], language) else after


def _after_stamp(text: str, start: int, end: int, language: Language) -> int:
    """Each wire has a shape of its own. They all have only names, and a date or an agency, before the last mark."""
    after = start
    for mark in islice(_END_OF_A_STAMP.finditer(text, start, min(end, start + LONGEST_DATELINE)), _MOST_MARKS):
        stamp = text[start : mark.end()]
        undated = language.moment.sub("", stamp)
        small_words = set(_SMALL_WORD.findall(undated)) - language.place_words - language.time_words
        if small_words - language.agencies or _YEAR_OF_HISTORY.search(stamp) or _starts_like_prose(stamp, language):
            break
        # A bracket also closes after a name that is the sentence's subject.
        is_set_off = mark["mark"] or stamp[0] == "(" or stamp.partition(" ")[0].isupper()
        is_in_timeline = mark["mark"] == ":" and not any(map(str.isalpha, undated))
        is_balanced = stamp.count("(") == stamp.count(")")
        if _has_date_or_agency(stamp, language) and is_set_off and is_balanced and not is_in_timeline:
            after = mark.end()
    return after


def _has_date_or_agency(stamp: str, language: Language) -> bool:
    """A date with a word right beside it belongs to that word: "Closed March 3", or "March 3 Strike"."""
    date = language.moment.search(stamp)
    if date and not stamp[: date.start()].rstrip()[-1:].isalpha():
        return not _NAME_AFTER_A_DATE.match(stamp, date.end())
    return _names_agency(stamp.partition("(")[2], language)


def _names_agency(text: str, language: Language) -> bool:
    return not language.agencies.isdisjoint(_BETWEEN_AGENCIES.split(text))


def after_bold_place(visible: Visible, start: int, end: int, language: Language) -> int:
    """Some papers set a dateline off by nothing but its weight: "**Wessel** Der Rat hat…"."""
    index = bisect_right(visible.bold, start, key=START) - 1
    if index < 0 or not start < visible.bold[index].end < min(end, start + LONGEST_PLACE):
        return start
    name = visible.text[start : visible.bold[index].end].rstrip(" .:")
    gap = GAP_BEFORE_SENTENCE.match(visible.text, start + len(name), end)
    if not (gap and gap[0].isspace() and _ONLY_A_PLACE.fullmatch(name)):
        return start
    next_word = visible.text[gap.end() : gap.end() + LONGEST_PLACE].partition(" ")[0]
    return gap.end() if next_word in language.starters and name.partition(" ")[0] not in language.open_words else start


def _after_place_or_date(text: str, start: int, end: int, language: Language) -> int:
    """Datelines that have another shape than place, agency and dash."""
    if text[start] >= _FIRST_SCRIPT_WITHOUT_CAPITALS and (place := language.dateline.match(text, start, end - 1)):
        return place.end()
    if label := language.opening_label.match(text, start, min(end - 1, start + LONGEST_DATELINE)):
        return label.end()
    if (towns := _SEVERAL_TOWNS.match(text, start, end)) and language.cues.isdisjoint(words(towns[0])):
        return towns.end()
    if (kicker := _KICKER.match(text, start, end)) and _is_kicker(kicker, end, language):
        return kicker.end()
    dated = _WITH_DATE.match(text, start, min(end, start + LONGEST_DATELINE))
    if dated and not _starts_like_prose(dated["place"] or "", language):
        return dated.end()
    place = _PLACE_IN_CAPITALS.match(text, start, end)
    if not (place and place["next"] in language.starters):
        place = _PLACE_AND_MARK.match(text, start, end)
        if not place or not is_finished(text[start:end]):
            return start
    mark = place[0][-2]
    is_a_speaker = mark == ":" and _speaks_again(place[0], text, place.end())
    is_a_row_of_links = mark in "|·•" and text.find(f" {mark} ", place.end(), end) >= 0
    return start if is_a_speaker or is_a_row_of_links else place.end()


def _speaks_again(label: str, text: str, start: int) -> bool:
    """A speaker has further turns. A place returns too, but in teasers for other stories, which are cut off."""
    for _ in range(_MOST_TEASERS):
        start = text.find(label, start) + 1
        if not start or not _CUT_OFF_TEASER.match(text, start):
            return start > 0
    return False


def _is_kicker(match: re.Match[str], end: int, language: Language) -> bool:
    """Only a capital on a word such as "The" shows that a sentence starts after it."""
    kicker, first = match["kicker"], match["kicker"].partition(" ")[0]
    if match["next"].lower() not in language.determiners or first in language.starters or language.verb.search(kicker):
        return False
    if kicker[-1] in DASHES:
        return not _END_OF_AN_ASIDE.match(match.string, match.end(), end)
    return first.istitle() and first[-1].isalpha() and (match["third"].islower() or match["third"].isdigit())


def _is_dateline(match: re.Match[str], end: int, language: Language, is_opening: bool) -> bool:
    """The less that a dateline shows of itself, the more the text after it must look like a sentence's start."""
    place, agency, following = match["place"] or "", match["agency"], match["next"]
    is_known_agency = _names_agency(agency or "", language)
    in_capitals = len(place) > 3 and place.partition(",")[0].partition(" ")[0].isupper()
    has_agency_and_dash = bool(agency and match["dash"])
    if not (following[0].isupper() or following[0].isdigit() or following in OPENERS + ","):
        return has_agency_and_dash and (is_known_agency or in_capitals or not place)
    if is_known_agency or not is_opening:
        return is_known_agency or (has_agency_and_dash and (in_capitals or not place))
    if match["dash"]:
        is_aside = following not in language.starters and _opens_aside(match, end)
        if agency and not place:
            return True
        return in_capitals or not (is_aside or (not agency and _starts_like_prose(place, language)))
    if not agency or not (place or agency.isupper() or " " not in agency):
        return False
    if agency.isupper() and language.moment.search(place) and not _starts_like_prose(place, language):
        return True
    if not place or in_capitals or (agency.islower() and (match["stop"] or len(agency) <= _LONGEST_INITIALS)):
        return True
    may_name_a_person = ":" in (match["stop"] or "") and " " in place and "/" in agency  # `Ina Marl (Wessel/Rudern): `
    return following in language.starters and not may_name_a_person


def _opens_aside(dateline: re.Match[str], end: int) -> bool:
    """A later dash closes the aside, unless it is of another kind and has a partner: `Marl - Lee – a skipper – won`."""
    pair = _PAIR_OF_DASHES.match(dateline.string, dateline.end(), end)
    if pair and pair["dash"] not in dateline["dash"]:
        return False
    return _END_OF_AN_ASIDE.match(dateline.string, dateline.end(), end) is not None


def _starts_like_prose(place: str, language: Language) -> bool:
    first = place.partition(" ")[0]
    return first in language.starters and first not in language.particles and first not in language.place_openers


def _is_label(prefix: str, language: Language) -> bool:
    """Set like a dateline, but "READ MORE - " or "QUESTION: " says what follows, and must stay for that."""
    first = next(iter(words(prefix)), "")
    if first.capitalize() in language.question_labels | language.answer_labels:
        return ":" in prefix or "." in prefix
    as_label = prefix.rstrip(" :-–—") + ": "
    if language.claim_label.match(as_label):
        return True
    reasons = {rule.reason for rule in language.rules_by_first_word.get(first, ()) if rule.pattern.match(as_label)}
    if len(words(prefix)) > 1 and prefix.rstrip()[-1] in DASHES:
        reasons -= {"byline", "timestamp"}  # "By our reporter - " is complete, and the story follows.
    return bool(reasons) or (first in language.cues and "(" not in prefix)

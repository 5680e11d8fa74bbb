"""Splits a paragraph into sentences."""

import re
from collections.abc import Iterator

from summarizers.text.languages.language import Language
from summarizers.text.visible import ZERO_WIDTH

MAX_SENTENCE_CHARS = 2000

STOPS = ".!?…。！？।؟۔"
CLOSERS = "\"'”’“‘»«›‹)]」』）"
OPENERS = "\"'“‘„‚”’»«›‹([¿¡`「『（"
_EMOJI = "\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f000-\U0001faff"
_TAIL = rf"(?:(?!(?<=[。！？])[“‘])[{re.escape(CLOSERS)}]| »(?!\w)|\[\d{{1,3}}\]){{0,6}}+"
_EMOJIS = rf"(?: ?[{_EMOJI}]){{0,24}}+"
_STOP = re.compile(
    rf"([{STOPS}{_EMOJI}][{STOPS}]{{0,12}}+(?: \.(?![\w.])){{0,6}}+)({_TAIL})"
    rf"(?:(?<=\W)\.)?+{_EMOJIS}([ {ZERO_WIDTH}]*+)(?=([^ ]{{1,30}}))"
)
_ENDING = re.compile(rf"[{STOPS}{_EMOJI}]{_TAIL}$")
_WORD = re.compile(r"\w*")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.-?)+[^\W\d]{1,2}|[^\W\d]")
_LOOKS_SHORTENED = re.compile(r"[A-Z][a-z]{1,4}$|^[b-df-hj-np-tv-xz]+$")
_ORDINAL = re.compile(r"(?:\d{1,2}\.?[-–/.]){0,2}\d{1,3}|[IVX]{1,5}")
_ELISION = re.compile(r"['’‘][stnk]\b")
_ATTRIBUTION = re.compile(r"(?:[\w.]+ ){1,3}(\w+)[.,]")
_NICKNAME = re.compile(r"[\"“„‘'](?:[A-ZÀ-Þ]\w{0,20}+ ?){1,4}[\"”“’'] [A-ZÀ-Þ]")
_GOES_ON_UNSPACED = re.compile(r"[\u3040-\u309f，、；—]|\w{1,5}[。，]")
"""After a closing mark in Japanese or Chinese: a particle, a comma, or a few characters that name the speaker."""
_CONTEXT = 40


def is_finished(text: str) -> bool:
    """Whether a text ends as a sentence does."""
    return text[-1] in STOPS or _ENDING.search(text, max(0, len(text) - _CONTEXT)) is not None


def split_sentences(text: str, start: int, end: int, language: Language) -> list[tuple[int, int]]:
    """The start and end of each sentence in a paragraph of tidy text that holds no line feed."""
    found = []
    is_long = end - start > MAX_SENTENCE_CHARS
    first = start
    if text.isascii() and text.find("?", start, end) < 0 and text.find("!", start, end) < 0:
        first = text.find(".", start, end - 1)  # Far faster than the pattern, and half of all paragraphs end here.
    for stop in _STOP.finditer(text, first, end) if first >= 0 else ():
        if _ends_sentence(text, start, stop, language):
            found.append((start, stop.start(3)))
            start = stop.end()
    found.append((start, end))
    return [part for sentence in found for part in _bounded(text, *sentence)] if is_long else found


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Breaks up an endless sentence, so that no highlight is."""
    while end - start > MAX_SENTENCE_CHARS:
        limit = start + MAX_SENTENCE_CHARS
        space = text.rfind(" ", start + MAX_SENTENCE_CHARS // 2, limit)
        yield start, limit if space < 0 else space
        start = limit if space < 0 else space + 1
    yield start, end


def _ends_sentence(text: str, start: int, stop: re.Match[str], language: Language) -> bool:
    marks, closers, gap, following = stop.groups()
    if marks[0] > "…":
        if marks[0] in STOPS:
            return not closers or bool(gap) or not _GOES_ON_UNSPACED.match(following)
        return stop.start() > start and bool(gap) and (len(marks) > 1 or following.rstrip(",") in language.starters)
    at = stop.start()
    before = text[at - _CONTEXT if at - _CONTEXT > start else start : at]
    word = before.rpartition(" ")[2].lstrip(OPENERS)
    is_word = len(word) > 2 and word.islower() and word.isalpha() and word not in language.shortened
    if is_word and gap and marks == "." and following[0].isupper():
        return True
    if not gap:
        return len(word) > 2 and word.isalpha() and word.islower() and following in language.starters
    if not following[0].isalnum():
        if following[0] in ",;:)]/" and not following.startswith(",,"):
            return False
        if not following.strip(STOPS):
            # A question mark on its own after a full stop is a bullet that lost its encoding.
            return following == "?" and marks == "." and len(word) > 3 and word not in language.shortened
        if _ELISION.match(following):
            following = "A"
        following = following.lstrip(OPENERS + ",") or following
    if marks == ".":
        return _is_full_stop(word, before, following, stop, language)
    return _other_mark_ends(word, before, following, stop, language)


def _is_full_stop(word: str, before: str, following: str, stop: re.Match[str], language: Language) -> bool:
    closed = bool(stop[2])
    if word.isupper() and len(word) > 1 and word.capitalize() in language.titles and following.isupper():
        return False
    if not closed and (word in language.titles or (word in language.before_numbers and following[0].isdigit())):
        return False
    if word.isdigit() and word == before and len(word) < 3:
        return False
    if not (closed or language.stop_words) and _may_be_abbreviation(word, following):
        return False
    if _is_abbreviation(word, before, language):
        return (closed and stop[2] != ")" and following[0].isupper()) or _opens_sentence(stop, following, language)
    if following[0].islower() and following.islower():
        return not closed and _cannot_be_abbreviation(word, language)
    return True


def _may_be_abbreviation(word: str, following: str) -> bool:
    """Without a list for the language, a very short word is one: a missed boundary harms less than a false one."""
    if word.islower():
        return len(word) <= (4 if following[0].isdigit() else 2)
    return len(word) == 2 and word.isupper() and following[:3].isupper() and following[2:3] == "."


def _cannot_be_abbreviation(word: str, language: Language) -> bool:
    """Informal writers start sentences in lower case, but an abbreviation that is not listed looks the same."""
    if not language.stop_words or word in language.before_numbers:
        return False
    if language.ordinals:
        return word in language.stop_words or (len(word) > 7 and word.isalpha())
    if word.isdigit() or word in language.stop_words:
        return True
    return len(word) > 2 and not _LOOKS_SHORTENED.search(word)


def _is_abbreviation(word: str, before: str, language: Language) -> bool:
    """Ordinals count: like abbreviations, they end a sentence only before a word that usually starts one."""
    if word.isalpha() and len(word) > 1 and not word.isupper():
        return word in language.abbreviations or word.endswith(language.abbreviation_endings)
    if language.ordinals and _ORDINAL.fullmatch(word):
        return before.removesuffix(word).rstrip().rpartition(" ")[2] not in language.before_cardinals
    last = word.replace("/", "-").rpartition("-")[2].rpartition("(")[2]
    return last.capitalize() in language.abbreviations or last in language.titles or _DOTTED.fullmatch(last) is not None


def _opens_sentence(stop: re.Match[str], following: str, language: Language) -> bool:
    word = following[: len(following) - len(_WORD.sub("", following, 1))]
    if _NICKNAME.match(stop.string, stop.end()):
        return False
    if word not in language.starters or following.startswith((".", "-"), len(word)):
        return word in language.titles and word in language.starters
    after = stop.end(4) + 1
    return not (word in language.particles and stop.string[after : after + 1].isupper() and not language.capital_nouns)


def _other_mark_ends(word: str, before: str, following: str, stop: re.Match[str], language: Language) -> bool:
    """Question and exclamation marks, and ellipses."""
    marks, closers = stop[1], stop[2]
    if before.endswith(("(", "[")) or not before.strip(OPENERS):
        return False
    if marks[-1] in ".…":
        capital = following[0].isupper() and (not language.capital_nouns or bool(word))
        return capital or _opens_sentence(stop, following, language)
    if following[0].islower():
        is_name = word.istitle() and (marks == "!" or following not in language.stop_words)
        return not (closers or is_name or language.capital_nouns or language.speech.match(following))
    if not closers:
        is_brand = marks == "!" and len(word) == 1 and word.isupper()  # "E! News", read as an initial is.
        return not is_brand or _opens_sentence(stop, following, language)
    if following[0] in "-–—(" or stop[4][0] == "(":
        return False
    attribution = _ATTRIBUTION.match(stop.string, stop.end(), stop.end() + _CONTEXT)
    return not (attribution and not language.capital_nouns and language.speech.fullmatch(attribution[1]))

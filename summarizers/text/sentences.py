"""Splits a paragraph into sentences: finds each stop, then asks whether a sentence ends there."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from summarizers.text.languages.language import Language
from summarizers.text.letters import CAPITALS, SMALL_LETTERS
from summarizers.text.visible import ZERO_WIDTH, displayed

MAX_SENTENCES = 2_000
MAX_SENTENCE_CHARS = 2_000
MAX_STOPS_IN_A_SENTENCE = 30

_SCRIPT_STOPS = "。｡！？।॥؟۔։።፧။។៕།᠃᙮᱾\u037e⁇⁈"
"""The stops of other scripts. Unlike a full stop, they have no second use."""
STOPS = ".!?…" + _SCRIPT_STOPS
CLOSERS = "\"'”’“‘»«›‹)]」』）"
OPENERS = "\"'“‘„‚”’»«›‹([¿¡`「『（"

_OPENED_BY = {'"': '"', "“": "„", "«": "»", "»": "«"}
"""Marks that may open or close, each with the mark that it would close."""
_CONTEXT = 40
"""How many characters on either side of a stop are looked at."""
_LONGEST_SOURCE = 250
_MOST_WORDS_OF_A_DATELINE = 3
_MOST_WORDS_OF_A_BARE_SOURCE = 5
_EMOJI = "\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f000-\U0001faff"
_CLOSER = rf"(?!(?<=[。！？])[“‘])[{re.escape(CLOSERS)}]| »(?!\w)|\[\d{{1,3}}\]"
"""A closing quotation mark or bracket, or a footnote's number."""
_STRAY_MARK = rf"(?:[*†‡]{{1,3}} |\ufffd ?)(?=[{CAPITALS}])"
"""Between two sentences: a footnote's star, or the sign for a lost character where a space stood."""
_STOP = re.compile(
    rf"(?P<marks>[{STOPS}{_EMOJI}][{STOPS}]{{0,12}}+(?: \.(?![\w.])){{0,6}}+)"
    rf"(?P<closers>(?:{_CLOSER}){{0,6}}+)"
    rf"(?:(?<=\W)\.)?+(?: ?[{_EMOJI}]){{0,24}}+"  # A second full stop and emojis stay with the sentence.
    rf"(?P<gap>(?:{_STRAY_MARK})?+[ {ZERO_WIDTH}]*+)"
    r"(?=(?P<following>[^ ]{1,30}))"
)
_ENDING = re.compile(rf"[{STOPS}{_EMOJI}](?:{_CLOSER}){{0,6}}+$")
_GOES_ON = re.compile(rf"[;:)\]/]|,(?!,)|[—―–][{SMALL_LETTERS}]")
"""Punctuation, or the narrator's dash in `—¿Vienes? —preguntó.`"""
_WORD_WITH_CAPITAL = re.compile(rf"[„«¿¡(]?(?P<word>[{CAPITALS}][{SMALL_LETTERS}]*+)(?:['’-]\w++)*+[,:]?")
_GLUED_TURN = re.compile(rf"[—–]¿?[{CAPITALS}]|-¿")
"""The next speaker of a dialogue: `¿Vienes?—No puedo.—¿Por qué?`"""
_LAST_WORD = re.compile(r"(?:[\w'’-]*[^\W\d_]{2}|[$€£]?\d[\d,.:-]*%?)[\"”“’»)]?")
"""A word or number, but no address, file name or row of initials."""
_BEFORE_A_SHORT_FORM = re.compile(r".*[—–]|^[a-z]+-(?=[A-Z])")
"""The first part of `crew—a.k.a` and of `then-No`."""
_AFTER_FIRST_WORD = re.compile(r"\W.*")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.-?)+[^\W\d]{1,2}|[^\W\d]")
_LOOKS_SHORTENED = re.compile(r"[A-Z][a-z]{1,4}$|^[b-df-hj-np-tv-xz]+$")
"""A short word with a capital, or one without a vowel."""
_SHORT_WORD_AFTER_A_COMMA = re.compile(r"\w, (?:[A-Z]\w++\.? ){0,2}[A-Z][a-z]{1,4}$")
_NAME_AND_COMMA = re.compile(rf"(?:[{CAPITALS}][\w'’-]{{1,30}}+ ){{1,3}}[{CAPITALS}][\w'’-]{{1,30}}+, ")
_ORDINAL = re.compile(r"(?:\d{1,2}\.?[-–/.]){0,2}\d{1,3}(?<!\.0)|[IVX]{1,5}")
_REST_OF_A_BRACKET = re.compile(rf"[^()]{{1,{_CONTEXT}}}+\)")
_QUOTED_NAME = re.compile(r"[\"“„«»‘][\w -]{2,30}+[\"”“»«’] ")
_ATTRIBUTION = re.compile(r"(?:[\w.]+ ){1,3}(?P<verb>\w+)[.,]")
"""`Hale asked.`, if its last word is a verb of saying."""
_SHORT_QUOTATION_IN_A_SENTENCE = re.compile(rf"[{SMALL_LETTERS}],? [\"“][^\"“”]*+$")
"""`Crews shouted "Shame`. The sentence around it names its speaker."""
_NICKNAME = re.compile(rf"[\"“„‘'](?:[{CAPITALS}]\w{{0,20}}+ ?){{1,4}}(?:[\"”“] \w|[’'] [{CAPITALS}])")
"""Or another name in quotation marks: `the U.S. "One Port" policy`."""
_GOES_ON_UNSPACED = re.compile(r"[\u3040-\u309f，、；—]|\w{1,5}[。，]")
"""After a closing mark in Japanese or Chinese: a particle, a comma, or a few characters that name the speaker."""


class _Stop(NamedTuple):
    """A place where a sentence may end. In `met Dr. "Ann Lee"`, `word` is `Dr` and `following` is `Ann`."""

    match: re.Match[str]
    before: str
    """The last characters of the sentence so far."""
    word: str
    following: str


def is_finished(text: str) -> bool:
    """Whether a text ends as a sentence does."""
    return text[-1] in STOPS or _ENDING.search(text, max(0, len(text) - _CONTEXT)) is not None


def is_question(text: str) -> bool:
    return text.rstrip(CLOSERS).endswith(("?", "？", "؟"))


def is_statement(text: str) -> bool:
    """Whether a text has the form of a whole statement: it starts and ends as one, and closes its brackets."""
    if not is_finished(text) or is_question(text) or text.rstrip(CLOSERS).endswith(("…", "...")):
        return False
    if text[0] in "([.…-–—" or (text.partition(" ")[0].islower() and text[0].isalpha()):
        return False
    return text.count("(") == text.count(")") and text.count("[") == text.count("]")


def split_sentences(text: str, start: int, end: int, language: Language) -> list[tuple[int, int]]:
    """The start and end of each sentence in a paragraph of tidy text that holds no line feed."""
    found: list[tuple[int, int]] = []
    stops = 0
    is_long = end - start > MAX_SENTENCE_CHARS
    paragraph_start = first_stop = start
    if text.isascii() and text.find("?", start, end) < 0 and text.find("!", start, end) < 0:
        first_stop = text.find(".", start, end - 1)  # Far faster than the pattern, and half of all paragraphs end here.
    for match in _STOP.finditer(text, first_stop, end) if first_stop >= 0 else ():
        stops += 1
        if not _ends_sentence(text, start, match, language) and stops < MAX_STOPS_IN_A_SENTENCE:
            continue
        if len(found) > MAX_SENTENCES:
            break  # The article is truncated before this.
        stops = 0
        if match["closers"] and _opens_next_sentence(match, paragraph_start, language):
            found.append((start, match.end("marks")))
            start = match.end("marks")
        else:
            found.append((start, match.start("gap")))
            start = match.end()
    found.append((start, end))
    return [part for sentence in found for part in _bounded(text, *sentence)] if is_long else found


def _opens_next_sentence(match: re.Match[str], paragraph_start: int, language: Language) -> bool:
    """In `closed."We` the mark belongs to the next sentence, unless a quotation is open."""
    mark = match["closers"]
    if mark in language.opening_marks:
        return True
    if match["gap"] or mark not in _OPENED_BY or match["marks"][0] in _SCRIPT_STOPS:
        return False
    before = match.string[max(paragraph_start, match.start() - MAX_SENTENCE_CHARS) : match.start()]
    return before.count(mark) % 2 == 0 if mark == '"' else before.rfind(_OPENED_BY[mark]) <= before.rfind(mark)


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Breaks up an endless sentence, so that no highlight is endless."""
    while end - start > MAX_SENTENCE_CHARS:
        limit = start + MAX_SENTENCE_CHARS
        space = text.rfind(" ", start + MAX_SENTENCE_CHARS // 2, limit)
        yield start, limit if space < 0 else space
        start = limit if space < 0 else space + 1
    yield start, end


def _ends_sentence(text: str, start: int, match: re.Match[str], language: Language) -> bool:
    marks, closers, gap, following = match.groups()
    at = match.start()
    if marks[0] not in ".!?…":  # Another script's stop, or an emoji.
        if marks[0] in STOPS:
            return not closers or bool(gap) or not _GOES_ON_UNSPACED.match(following)
        return at > start and bool(gap) and (len(marks) > 1 or following.rstrip(",") in language.starters)
    before = text[at - _CONTEXT if at - _CONTEXT > start else start : at]
    if "(" in before and _is_in_short_bracket(before, match):
        return False
    word = before.rpartition(" ")[2].lstrip(OPENERS)
    is_plain_word = len(word) > 2 and word.islower() and word.isalpha()
    is_before_capital = is_plain_word and gap and marks == "." and following[0].isupper()
    if is_before_capital and word not in language.shortened and not language.abbreviation_shapes.fullmatch(word):
        return True  # By far the most common case.
    if word[1:2] in ("'", "’") and word[0].islower():
        word = word[2:]  # An article that leans on the word: `l'av.`
    if not gap:
        return _lost_its_space(_Stop(match, before, word, following), language)
    if not following[0].isalnum():
        if _GOES_ON.match(following):
            return False
        if not following.strip(STOPS):
            # A question mark on its own after a full stop is a bullet that lost its encoding.
            return following == "?" and marks == "." and len(word) > 3 and word not in language.shortened
        following = _without_opening_marks(following, language)
    stop = _Stop(match, before, word, following)
    return _full_stop_ends(stop, language) if marks == "." else _other_mark_ends(stop, language)


def _is_unlisted_title(stop: _Stop, language: Language) -> bool:
    """`The mayor, Arct. Ann Lee, has…`. Each country has its own titles, but no sentence opens on "Ann Lee, has"."""
    name = _NAME_AND_COMMA.match(stop.match.string, stop.match.end())
    if not name or language.capital_nouns or not _SHORT_WORD_AFTER_A_COMMA.search(stop.before):
        return False
    return bool(language.verb.match(name.string, name.end())) and not _starter_follows(stop, language)


def _is_in_short_bracket(before: str, match: re.Match[str]) -> bool:
    """A stop in `five eggs (Gr. M)` is most likely an abbreviation's, and a split would break the bracket."""
    is_open = before.rfind("(") > before.rfind(")") and ")" not in match["closers"]
    return is_open and _REST_OF_A_BRACKET.match(match.string, match.end(), match.endpos) is not None


def _lost_its_space(stop: _Stop, language: Language) -> bool:
    """Stripped tags leave `pounds.Engineers`. But `St.Ives`, `Shop.Com` and `3.Liga` are one name."""
    word, marks = stop.word, stop.match["marks"]
    if language.dash_speech and _GLUED_TURN.match(stop.following):
        is_past_dateline = marks != "." or stop.before.count(" ") >= _MOST_WORDS_OF_A_DATELINE
        return is_past_dateline and word not in language.shortened and _LAST_WORD.fullmatch(word) is not None
    following = _WORD_WITH_CAPITAL.fullmatch(stop.following)
    if not following or word in language.titles:
        return False
    if not _LAST_WORD.fullmatch(word):  # `Model X.The firm` and `closed .The firm`, but not `J.De Wit`.
        after = stop.match.end("following") + 1
        opens_plainly = (
            stop.following.lower() in language.determiners and stop.match.string[after : after + 1].islower()
        )
        return opens_plainly and marks == "." and " " in stop.before
    if marks not in (".", "!", "?"):
        return len(word) > 2 and word.islower() and stop.following in language.starters
    if following["word"] in language.starters:
        return True
    if len(following["word"]) < 2 or following["word"].lower() in language.domain_endings:
        return False
    if _is_abbreviation(stop, language) or not (language.stop_words or len(word) > 3):
        return False
    is_short_name = word[0].isupper() and (len(word) < 4 or marks != "." or word == stop.before)
    return not is_short_name and not (word.isdigit() and word == stop.before)


def _without_opening_marks(following: str, language: Language) -> str:
    """An elision of one letter has no capital even at a sentence's start (`'s Avonds`), so it is given one."""
    if (
        following[0] in "'’‘"
        and _AFTER_FIRST_WORD.sub("", following[1:]) in language.elisions
        and not following[2:3].isalnum()
    ):
        return following[1:].capitalize()
    return following.lstrip(OPENERS + ",") or following


def _full_stop_ends(stop: _Stop, language: Language) -> bool:
    word, following, closers = _BEFORE_A_SHORT_FORM.sub("", stop.word), stop.following, stop.match["closers"]
    if word.isupper() and len(word) > 1 and word.capitalize() in language.titles and following.isupper():
        return False  # `DR. LEE`
    if not closers and (word in language.titles or (word in language.before_numbers and _is_number(stop))):
        return False
    if closers == ")" and word in language.titles and stop.before.endswith("(" + word):
        return _starter_follows(stop, language) and following not in language.titles  # `Chief (Dr.) Ann Lee`
    if word.isdigit() and word == stop.before and len(word) < 3:
        return False  # The number of a list item.
    if not (closers or language.stop_words) and _may_be_abbreviation(word, following):
        return False
    if _is_abbreviation(stop, language):
        return (closers not in ("", ")") and following[0].isupper()) or _starter_follows(stop, language)
    if following[0].islower() and following.islower():
        return not closers and (_cannot_be_abbreviation(word, language) or _quoted_name_follows(stop))
    return not _is_unlisted_title(stop, language)


def _quoted_name_follows(stop: _Stop) -> bool:
    """After a noun, a name in lower case may start a sentence: `…am Kai. "hafenblick" zeigt…`."""
    is_noun = stop.word.istitle() and len(stop.word) > 3
    return is_noun and _QUOTED_NAME.match(stop.match.string, stop.match.end()) is not None


def _is_number(stop: _Stop) -> bool:
    """The number of a case may open on letters: `No. HC/12/2031`."""
    following = stop.following
    return following[0].isdigit() or (stop.word.istitle() and following.isupper() and any(map(str.isdigit, following)))


def _may_be_abbreviation(word: str, following: str) -> bool:
    """Without a list for the language, a very short word is one: a missed boundary harms less than a false one."""
    if word.islower():
        return len(word) <= (4 if following[0].isdigit() else 2)
    if word.istitle() and len(word) <= 3 and following.istitle():
        return True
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


def _is_abbreviation(stop: _Stop, language: Language) -> bool:
    """Ordinals count: like abbreviations, they end a sentence only before a word that usually starts one."""
    word = stop.word
    if language.abbreviation_shapes.fullmatch(word):
        return True
    if word.isalpha() and len(word) > 1 and not word.isupper():
        return word in language.abbreviations or word.endswith(language.abbreviation_endings)
    if "-" in word and word in language.abbreviations:
        return True
    if language.ordinals and _ORDINAL.fullmatch(word):
        word_before = stop.before.removesuffix(word).rstrip().rpartition(" ")[2]
        word_after = _AFTER_FIRST_WORD.sub("", stop.following)
        return word_before not in language.before_cardinals or word_after in language.after_ordinals
    last = word.replace("/", "-").rpartition("-")[2].rpartition("(")[2]
    return last.capitalize() in language.abbreviations or last in language.titles or bool(_INITIALS.fullmatch(last))


def _starter_follows(stop: _Stop, language: Language) -> bool:
    """Whether the next word is one that starts sentences, and is not part of a name here."""
    text, word = stop.match.string, _AFTER_FIRST_WORD.sub("", stop.following)
    if _NICKNAME.match(text, stop.match.end()):
        return False
    if word not in language.starters or stop.following.startswith((".", "-"), len(word)):
        return word in language.titles and word in language.starters
    after = stop.match.end("following") + 1
    is_surname = word in language.particles and text[after : after + 1].isupper() and not language.capital_nouns
    return not is_surname


def _other_mark_ends(stop: _Stop, language: Language) -> bool:
    """Question and exclamation marks, and ellipses."""
    match, before, word, following = stop
    marks, closers = match["marks"], match["closers"]
    if before.endswith(("(", "[")) or not before.strip(OPENERS):
        return False
    if marks[-1] in ".…":
        has_capital = following[0].isupper() and (not language.capital_nouns or bool(word))
        return (has_capital or _starter_follows(stop, language)) and not _only_a_source_follows(match, language)
    if following[0].islower():
        is_name = word.istitle() and (marks == "!" or following not in language.stop_words)
        is_inside = not word or "¿" in before or "¡" in before  # French and Spanish ask in mid-sentence.
        return not (closers or is_name or is_inside or language.capital_nouns or language.speech.match(following))
    if not closers:
        is_brand = marks == "!" and len(word) == 1 and word.isupper()  # `Z! News`, read as an initial is.
        return not is_brand or _starter_follows(stop, language)
    if following[0] in "-–—(" or match["following"][0] == "(":
        return False
    if _source_after(match, language) and not _SHORT_QUOTATION_IN_A_SENTENCE.search(before):
        return False
    attribution = _ATTRIBUTION.match(match.string, match.end(), match.end() + _CONTEXT)
    return not (attribution and not language.capital_nouns and language.speech.fullmatch(attribution["verb"]))


def _source_after(match: re.Match[str], language: Language) -> re.Match[str] | None:
    return language.closing_source.match(displayed(match.string[match.end() : match.end() + _LONGEST_SOURCE]))


def _only_a_source_follows(match: re.Match[str], language: Language) -> bool:
    """Without a quotation before it, a longer sentence about a source is one of its own."""
    source = _source_after(match, language)
    return source is not None and (bool(match["closers"]) or source[0].count(" ") < _MOST_WORDS_OF_A_BARE_SOURCE)

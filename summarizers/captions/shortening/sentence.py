"""A sentence as a row of tokens, and a shortening of it as the gaps that are left off."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from summarizers.text.languages.language import Language
from summarizers.text.quotations import find_quotations

ELLIPSIS = "…"
DASHES = ("-", "--", "–", "—")
MARKS = frozenset((",", ";", ":", "(", ")", "，", "；", "：", "、", *DASHES))
"""What parts a sentence into segments."""
LONGEST_SENTENCE = 700
"""A longer one is not parsed."""
FEWEST_WORDS = 4
"""A clause that is kept has at least this many."""

_MARKS_WITHOUT_SPACE_BEFORE = MARKS - {"(", *DASHES}
_UNSPACED = "\u0e00-\u0eff\u2e80-\u9fff\uff00-\uffef"
# A comma, colon or bracket is a token of its own only beside a space: `1,000`, `10:30` and `friend(s)` stay whole.
_TOKEN = re.compile(rf"[{_UNSPACED}(),;:—]|(?:[^ (),;:—{_UNSPACED}]|[,;:](?=\S)|\(\w{{1,3}}\))+")
_BRACKETED = re.compile(r"\([^()]*\)(?:-\w)?|\[[^][]*]|（[^（）]*）")
"""With the rest of a word that a hyphen ties to the bracket: `2:1 (1:1)-Sieg`."""
_UNSTRESSED = str.maketrans("áéíóúÁÉÍÓÚ", "aeiouAEIOU")
_AROUND_A_WORD = "\"'“”„‘’‚«»‹›[].,!?…¿¡"


class Gap(NamedTuple):
    """The tokens from `start` up to `end` are left off, with or without an ellipsis in their place."""

    start: int
    end: int
    ellipsis: bool = False


Shortening = tuple[Gap, ...]
"""In the order of the sentence."""


class Wording(NamedTuple):
    """A caption's text, and the stretches of its sentence that it shows."""

    text: str
    stretches: list[tuple[int, int]]


class SplitSentence:
    """The sentence's closing full stop belongs to no token. Sets hold the numbers of tokens."""

    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language = text, language
        found = list(_TOKEN.finditer(text, 0, len(text) - text.endswith(".") or 1))
        self.starts, self.ends = [token.start() for token in found], [token.end() for token in found]
        self.tokens = [token[0] for token in found]
        self.bare_tokens = [token.strip(_AROUND_A_WORD) for token in self.tokens]
        """Without quotation marks."""
        self.words = list(map(str.lower, self.bare_tokens))
        self._found: dict[re.Pattern[str], list[range]] = {}

    def __len__(self) -> int:
        return len(self.tokens)

    def token_at(self, place: int) -> int:
        """The token that holds this character, or else the one before it."""
        return max(0, bisect_right(self.starts, place) - 1)

    @cached_property
    def first(self) -> int:
        """The token after an opening "But" or "However,", which goes at any length. 0 if there is none."""
        return self.token_at(connective_length(self.text, self.language))

    def _matches(self, pattern: re.Pattern[str]) -> frozenset[int]:
        return frozenset(tokens.start for tokens in self._matched_tokens(pattern))

    def _matched_tokens(self, pattern: re.Pattern[str]) -> list[range]:
        if pattern not in self._found:
            text, starts = self._as_in_patterns
            self._found[pattern] = [
                range(max(0, bisect_right(starts, match.start()) - 1), bisect_left(starts, match.end()))
                for match in pattern.finditer(text)
            ]
        return self._found[pattern]

    @cached_property
    def _as_in_patterns(self) -> tuple[str, list[int]]:
        """The text as language files spell it, and where its tokens start: "níet" must not slip past "niet"."""
        text, starts = self.text, self.starts
        if not unicodedata.is_normalized("NFC", text):
            pieces = [unicodedata.normalize("NFC", text[start:end]) for start, end in pairwise([0, *starts, len(text)])]
            text, starts = "".join(pieces), list(accumulate(map(len, pieces[:-1])))
        return text.translate(_UNSTRESSED) if self.language.stress_accents and not text.isascii() else text, starts

    @cached_property
    def verbs(self) -> frozenset[int]:
        return self._matches(self.language.verb)

    @cached_property
    def main_verbs(self) -> frozenset[int]:
        """The verbs outside an opening phrase, and outside segments that open as ", which" or "Although" do."""

        def is_main(verb: int) -> bool:
            segment = self.segment(verb)
            if segment.start == 0 and segment.stop < len(self) and not self.language.has_closing_verbs:
                return not self.opens_on_setting
            return not self.opens_clause(segment.start) and segment.start not in self.conditions

        return frozenset(filter(is_main, self.verbs))

    @cached_property
    def opens_on_setting(self) -> bool:
        """Whether it opens on something other than its subject, as "On Monday" or "If it rains" do."""
        return (
            self.opens_phrase(0)
            or self.opens_clause(0)
            or 0 in self.conditions
            or self.opens_with(0, self.language.setting)
        )

    @cached_property
    def sources(self) -> frozenset[int]:
        return self._matches(self.language.source)

    @cached_property
    def hedges(self) -> frozenset[int]:
        return self._matches(self.language.hedge)

    @cached_property
    def conditions(self) -> frozenset[int]:
        return self._matches(self.language.condition)

    @cached_property
    def absolutes(self) -> frozenset[int]:
        return self._matches(self.language.absolute)

    @cached_property
    def qualifiers(self) -> frozenset[int]:
        return self._matches(self.language.qualifier)

    @cached_property
    def denials(self) -> frozenset[int]:
        return self._matches(self.language.denial)

    def _inside(self, pairs: Iterable[tuple[int, int]]) -> frozenset[int]:
        """The tokens after the first of each stretch of text."""
        inside = (range(bisect_right(self.starts, start), bisect_left(self.starts, end)) for start, end in pairs)
        return frozenset().union(*inside)

    @cached_property
    def quoted(self) -> frozenset[int]:
        return self._inside(find_quotations(self.text, self.language))

    @cached_property
    def enclosed(self) -> frozenset[int]:
        """The tokens before which no gap may start or end, because it would break a quotation, bracket or range."""
        wholes = (*_BRACKETED.finditer(self.text), *self.language.unbroken.finditer(self.text))
        return self.quoted | self._inside(
            (whole.start(), whole.start() + len(whole[0].rstrip(",;:"))) for whole in wholes
        )

    @cached_property
    def inside_caveats(self) -> frozenset[int]:
        """The tokens after the first of a condition, hedge or denial of several words, such as "in case"."""
        patterns = (self.language.condition, self.language.hedge, self.language.denial)
        return frozenset().union(*(tokens[1:] for pattern in patterns for tokens in self._matched_tokens(pattern)))

    @cached_property
    def breaks(self) -> list[int]:
        """Where each segment ends: at a mark that is not enclosed, and at the sentence's end."""
        marks = [i for i, token in enumerate(self.tokens) if token in MARKS and token not in "()"]
        return [*(mark for mark in marks if mark not in self.enclosed), len(self)]

    def segment(self, token: int) -> range:
        """The tokens between the marks on either side of this one."""
        after = bisect_left(self.breaks, token)
        return range(self.breaks[after - 1] + 1 if after else 0, self.breaks[after])

    def opens_clause(self, token: int) -> bool:
        return token in self._clause_openers

    @cached_property
    def _clause_openers(self) -> frozenset[int]:
        """French `qu'il` counts by its first half."""
        halves = (word.replace("’", "'").partition("'")[0] for word in self.words)
        return frozenset(token for token, half in enumerate(halves) if half in self.language.clause_openers)

    def opens_phrase(self, token: int) -> bool:
        return self.words[token] in self.language.phrase_openers

    def awaits_speaker(self, token: int) -> bool:
        """Whether it closes a quotation on a comma, as `over,”` does."""
        return self.tokens[token][-2:-1] == ","

    def is_office(self, token: int) -> bool:
        spellings = (self.bare_tokens[token].rstrip("."), self.words[token])
        return not (self.language.offices.isdisjoint(spellings) and self.language.titles.isdisjoint(spellings))

    def is_followed_by(self, token: int, pattern: re.Pattern[str]) -> bool:
        """Whether the text right after this token matches, starting with the space or the comma."""
        return pattern.match(self.text, self.ends[token]) is not None

    def opens_with(self, token: int, pattern: re.Pattern[str]) -> bool:
        return token < len(self) and pattern.match(self.text, self.starts[token]) is not None

    def whole_matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, int]]:
        """The first token of each match and the one after its last. A match on part of a token is passed over."""
        for match in pattern.finditer(self.text):
            start, end = self.token_at(match.start()), self.token_at(match.end() - 1) + 1
            if (self.starts[start], self.ends[end - 1]) == match.span():
                yield start, end

    def is_singular(self, opening: int, noun: int) -> bool:
        """Whether the words from `opening` up to and with the noun name a single thing: "a rusty crane"."""
        return self.language.singular.search(" ".join(self.words[opening : noun + 1])) is not None

    def saved_by(self, gap: Gap) -> int:
        """The characters that the gap takes off the `wording`, at least."""
        if gap.start == 0:
            return self.starts[gap.end]
        if gap.end == len(self):
            return len(self.text) - self.ends[gap.start - 1] - 1
        needs_space = self.tokens[gap.end] not in _MARKS_WITHOUT_SPACE_BEFORE
        return self.starts[gap.end] - self.ends[gap.start - 1] - needs_space - gap.ellipsis

    def wording(self, gaps: Shortening) -> Wording:
        """Besides an ellipsis, only two things can differ from the author's text: a first capital and a last stop."""
        text, stretches, kept_from = "", [], 0
        for start, end, ellipsis in (*gaps, Gap(len(self), len(self))):
            if start > kept_from:
                left, right = self.starts[kept_from], self.ends[start - 1]
                if text and self.tokens[kept_from] not in _MARKS_WITHOUT_SPACE_BEFORE:
                    left = self._with_space_before(left)
                    text += "" if self.text[left] == " " else " "
                text += self.text[left:right]
                stretches.append((left, right))
            text += ELLIPSIS if ellipsis and not text.endswith((ELLIPSIS, "...")) else ""
            kept_from = end
        loses_end = bool(gaps) and gaps[-1].end == len(self)
        if not text.endswith((ELLIPSIS, ".")) and (loses_end or self.text.endswith(".")):
            text += "."
            stretches += [(len(self.text) - 1, len(self.text))] if self.text.endswith(".") else []
        return Wording(_capitalised(text) if gaps and gaps[0].start == 0 else text, stretches)

    def _with_space_before(self, place: int) -> int:
        return place - (self.text[place - 1] == " ")


def connective_length(text: str, language: Language) -> int:
    """The characters of an opening "But " or "However, ", which a caption leaves off. 0 if there is none."""
    match = language.opening_link.match(text)
    if not match or text.count(" ", match.end()) < FEWEST_WORDS:
        return 0
    # In "Doch gibt es Streit" the word holds the place before the verb, and without it a question remains.
    return 0 if language.verb.match(text, match.end()) or text[match.end()] in MARKS else match.end()


def _capitalised(text: str) -> str:
    """`iPhone` stays as it is, and so does a letter whose capital is two letters."""
    capital, first_word = text[0].upper(), re.split("[ '’-]", text, maxsplit=1)[0]
    return capital + text[1:] if len(capital) == 1 and first_word.islower() else text

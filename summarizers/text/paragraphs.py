"""Finds paragraphs, telling a line that was wrapped from one that ends."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from summarizers.text.languages.language import Language
from summarizers.text.sentences import is_finished
from summarizers.text.visible import ZERO_WIDTH, Visible
from summarizers.text.words import CHINESE_AND_JAPANESE

BULLET = re.compile(r"(?:[-–—*+>»►▶→✓✔]|\d{1,2}[.)]|[a-z]\)) +|[•·▪■●◦‣] *")
_PLAIN_BULLET = re.compile(r"[-*+] |[•·▪■●◦‣]|\d{1,2}\) |[a-z]\) ")
_BLANK = " " + ZERO_WIDTH
_WRAP_WIDTHS = range(20, 133)
_UNSPACED_WRAP_WIDTHS = range(8, 133)
_UNSPACED = re.compile(f"[{CHINESE_AND_JAPANESE}\u3001-\u303f\uff01-\uff60]")
"""A Chinese or Japanese character or punctuation mark."""
_UNSPACED_GAP = re.compile(rf"(?<={_UNSPACED.pattern})[ \n]++|(?<![ \n])[ \n]++(?={_UNSPACED.pattern})")
_UNSPACED_LANGUAGES = ("zh", "ja", "yue", "cmn", "zho", "chi", "jpn", "cn", "jp")
"""With the tags that feeds use for them by mistake."""
_WRAP_AT_HYPHEN = re.compile(r"-(?<=\w-) ?\n {0,8}(?=(?P<next>\w++))")
_MOST_WRAPS = 20_000
_FULL_LINE = 0.72
"""A line is full if, with the next word, it would take this share of the widest line."""

Stretch = tuple[int, int]


def find_paragraphs(text: str, language: Language) -> Iterator[Stretch]:
    """The start and end of each paragraph of tidy text."""
    lines: list[Stretch] = []
    position = 0
    for line in (*text.split("\n"), ""):
        if line and (content := line.strip(_BLANK)):
            start = position if content is line else position + line.index(content[0])
            lines.append((start, start + len(content)))
        elif lines:
            yield from lines if len(lines) == 1 else _unwrapped(text, lines, language)
            lines = []
        position += len(line) + 1


def _unwrapped(text: str, places: Sequence[Stretch], language: Language) -> Iterator[Stretch]:
    """The paragraphs in a block of lines that no blank line parts."""
    lines = [text[start:end] for start, end in places]
    width = max(map(len, lines))
    verdicts = [_runs_on(line, following, width, language) for line, following in pairwise(lines)]
    wrapped = any(verdicts)
    start = places[0][0]
    for runs_on, (before, after) in zip(verdicts, pairwise(places), strict=True):
        if not (wrapped if runs_on is None else runs_on):
            yield start, before[1]
            start = after[0]
    yield start, places[-1][1]


def on_one_line(visible: Visible, body: str, code: str, language: Language) -> str:
    """The visible text on one line. A line break leaves no space after a word's hyphen, or in Chinese and Japanese."""

    def rejoined(wrap: re.Match[str]) -> str:
        is_left_hanging = wrap["next"] in language.list_words  # As in "short- and long-term".
        return wrap[0] if is_left_hanging else "-".ljust(len(wrap[0]), ZERO_WIDTH)

    def closed_up(gap: re.Match[str]) -> str:
        start, end = gap.span()
        if "\n" not in gap[0]:  # Markup has made spaces of its line breaks already.
            around = visible.source.spans(max(0, start - 1), end + 1)
            if not around or body.find("\n", around[0].start, around[-1].end) < 0:
                return gap[0]
        return ZERO_WIDTH * (end - start)

    text = _WRAP_AT_HYPHEN.sub(rejoined, visible.text, _MOST_WRAPS)
    if code in _UNSPACED_LANGUAGES:
        text = _UNSPACED_GAP.sub(closed_up, text, _MOST_WRAPS)
    return text.replace("\n", " ")


def _unspaced_runs_on(line: str, following: str, width: int) -> bool | None:
    """Such a line may break anywhere, so only its length tells."""
    if BULLET.match(following) or width not in _UNSPACED_WRAP_WIDTHS or len(line) < _FULL_LINE * width:
        return line[-1] in "，、"
    return None if is_finished(line) or line[-1] in "：:" else True


def _runs_on(line: str, following: str, width: int, language: Language) -> bool | None:
    """Whether a line's paragraph goes on in the next.

    None for a full line that ends a sentence: it runs on if the lines around it are wrapped.
    """
    if _UNSPACED.match(line[-1]) or _UNSPACED.match(following):
        return _unspaced_runs_on(line, following, width)
    last, first = line.rpartition(" ")[2], following.partition(" ")[0]
    if _PLAIN_BULLET.match(following) or not (any(map(str.isalnum, line)) and any(map(str.isalnum, following))):
        return False
    if last in language.open_words or last[-1] == "," or (last[-1] == "." and last[:-1] in language.titles):
        return True
    full = width in _WRAP_WIDTHS and len(line) + len(first) + 1 >= _FULL_LINE * width
    if BULLET.match(following) and (BULLET.match(line) or last[-1] in ":."):
        return False
    if is_finished(line) or last[-1] == ":":
        return None if full else False
    if first[0].islower():
        return full or not BULLET.match(line)
    opens = first.rstrip(",") in language.starters or first[-1] == ":" or line.isupper() != following.isupper()
    return full and (not opens or last in language.stop_words)

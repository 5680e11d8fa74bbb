"""Finds where a heading, byline or credit runs into the text, as when a feed strips tags and leaves no line break."""

import re
from collections.abc import Iterator, Sequence

from summarizers.text.furniture.wording import BRACKETED_CREDIT
from summarizers.text.languages.language import Language
from summarizers.text.letters import CAPITALS, CLOSING_MARKS, SMALL_LETTERS, glued_capitals
from summarizers.text.visible import ZERO_WIDTH
from summarizers.text.words import words

_LONGEST_HEADLINE = 200
_FEWEST_HEADLINE_WORDS = 5
_LONGEST_WORD = 40

_GLUED_WORD = re.compile(rf"(?P<word>[{CAPITALS}][{SMALL_LETTERS}]{{0,12}}+),? (?P<next>.)")
_WORD_AFTER_A_WORD = re.compile(rf"(?<=[^\W_] )[{CAPITALS}][{SMALL_LETTERS}]++(?= )")
_BYLINE = re.compile(rf"(?P<by>\w{{2,5}}):? (?:[{CAPITALS}][\w.'’-]*+ ){{2,4}}")
_MARKED_BYLINE = re.compile(
    rf"\w{{2,5}}:? (?:[{CAPITALS}][{SMALL_LETTERS}][\w'’-]*+ ){{2,3}}"
    rf"(?:[-–—|] (?=[{CAPITALS}])|(?=[{CAPITALS}]{{3,}} ))"
    rf"(?=(?:[^ .]++ ){{1,8}}[{SMALL_LETTERS}]++ (?:[^ .]++ ){{4}})"
)
"""A dash, or a word in capitals, shows where a sentence starts after the name."""
_CREDIT = re.compile(rf"{BRACKETED_CREDIT.pattern} (?=[\"“„‘]?[{CAPITALS}])")
_REACH_OF_A_LEAD = 2_000


def find_seams(text: str, title_words: Sequence[str], language: Language) -> list[int]:
    """The places where a paragraph starts without a break before it, in order."""
    glued = [place for place in glued_capitals(text) if _opens_sentence(text, place, title_words, language)]
    seams = [*glued, *_around_credits(text, language)]
    if after_opening := _after_headline(text, title_words, language) or _after_byline(text, language):
        seams.append(after_opening)
    return sorted(set(seams))


def _around_credits(text: str, language: Language) -> Iterator[int]:
    """`The crane at dawn. (Photo: Ann Lee) Marl has bought…`. A credit, from the stop before it, is a line of its own.

    The sentence before that stop may be the photo's text or the lead, which the furniture rules tell apart.
    """
    for credit in _CREDIT.finditer(text, 0, _REACH_OF_A_LEAD):
        photo_text = text[: credit.start()].rpartition(". ")[2].lstrip(" " + ZERO_WIDTH)
        if not (photo_text and language.capital_nouns):  # There, a capital after it may be a noun's.
            yield from (credit.start() - len(photo_text), credit.end())


def _opens_sentence(text: str, place: int, title_words: Sequence[str], language: Language) -> bool:
    """Only a word that often starts a sentence can: `YouTube` and `sortBy` are words of their own."""
    glued = _GLUED_WORD.match(text, place)
    if not glued or glued["word"] not in language.starters:
        return False
    word, before = glued["word"], text[max(0, place - _LONGEST_WORD) : place].rpartition(" ")[2]
    if before[-1] in CLOSING_MARKS:
        return before[-2:-1].isalnum()  # In German, `»` opens a quotation.
    if len(before) < 3 or not before[-3:].isalnum() or before[0] in "#@" or "/" in before:
        return False
    if word.lower() in language.determiners:
        return True
    if word in language.name_endings or word in language.particles or word in language.titles:
        return False
    if len(word) == 1 and not before[-3:].islower():
        return False
    is_a_name = (before + word).lower() in title_words or text.count(before + word) > 1
    return not is_a_name and (language.capital_nouns or not glued["next"].isupper() or before.islower())


def _after_headline(text: str, title_words: Sequence[str], language: Language) -> int | None:
    """`Harbour opens its new lock The first ship…`. The title may go on, as with the publisher's name."""
    if len(title_words) < _FEWEST_HEADLINE_WORDS or not text[:_LONGEST_HEADLINE].lower().startswith(title_words[0]):
        return None
    for word in _WORD_AFTER_A_WORD.finditer(text, 0, _LONGEST_HEADLINE):
        if word[0] in language.starters:
            before = words(text[: word.start()])
            shared, rest = list(title_words[: len(before)]), title_words[len(before) :]
            if len(before) >= _FEWEST_HEADLINE_WORDS and before == shared and word[0].lower() not in rest[:1]:
                return word.start()
    return None


def _after_byline(text: str, language: Language) -> int | None:
    """`By Ann Lee The ferry…`. A particle, as in `By Ann La Rue`, starts a sentence only before a small letter."""
    byline = _BYLINE.match(text)
    if not byline or byline["by"].lower() not in language.byline_words:
        return None
    if marked := _MARKED_BYLINE.match(text):
        return marked.end()
    for word in _WORD_AFTER_A_WORD.finditer(text, byline.end("by"), byline.end()):
        is_past_name = text.count(" ", 0, word.start()) > 2
        is_before_name = text[word.end() + 1 : word.end() + 2].isupper()
        is_article = language.capital_nouns and word[0].lower() in language.determiners
        is_in_name = word[0] in language.particles and is_before_name and not is_article
        if is_past_name and word[0] in language.starters and not is_in_name:
            return word.start()
    return None

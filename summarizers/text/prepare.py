"""Article to Document."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress, islice, pairwise
from typing import NamedTuple

from summarizers.document import Article, Document, Format, Sentence
from summarizers.text.blocks import BlockSource, Joined, as_one_text
from summarizers.text.furniture.datelines import after_bold_place
from summarizers.text.furniture.exclusion import mark_furniture, readmit
from summarizers.text.furniture.inserts import without_inserts
from summarizers.text.furniture.marking import Marking
from summarizers.text.furniture.trimming import after_marked_stamp, start_of_feed_footer, trim
from summarizers.text.intro import MAX_INTRO_CHARS, with_intro
from summarizers.text.languages.catalogue import Languages, bundled_languages
from summarizers.text.languages.detection import contradicts, detect_language, language_of_tag
from summarizers.text.languages.language import Language
from summarizers.text.markup.body import read_body, read_title
from summarizers.text.paragraphs import Stretch, find_paragraphs, on_one_line
from summarizers.text.seams import find_seams
from summarizers.text.sentences import MAX_SENTENCES, is_finished, split_sentences
from summarizers.text.visible import (
    END,
    START,
    ZERO_WIDTH,
    Region,
    Visible,
    displayed,
    is_displayed_as_it_is,
    region_at,
)
from summarizers.text.words import Packed, words, words_of_each

_OPENING_PARAGRAPHS = 3
_LINKED_SHARE = 0.8
_LONGEST_LABEL = 30
_SHORTEST_STANDFIRST = 5
"""In words."""
_CUT_OFF = ("…", "...", ",", ":", ";")


def prepare(article: Article, patterns: Sequence[re.Pattern[str]] = (), languages: Languages | None = None) -> Document:
    """Splits an article into sentences, and marks those that may not be picked. Raises InvalidArticleError.

    `patterns` mark further sentences. `languages` are the bundled ones unless given.
    """
    languages = languages or bundled_languages()
    body = _read(as_one_text(article), article.title, languages)
    intro = _read_intro(article, languages)
    tagged = language_of_tag(article.language, languages)
    longest = intro if intro and len(intro.visible.text) > len(body.visible.text) else body
    code = tagged or detect_language(longest.visible, languages)
    title = read_title(article, body.visible, languages)
    split = partial(_split, code=code, language=languages.rules_for(code), title=title, patterns=patterns)

    of_intro = split(intro, takes_fragments=False) if intro else None
    document = split(body, takes_fragments=not (of_intro and of_intro.candidates))
    if of_intro:
        document = with_intro(of_intro, document)
    flags = [] if code in languages.tuned else ["untuned_language"]
    if tagged and contradicts(document.sentences, document.words, tagged, languages):
        flags.append("language_mismatch")
    return replace(document, flags=(*document.flags, *flags)) if flags else document


class _Text(NamedTuple):
    """A body or an intro, as it was given and as a reader sees it."""

    given: Joined
    visible: Visible
    is_truncated: bool


def _read(given: Joined, title: str | None, languages: Languages) -> _Text:
    return _Text(given, *read_body(given.text, given.format, title, languages))


def _read_intro(article: Article, languages: Languages) -> _Text | None:
    """An HTML body may have a plain intro, and the reverse. Only Markdown is too hard to detect in so short a text."""
    if not article.intro:
        return None
    format_: Format | None = "markdown" if article.format == "markdown" else None
    intro = _read(Joined(article.intro[:MAX_INTRO_CHARS], format_), None, languages)
    visible = intro.visible._replace(standfirst=[Region(0, len(intro.visible.text), "standfirst")])
    return _Text(intro.given, visible, intro.is_truncated or len(article.intro) > MAX_INTRO_CHARS)


def _split(
    text: _Text,
    code: str,
    language: Language,
    title: str,
    patterns: Sequence[re.Pattern[str]],
    takes_fragments: bool,
) -> Document:
    """With `takes_fragments`, a text that has no full sentence may have its fragments picked."""
    visible, places, title_words = without_inserts(text.visible, language), text.given.places, words(title)
    one_line = on_one_line(visible, text.given.text, code, language)
    found = _find_sentences(visible, one_line, title_words, language)
    sentences = _within_limit(found)
    flags = ["truncated"] if text.is_truncated or next(found, None) else []
    sentences, sentence_words = _those_with_words(sentences)

    marking = Marking(sentences, sentence_words, title_words, visible.bold, language)
    mark_furniture(marking, patterns)
    if takes_fragments and all(marking.reasons):
        readmit(marking)
        flags.append("no_full_sentence")
    return Document(
        language=code,
        rules=language,
        sentences=marking.marked_sentences(),
        words=Packed(sentence_words),
        title_words=title_words,
        source=visible.source if places is None else BlockSource(visible.source, places),
        flags=tuple(flags),
        visible=one_line,
        title=title,
    )


def _within_limit(found: Iterator[Sentence]) -> list[Sentence]:
    """Those that the markup excludes have room of their own, or a long menu could crowd the story out."""
    sentences = list(islice(found, MAX_SENTENCES))
    if len(sentences) == MAX_SENTENCES:
        room = sum(sentence.excluded is not None for sentence in sentences)
        sentences += islice(found, room)
    return sentences


def _find_sentences(
    visible: Visible, one_line: str, title_words: Sequence[str], language: Language
) -> Iterator[Sentence]:
    """Trims and splits each paragraph. A sentence gets the exclusion and the role that the markup gives it."""
    prose_paragraphs = 0
    shown = str if is_displayed_as_it_is(visible.text) and ZERO_WIDTH not in one_line else displayed
    has_markup = bool(visible.furniture or visible.roles or visible.links)
    footer = start_of_feed_footer(one_line, language)
    paragraphs = find_paragraphs(visible.text, language)
    seams = find_seams(one_line[:footer], title_words, language)
    if seams or footer < len(one_line):
        paragraphs = _parted_at([*seams, footer], paragraphs, one_line)
    for number, (left, right) in enumerate(paragraphs):
        if left == footer:
            yield Sentence(displayed(one_line[left:right]), left, right, number, "credit")
            continue
        is_opening = prose_paragraphs < _OPENING_PARAGRAPHS
        if has_markup:
            left = after_marked_stamp(visible, left, right)
        if visible.bold and not prose_paragraphs:
            left = after_bold_place(visible, left, right, language)
        left, right, has_bullet = trim(one_line, left, right, language, is_opening)
        paragraph_role = "item" if has_bullet else None
        link = "link" if has_markup and _is_link(visible, left, right) else None
        excluded = None
        for start, end in split_sentences(one_line, left, right, language):
            if text := shown(one_line[start:end]).strip():
                excluded = (region_at(visible.furniture, start, end) or link) if has_markup else None
                role = (region_at(visible.roles, start, end) or paragraph_role) if visible.roles else paragraph_role
                in_standfirst = bool(visible.standfirst and region_at(visible.standfirst, start, end))
                omits_stop = in_standfirst and _lacks_only_its_stop(text, language)
                yield Sentence(text, start, end, number, excluded, role, omits_stop)
        if is_opening and not excluded and is_finished(one_line[left:right]):
            prose_paragraphs += 1


def _lacks_only_its_stop(text: str, language: Language) -> bool:
    """Outside an intro or a standfirst, such a line would be a crosshead. One that stops on "the" was cut off."""
    if is_finished(text) or text.endswith(_CUT_OFF):
        return False
    last_word = text.rpartition(" ")[2]
    is_cut_off = last_word in language.open_words and last_word in language.determiners  # Not "lädt ein".
    return not is_cut_off and len(words(text)) >= _SHORTEST_STANDFIRST


def _parted_at(places: Sequence[int], paragraphs: Iterator[Stretch], text: str) -> Iterator[Stretch]:
    """Starts a new paragraph at each of the places, which are in order."""
    for start, end in paragraphs:
        for place in places[bisect_right(places, start) : bisect_left(places, end)]:
            yield start, start + len(text[start:place].rstrip(" " + ZERO_WIDTH))
            start = place
        yield start, end


def _those_with_words(sentences: list[Sentence]) -> tuple[list[Sentence], list[list[str]]]:
    """Drops rows of symbols. Gives the other sentences, and the words of each."""
    sentence_words = words_of_each([sentence.text for sentence in sentences])
    if all(sentence_words):
        return sentences, sentence_words
    return list(compress(sentences, sentence_words)), list(filter(None, sentence_words))


def _is_link(visible: Visible, start: int, end: int) -> bool:
    """Whether a paragraph is nothing but links, perhaps after a label such as "More:"."""
    first = bisect_right(visible.links, start, key=END)
    links = visible.links[first : bisect_right(visible.links, end - 1, key=START)]
    if not links or _is_linked_prose(visible.text, links, end):
        return False
    label = visible.text[start : links[0].start].rstrip()
    if len(label) <= _LONGEST_LABEL and label.endswith((":", "|", ">", "»", "→", "–")):
        start = links[0].start
    return sum(min(end, link.end) - max(start, link.start) for link in links) >= _LINKED_SHARE * (end - start)


def _is_linked_prose(text: str, links: Sequence[Region], end: int) -> bool:
    """A sentence may link to a source for each of its parts. Words between the links and a stop after them show it."""
    between = (text[one.end : other.start] for one, other in pairwise(links))
    return text[links[-1].end : end].endswith(".") and any(map(words, between))

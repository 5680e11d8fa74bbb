"""Article to Document."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import compress, islice

from summarizers.document import Article, Document, Sentence
from summarizers.text.furniture.exclusion import find_furniture, readmit
from summarizers.text.furniture.trimming import after_bold_place, after_marked_stamp, trim
from summarizers.text.languages.detection import detect_language, language_of_tag
from summarizers.text.languages.language import TUNED, Language, language_for
from summarizers.text.markup.body import read_body
from summarizers.text.paragraphs import find_paragraphs
from summarizers.text.sentences import is_finished, split_sentences
from summarizers.text.visible import (
    END,
    START,
    Visible,
    displayed,
    encodable,
    is_displayed_as_it_is,
    region_at,
)
from summarizers.text.words import Packed, words, words_of_each

MAX_SENTENCES = 2_000
MAX_TITLE_CHARS = 1_000

_OPENING_PARAGRAPHS = 3
_LINKED_SHARE = 0.8
_LONGEST_LABEL = 30


def prepare(article: Article, patterns: Sequence[re.Pattern[str]] = ()) -> Document:
    """Splits an article into sentences; `patterns` mark further ones as furniture. Raises InvalidArticleError."""
    visible, truncated = read_body(article)
    code = language_of_tag(article.language) or detect_language(visible)
    language = language_for(code)
    flat = visible.text.replace("\n", " ")
    sentences = list(islice(_sentences(visible, flat, language), MAX_SENTENCES + 1))
    flags = ["truncated"] if truncated or len(sentences) > MAX_SENTENCES else []
    del sentences[MAX_SENTENCES:]
    each = words_of_each([sentence.text for sentence in sentences])
    if not all(each):
        sentences, each = list(compress(sentences, each)), list(filter(None, each))
    title = words(encodable(article.title[:MAX_TITLE_CHARS])) if article.title else []
    reasons = find_furniture(sentences, each, title, visible.bold, language, patterns)
    if all(reasons):
        reasons = readmit(sentences, reasons)
        flags.append("no_full_sentence")
    if code not in TUNED:
        flags.append("untuned_language")
    sentences = [s if r == s.excluded else Sentence(*s[:4], r, s.role) for s, r in zip(sentences, reasons, strict=True)]
    return Document(code, sentences, Packed(each), title, visible.source, tuple(flags), flat)


def _sentences(visible: Visible, flat: str, language: Language) -> Iterator[Sentence]:
    prose_paragraphs = 0
    shown = str if is_displayed_as_it_is(visible.text) else displayed
    marked_up = bool(visible.furniture or visible.roles or visible.links)
    for number, (left, right) in enumerate(find_paragraphs(visible.text, language)):
        if marked_up:
            left = after_marked_stamp(visible, left, right)
        if visible.bold and not prose_paragraphs:
            left = after_bold_place(visible, left, right, language)
        left, right, bulleted = trim(flat, left, right, language, prose_paragraphs < _OPENING_PARAGRAPHS)
        role, link, excluded = "item" if bulleted else None, None, None
        if marked_up:
            link = "link" if _is_link(visible, left, right) else None
        for start, end in split_sentences(flat, left, right, language):
            if text := shown(flat[start:end]).strip():
                excluded = (region_at(visible.furniture, start, end) or link) if marked_up else None
                own_role = (region_at(visible.roles, start, end) or role) if visible.roles else role
                yield Sentence(text, start, end, number, excluded, own_role)
        if prose_paragraphs < _OPENING_PARAGRAPHS and not excluded and is_finished(flat[left:right]):
            prose_paragraphs += 1


def _is_link(visible: Visible, start: int, end: int) -> bool:
    """Whether a paragraph is nothing but links, perhaps after a label such as "More:"."""
    first = bisect_right(visible.links, start, key=END)
    links = visible.links[first : bisect_right(visible.links, end - 1, key=START)]
    if not links:
        return False
    label = visible.text[start : links[0].start].rstrip()
    if len(label) <= _LONGEST_LABEL and label.endswith((":", "|", ">", "»", "→", "–")):
        start = links[0].start
    return sum(min(end, link.end) - max(start, link.start) for link in links) >= _LINKED_SHARE * (end - start)

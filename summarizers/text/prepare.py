"""Article to Document."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from summarizers.document import Article, Document, Sentence, Span
from summarizers.text.words import words, words_of_each

_SENTENCE = re.compile(r"\S[^\n]*?(?:(?<![A-Z])(?<![A-Z][a-z])[.!?][\"'”’]?(?= [^a-z])|$)", re.M)


@dataclass(frozen=True)
class _Plain:
    body: str

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        first, last = (len(self.body[:i].encode("utf-16-le")) // 2 for i in (start, end))
        return (Span(start, end, first, last),)


def prepare(article: Article, patterns: Sequence[re.Pattern[str]] = ()) -> Document:
    """Splits an article into sentences; `patterns` mark further ones as furniture. Raises InvalidArticleError."""
    sentences: list[Sentence] = []
    paragraph = 0
    for match in _SENTENCE.finditer(article.body):
        paragraph += article.body[match.start() - 1] == "\n"
        excluded = "pattern" if any(pattern.search(match[0]) for pattern in patterns) else None
        sentences.append(Sentence(" ".join(match[0].split()), *match.span(), paragraph, excluded))
    texts = [sentence.text for sentence in sentences]
    title = words(article.title or "")
    return Document(article.language or "en", sentences, words_of_each(texts), title, _Plain(article.body))

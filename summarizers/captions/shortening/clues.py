"""Describes a sentence, and the ways to shorten it, to the network that grades those ways.

A sentence of n tokens has n + 2 rows: its start, its tokens and its end.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizers.captions.shortening.sentence import MARKS, Gap, Shortening, SplitSentence
from summarizers.scoring import Bools, Floats, Ints
from summarizers.text.words import STEM_LETTERS


class TokenClues(NamedTuple):
    """Names such as `en word which`. The last four mean the same in every language."""

    word: str
    ending: str
    beginning: str
    shape: str
    grammar: str
    role: str
    headline: str


class Ways(NamedTuple):
    """Several shortenings of one sentence. The first three arrays have a row for each way, the others for each gap."""

    is_kept: Floats
    """1 in the column of each row that the way shows."""
    amounts: Floats
    """How much is left of the sentence, and of the headline's words in it."""
    has_gap: Floats
    """1 in the column of each of its gaps."""
    sides: Ints
    """The rows of the token before the gap, of its first and its last, and of the one after it."""
    has_ellipsis: Ints


AMOUNTS = 6
IN_HEADLINE = "in the headline"
_START, _END = (TokenClues("", "", "", edge, "", "", "") for edge in ("start", "end"))


class Clues:
    """Finds the clues of one sentence."""

    def __init__(self, sentence: SplitSentence, language: str, title_words: Sequence[str] = ()) -> None:
        self._sentence, self._language = sentence, language
        wanted = {word[:STEM_LETTERS] for word in title_words if word not in sentence.language.stop_words}
        first_uses = {word[:STEM_LETTERS]: token for token, word in reversed(list(enumerate(sentence.words)))}
        self._in_headline = {token for stem, token in first_uses.items() if stem in wanted}

    def of_rows(self) -> list[TokenClues]:
        return [_START, *map(self._of_token, range(len(self._sentence))), _END]

    def has_head(self) -> Bools:
        """For each row, whether it is a word."""
        return np.array([False, *(bool(word) and word not in MARKS for word in self._sentence.words), False])

    def _of_token(self, token: int) -> TokenClues:
        sentence, language = self._sentence, self._language
        word = "0" if sentence.words[token][:1].isdigit() else sentence.words[token]
        verb = "main verb" if token in sentence.main_verbs else "verb" if token in sentence.verbs else "no verb"
        opens = "clause" if sentence.opens_clause(token) else "phrase" if sentence.opens_phrase(token) else "nothing"
        role = "source" if token in sentence.sources else "quoted" if token in sentence.quoted else "plain"
        return TokenClues(
            word=f"{language} word {word}",
            ending=f"{language} ending {word[-3:]}",
            beginning=f"{language} beginning {word[:2]}",
            shape=_shape(sentence.tokens[token], sentence.bare_tokens[token]),
            grammar=f"{verb}, opens {opens}",
            role=role,
            headline=IN_HEADLINE if token in self._in_headline else "",
        )

    def of_ways(self, ways: Sequence[Shortening]) -> Ways:
        size = len(self._sentence)
        numbers: dict[Gap, int] = {}
        cells = [(way, numbers.setdefault(gap, len(numbers))) for way, gaps in enumerate(ways) for gap in gaps]
        has_gap = np.zeros((len(ways), len(numbers)), np.float32)
        has_gap[*zip(*cells, strict=True)] = 1
        starts, ends, has_ellipsis = np.array(list(numbers), np.int64).T
        rows = np.arange(size + 2)
        is_kept = 1 - has_gap @ ((starts[:, None] < rows) & (rows <= ends[:, None]))

        kept = is_kept.sum(axis=1) - 2
        told = is_kept[:, [token + 1 for token in self._in_headline]].sum(axis=1)
        lost = len(self._in_headline) - told
        amounts = [kept / 20, np.log1p(kept) - 2, kept / size, np.log1p(told), np.log1p(lost), told / (told + lost + 1)]
        sides = np.stack([starts, starts + 1, ends, ends + 1], axis=1)
        return Ways(is_kept, np.stack(amounts, axis=1), has_gap, sides, has_ellipsis)


def _shape(token: str, bare: str) -> str:
    """`bare` is the token without its quotation marks."""
    if token in MARKS or not bare:
        return f"mark {token}"
    case = "digit" if bare[0].isdigit() else "capital" if bare[0].isupper() else "short" if len(bare) < 4 else "long"
    return case + ", after a mark" * (token[0] != bare[0]) + ", before a mark" * (token[-1] != bare[-1])

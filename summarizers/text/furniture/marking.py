"""An article's sentences while its furniture is being found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from summarizers.document import Sentence
from summarizers.text.languages.language import Language
from summarizers.text.members import members_of
from summarizers.text.quotations import find_quotations
from summarizers.text.visible import Region

MAX_SEARCHED_CHARS = 200_000
"""How much text the patterns may read in one article, all together. News needs a few thousand characters."""


@dataclass(slots=True)
class Marking:
    """Each step reads the sentences and fills in `reasons`."""

    sentences: Sequence[Sentence]
    words: Sequence[Sequence[str]]
    """The lower-cased words of each sentence."""
    title: Sequence[str]
    """The lower-cased words of the title."""
    bold: Sequence[Region]
    language: Language
    reasons: list[str | None] = field(init=False)
    """Why each sentence may not be picked, or None. It starts with what the markup says."""
    _searched_chars: int = field(init=False, default=0)
    _quoted: dict[int, int] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        self.reasons = [sentence.excluded for sentence in self.sentences]

    def may_search(self, text: str) -> bool:
        """Counts one more search of a text, and says whether the article's limit allows it."""
        self._searched_chars += len(text)
        return self._searched_chars <= MAX_SEARCHED_CHARS

    def paragraph_of(self, index: int) -> range:
        """The indices of all sentences in this one's paragraph."""
        return members_of(self.sentences[index].paragraph, self.sentences)

    def starts_paragraph(self, index: int) -> bool:
        return index == 0 or self.ends_paragraph(index - 1)

    def ends_paragraph(self, index: int) -> bool:
        sentences = self.sentences
        return index + 1 == len(sentences) or sentences[index + 1].paragraph != sentences[index].paragraph

    def quoted_chars(self, index: int) -> int:
        """How many of a sentence's characters stand inside quotation marks. Each paragraph is read once."""
        if index not in self._quoted:
            members = self.paragraph_of(index)
            texts = [self.sentences[member].text for member in members]
            joined = " ".join(texts)
            is_quoted, covered = bytearray(len(joined)), 0
            for start, end in sorted(find_quotations(joined, self.language)):
                start, end = max(start, covered), min(end, len(joined))
                if start < end:
                    is_quoted[start:end], covered = b"\1" * (end - start), end
            edges = pairwise(accumulate((len(text) + 1 for text in texts), initial=0))
            self._quoted.update(zip(members, (is_quoted.count(1, *edge) for edge in edges), strict=True))
        return self._quoted[index]

    def marked_sentences(self) -> list[Sentence]:
        """The sentences, each with its reason."""
        return [
            sentence if reason == sentence.excluded else sentence._replace(excluded=reason)
            for sentence, reason in zip(self.sentences, self.reasons, strict=True)
        ]

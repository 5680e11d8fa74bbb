"""TextRank's filter on parts of speech, which needs the extra `pos`."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from summarizers.errors import missing_extra

# Each language's tagger, and how its tags for nouns, adjectives and numbers start.
_TAGGERS = {
    "en": ("morphmodel_en.pgz", ("NN", "NP", "AJ", "CRD")),
    "nl": ("morphmodel_dutch.pgz", ("N(", "SPEC(deeleigen", "ADJ", "TW")),
    "de": ("morphmodel_ger.pgz", ("NN", "NE", "ADJ", "CARD")),
}
_WORD_ENDING = 30
"""The tagger's time grows steeply with a word's length, and the ending decides the tag."""


def nouns_adjectives_and_numbers(sentences: Sequence[Sequence[str]], language: str) -> Sequence[Sequence[str]]:
    """A language without a tagger keeps all its words."""
    if language not in _TAGGERS:
        return sentences
    name, kept = _TAGGERS[language]
    filtered = []
    for words in sentences:
        endings = [word[-_WORD_ENDING:] for word in words]
        tags = _tagger(name).tag_sent(endings, taglevel=0, casesensitive=False) if words else []
        filtered.append([word for word, tag in zip(words, tags, strict=True) if tag.startswith(kept)])
    return filtered


@cache
def _tagger(name: str) -> Any:
    try:
        from HanTa import HanoverTagger
    except ImportError as error:
        raise missing_extra("tagging parts of speech", "pos") from error
    return HanoverTagger.HanoverTagger(name)

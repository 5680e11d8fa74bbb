"""Finds the words at a sentence's two ends that point at an earlier sentence."""

from collections.abc import Sequence

from summarizers.text.languages.language import Language

_WORDS_OF_A_CLOSING_SOURCE = 2


def dangling_opening(text: str, language: Language) -> str | None:
    """The "He" or "Two days later" that a text opens on. "IT workers" and "So-called experts" only look so."""
    found = language.dangling.match(text)
    if not found or text.startswith("-", found.end()):
        return None
    first, _, rest = text.partition(" ")
    stands_out = first.isupper() and first.isalpha() and len(first) > 1 and not rest.isupper()
    return None if stands_out and not always_points_back(first, language) else found[0]


def always_points_back(word: str, language: Language) -> bool:
    """ "She" and "But" do, even where an article opens on them. "It" and "This" need not."""
    return word.lower() in language.pronouns or word.lower() in language.connectives


def closes_on_a_pronoun(own_words: Sequence[str], language: Language) -> bool:
    """As in `…, she said`, whose speaker only an earlier sentence names."""
    return not language.pronouns.isdisjoint(own_words[-_WORDS_OF_A_CLOSING_SOURCE:])

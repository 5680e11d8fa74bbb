"""Finds the faults that a gap can leave where the words on its two sides meet."""

from summarizers.captions.shortening.sentence import MARKS, Gap, Shortening, SplitSentence
from summarizers.captions.shortening.tree import FINITE_VERB, Tree

_ASIDES = ("appos", "acl:relcl")
_VOWELS = tuple("aeioàâéèêîô")
_VOWEL_OR_NOT = ("h", "u", "y", "eu", "one", "8", "11", "18")
"""Compare "an hour" with "a harbour", and "an uncle" with "a union"."""


def leaves_clean_seam(sentence: SplitSentence, gap: Gap) -> bool:
    faults = (joins_two_marks, changes_sound, _leaves_loose_end, _leaves_bare_title)
    return not any(fault(sentence, gap) for fault in faults)


def joins_two_marks(sentence: SplitSentence, gap: Gap) -> bool:
    """Also if a mark would open or close the caption."""
    sides = [sentence.tokens[token] for token in (gap.start - 1, gap.end) if 0 <= token < len(sentence)]
    return all(side in MARKS - {"(", ")"} for side in sides)


def changes_sound(sentence: SplitSentence, gap: Gap) -> bool:
    """Whether the word before the gap may no longer suit the next one, as in "a [massive] earthquake"."""
    if not gap.start or gap.end == len(sentence) or sentence.words[gap.start - 1] not in sentence.language.sound_bound:
        return False
    before, after = (_starts_on_vowel(sentence.bare_tokens[token]) for token in (gap.start, gap.end))
    return before is None or before != after


def _starts_on_vowel(word: str) -> bool | None:
    """None if its spelling does not tell. Capitals may be read one by one: "an MP"."""
    is_unclear = word.lower().startswith(_VOWEL_OR_NOT) or word[:2].isupper()
    return None if is_unclear else word.lower().startswith(_VOWELS)


def _leaves_loose_end(sentence: SplitSentence, gap: Gap) -> bool:
    """Whether the caption would stop on "the", or on a quotation whose comma waits for the speaker."""
    if gap.end < len(sentence) and not gap.ellipsis:
        return False
    return sentence.words[gap.start - 1] in sentence.language.open_words or sentence.awaits_speaker(gap.start - 1)


def _leaves_bare_title(sentence: SplitSentence, gap: Gap) -> bool:
    """As in "led by Dr. [Ann Lee]". A first name may go, since the surname then follows."""
    if not gap.start or sentence.bare_tokens[gap.start - 1] not in sentence.language.titles:
        return False
    is_before_name = sentence.tokens[gap.start - 1][0].isupper() and sentence.tokens[gap.start][0].isupper()
    return is_before_name and (gap.end == len(sentence) or not sentence.tokens[gap.end][0].isupper())


def keeps_commas_paired(sentence: SplitSentence, tree: Tree, gaps: Shortening) -> bool:
    """Whether each aside that stays has both its commas or neither. That depends on all the gaps together.

    "The mayor, Ann Lee[, 54,] has won" lacks a comma, and "[The mayor,] Ann Lee, has won" has one too many.
    """
    lost = {token for gap in gaps for token in range(gap.start, gap.end)}
    for aside in _asides(sentence, tree):
        if lost.issuperset(aside):
            continue
        opening, closing = aside.start - 1, aside.stop
        if opening not in lost and any(_runs_on(sentence, gap) for gap in gaps if gap.start <= closing < gap.end):
            return False
        if opening in lost and lost.isdisjoint((closing, closing + 1)) and tree.kinds[closing + 1] == FINITE_VERB:
            return False
    return True


def _asides(sentence: SplitSentence, tree: Tree) -> list[range]:
    """The appositions and relative clauses that stand between two commas."""
    found = (tree.branches[token] for token, relation in enumerate(tree.relations) if relation in _ASIDES)
    inner = (aside for aside in found if aside.start > 0 and aside.stop + 1 < len(sentence))
    return [aside for aside in inner if sentence.tokens[aside.start - 1] == sentence.tokens[aside.stop] == ","]


def _runs_on(sentence: SplitSentence, gap: Gap) -> bool:
    """Whether the caption goes on after the gap, with no mark in between."""
    return not gap.ellipsis and gap.end < len(sentence) and sentence.tokens[gap.end] not in MARKS

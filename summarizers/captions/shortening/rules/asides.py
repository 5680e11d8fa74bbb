"""Finds what stands between brackets, dashes or commas, and only says more about something else."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from summarizers.captions.shortening.lists import goes_on_with_list
from summarizers.captions.shortening.rules.sources import ClosingSource
from summarizers.captions.shortening.sentence import DASHES, Gap, SplitSentence
from summarizers.captions.shortening.tree import (
    CLAUSES,
    NAMES,
    NEEDED,
    PHRASES,
    SUBJECTS,
    VERBS,
    Tree,
)

_MOST_COMMAS, _MOST_COMMAS_INSIDE = 12, 3


def find_asides(sentence: SplitSentence, tree: Tree, source: ClosingSource | None) -> list[Gap]:
    return [*_brackets(sentence), *_between_dashes(sentence, tree), *_between_commas(sentence, tree, source)]


def _brackets(sentence: SplitSentence) -> Iterator[Gap]:
    brackets = [i for i, token in enumerate(sentence.tokens) if token in ("(", ")")]
    for left, right in pairwise(brackets):
        is_in_word = sentence.text[sentence.ends[right] : sentence.ends[right] + 1].isalpha()  # "(ex-)skippers"
        if left and (sentence.tokens[left], sentence.tokens[right]) == ("(", ")") and not is_in_word:
            yield Gap(left, right + 1)


def _between_dashes(sentence: SplitSentence, tree: Tree) -> Iterator[Gap]:
    """The second dash may stand in for a comma: "After the strike – the third this year – the crews went back"."""
    dashes = [mark for mark in sentence.breaks[:-1] if sentence.tokens[mark] in DASHES]
    if len(dashes) != 2 or dashes[0] == 0 or dashes[1] + 1 == len(sentence):
        return
    language, (left, right), following = sentence.language, dashes, dashes[1] + 1
    opens_main_clause = tree.opened_by(following) in SUBJECTS or (
        sentence.opens_on_setting and left == sentence.breaks[0]
    )
    goes_on = sentence.words[following] in language.stop_words or sentence.opens_phrase(following)
    needs_no_comma = language.has_closing_verbs or following in sentence.verbs or (goes_on and not opens_main_clause)
    if needs_no_comma and tree.is_closed(range(left, right)):
        yield Gap(left, following)


def _between_commas(sentence: SplitSentence, tree: Tree, source: ClosingSource | None) -> Iterator[Gap]:
    """ ", who chairs the board," or several asides in a row: ", 54, a skipper,"."""
    commas = [mark for mark in sentence.breaks[:-1] if sentence.tokens[mark] == "," and 0 < mark < len(sentence) - 1]
    before_source = source.comma if source else None
    asides: set[int] = set()  # Where they end.
    for (place, left), (later, right) in combinations(enumerate(commas[:_MOST_COMMAS]), 2):
        if later - place <= _MOST_COMMAS_INSIDE + 1 and _is_aside(sentence, tree, left, right):
            # One comma stays for what follows, as in "…, 54, police said", or to close an earlier aside.
            following = tree.opened_by(right + 1)
            opens_clause = sentence.opens_clause(right + 1) or following in CLAUSES | {"conj"}
            opens_main_clause = following in SUBJECTS and not sentence.language.has_closing_verbs
            closes_other = left in asides or _ends_larger_aside(sentence, tree, left, right)
            is_before_object = tree.kinds[left - 1] in VERBS and tree.kinds[right + 1] == "DET"
            parts_clauses = (opens_clause or opens_main_clause) and not is_before_object
            is_comma_needed = right == before_source or parts_clauses or closes_other
            yield Gap(left, right if is_comma_needed else right + 1)
            asides.add(right)


def _ends_larger_aside(sentence: SplitSentence, tree: Tree, left: int, right: int) -> bool:
    """ "Ann Lee, a skipper from Marl, near Orle, has won"."""
    around = (tree.branches[head] for head in tree.above(right - 1) if tree.relations[head] in CLAUSES)
    return any(0 < one.start < left and one.stop == right and sentence.tokens[one.start - 1] == "," for one in around)


def _is_aside(sentence: SplitSentence, tree: Tree, left: int, right: int) -> bool:
    """Whether the words between two commas only say more about something else."""
    inside, language = range(left + 1, right), sentence.language
    tops = tree.tops(inside)
    relations = {tree.relations[top] for top in tops}
    if relations & NEEDED or not tree.is_closed(inside) or goes_on_with_list(sentence, tree, left):
        return False
    # In "On Monday, the mayor, a Democrat, resigned" the words after the first comma are the subject. So are those
    # after a single word, such as "Ostensibly".
    if left == sentence.breaks[0] and (sentence.opens_on_setting or left == 1) and not sentence.opens_clause(left + 1):
        return False
    # German also puts commas around a clause that says who is meant: "Leute, die rauchen, sterben früher."
    may_say_who = language.has_closing_verbs and "acl:relcl" in relations
    follows_name = all(tree.kinds[tree.heads[top]] in NAMES for top in tops)
    if tops and relations <= CLAUSES | PHRASES and (follows_name or not may_say_who):
        return True
    return right == sentence.segment(left + 1).stop and sentence.opens_with(left + 1, language.aside)

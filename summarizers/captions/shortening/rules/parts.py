"""Finds the parts that a sentence can do without, before its end."""

from collections.abc import Iterator, Set

from summarizers.captions.shortening.rules.asides import find_asides
from summarizers.captions.shortening.rules.details import find_details
from summarizers.captions.shortening.rules.phrases import find_phrases
from summarizers.captions.shortening.rules.sources import ClosingSource
from summarizers.captions.shortening.rules.titles import find_titles
from summarizers.captions.shortening.sentence import FEWEST_WORDS, Gap, SplitSentence
from summarizers.captions.shortening.tree import (
    CLAUSES,
    FINITE_VERB,
    NAMES,
    NEEDED,
    Tree,
)

_MOST_MARKS_IN_A_SETTING = 6


def optional_parts(sentence: SplitSentence, tree: Tree, source: ClosingSource | None) -> list[Gap]:
    """They may overlap."""
    parts = {*_setting(sentence, tree), *find_asides(sentence, tree, source)}
    parts |= {*find_phrases(sentence, tree), *find_titles(sentence, tree, source)}
    return _usable(sentence, parts)


def optional_details(sentence: SplitSentence, tree: Tree) -> list[Gap]:
    """Further parts, for a sentence that the others cannot make fit."""
    return _usable(sentence, set(find_details(sentence, tree)))


def _usable(sentence: SplitSentence, parts: Set[Gap]) -> list[Gap]:
    whole = (part for part in parts if sentence.enclosed.isdisjoint((part.start, part.end)))
    return sorted(part for part in whole if part.start >= sentence.first)


def _setting(sentence: SplitSentence, tree: Tree) -> Iterator[Gap]:
    """ "After a long debate, " or "Long short of money, " before the subject. Not "In Marl, ", which is a limit."""
    language = sentence.language
    is_listed = sentence.opens_with(sentence.first, language.setting)
    may_describe = not (
        sentence.opens_on_setting or sentence.opens_phrase(sentence.first) or language.has_closing_verbs
    )
    for comma in sentence.breaks[:_MOST_MARKS_IN_A_SETTING]:
        if comma + FEWEST_WORDS >= len(sentence) or sentence.tokens[comma] != ",":
            continue
        setting, following = range(sentence.first, comma), comma + 1
        if comma < sentence.first or not tree.is_closed(setting) or tree.opened_by(following) in CLAUSES | {"conj"}:
            continue
        tops = tree.tops(setting)
        relations = {tree.relations[top] for top in tops}
        is_description = may_describe and len(setting) > 2 and tops and all(_describes(tree, top) for top in tops)
        leans_on_it = sentence.opens_with(following, language.dangling) or sentence.opens_clause(following)
        leans_on_it |= following in sentence.conditions  # "After the vote, according to one count, …"
        is_verb_next = following in sentence.verbs or tree.kinds[following] == FINITE_VERB
        lacks_subject = is_verb_next or sentence.opens_phrase(following) or relations & NEEDED
        may_go = is_listed or is_description or _is_an_occasion(sentence, tree, setting)
        # In "Forty boats were lost in the storm, the port said", all but the source would go.
        is_the_claim = comma > len(sentence) - comma and any(source > comma for source in sentence.sources)
        if may_go and not (leans_on_it or lacks_subject or (is_the_claim and not is_listed)):
            yield Gap(sentence.first, following)
        return


def _is_an_occasion(sentence: SplitSentence, tree: Tree, setting: range) -> bool:
    """Where or when a named person said something: "At a meeting in Marl, Ann Lee said…"."""
    verb = tree.main_verb
    if verb is None or not sentence.opens_phrase(setting.start):
        return False
    speaker = tree.subject_of(verb)
    is_named = speaker is not None and tree.has_person(setting.stop, speaker)
    return is_named and verb in sentence.sources


def _describes(tree: Tree, token: int) -> bool:
    """A clause with a subject of its own may be a condition instead, and an adverb a limit, unless on a name."""
    subject = tree.subject_of(tree.heads[token])
    is_before_name = tree.relations[token] == "advmod" and subject is not None and tree.kinds[subject] in NAMES
    is_description = tree.relations[token] in CLAUSES or tree.kinds[token] == "ADJ" or is_before_name
    return is_description and tree.subject_of(token) is None

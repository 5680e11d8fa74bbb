"""Refuses a drafted gap that would make the statement wider, or surer, than its author made it."""

from summarizers.captions.shortening.lists import loses_items
from summarizers.captions.shortening.sentence import Gap, SplitSentence
from summarizers.captions.shortening.subjects import keeps_who_is_meant, reports_an_event
from summarizers.captions.shortening.tree import FINITE_VERB, NAMES, PHRASES, VERBS, Tree


def keeps_scope(sentence: SplitSentence, tree: Tree, gap: Gap) -> bool:
    lost = range(gap.start, gap.end)
    if gap.start in sentence.inside_caveats or _loses_qualifier(sentence, tree, lost):
        return False
    if _loses_frame(sentence, tree, lost) or _loses_verb(tree, lost) or _loses_shared_helper(sentence, tree, lost):
        return False
    if _loses_complement(sentence, tree, lost) or _may_lose_object(sentence, tree, lost):
        return False
    # An ellipsis warns the reader that the rest of a list, or a limit, may follow.
    if gap.start and not gap.ellipsis and (_loses_items(sentence, tree, lost) or _widens_a_verdict(tree, lost)):
        return False
    return keeps_who_is_meant(sentence, tree, lost)


def _loses_qualifier(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """ "The [former] mayor" and "the [third] storm" are other things without it."""
    ranks = {token for token in sentence.absolutes.intersection(lost) if tree.relations[token] == "amod"}
    if any(tree.heads[token] not in lost for token in ranks | sentence.qualifiers.intersection(lost)):
        return True
    last = lost[-1]  # The tree can be wrong, so one right before a kept word counts as that word's.
    return last in sentence.qualifiers and lost.stop < sentence.segment(last).stop


def _loses_frame(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """An opening phrase may say where the rest holds: "[In simulations,] the dam fell", "[For pensioners,] it is free".

    It may go if the language knows it as a mere setting, or if someone with a name has done or said something.
    """
    first, verb = sentence.first, tree.main_verb
    if lost.start > first or lost.stop <= first or verb is None or verb in lost:
        return False
    if lost.stop == first + 1:  # One word frames nothing, unless its phrase goes on: "[Instead] of a tax".
        return tree.kinds[lost.stop] == "ADP"
    verb = tree.claims.get(verb, verb)  # The opening belongs to the claim, and not to a source that follows it.
    subject, language = tree.subject_of(verb), sentence.language
    if subject is None or subject in lost or tree.branches[subject].start <= first:
        return False
    if sentence.opens_with(first, language.setting) or sentence.opens_with(first, language.day):
        return False
    is_named = tree.is_named(lost.stop, subject)
    return not (verb in sentence.sources or (is_named and reports_an_event(sentence, tree, verb)))


def _loses_verb(tree: Tree, lost: range) -> bool:
    """As in "She is [cleared] of fraud", where its helper stays, or in "[They doubt that] it will work"."""
    for token in (*range(lost.start), *range(lost.stop, len(tree.heads))):
        verb, relation = tree.heads[token], tree.relations[token]
        if verb in lost and tree.kinds[verb] in VERBS:
            is_replaced = any(tree.relations[one] == "conj" and one not in lost for one in tree.dependants(verb))
            if (relation == "ccomp" and token > verb) or (relation.startswith("aux") and not is_replaced):
                return True
    return False


def _loses_complement(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """ "Die Stadt ruft [zu Spenden] auf". The tree does not tell such a phrase from a loose one, so a list does."""
    language, words = sentence.language, sentence.words
    for top in tree.tops(lost):
        verb, preposition = tree.heads[top], tree.branches[top].start
        may_complete = tree.kinds[verb] in VERBS and (top > verb or language.has_closing_verbs)
        if may_complete and language.verb_with_preposition.fullmatch(f"{words[verb]} {words[preposition]}"):
            return True
    return False


def _may_lose_object(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """ "Marl hat [am Ende der Saison Trainer Uwe Sand] entlassen".

    An object without an article looks like more of the phrase before it. A second noun, and then a name, give it away.
    """
    if not sentence.language.capital_nouns:
        return False
    kinds, relations = tree.kinds, tree.relations
    for noun in (token for token in lost[1:-1] if kinds[token] == "NOUN" and kinds[token + 1] in NAMES):
        if kinds[noun - 1] == "NOUN" and relations[noun - 1] == "nmod":
            verb = next((head for head in tree.above(noun - 1) if kinds[head] == "VERB"), None)
            if verb is not None and verb not in lost and all(relations[one] != "obj" for one in tree.dependants(verb)):
                return True
    return False


def _loses_shared_helper(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """Two verbs can share one: "She [is to close the yard and] cut jobs", "Er soll es gekauft [und verkauft haben]"."""
    kinds, joiners = tree.kinds, sentence.language.list_words
    if sentence.words[lost[-1]] in joiners and lost.stop < len(sentence) and kinds[lost.stop] in VERBS:
        is_own_helper = tree.relations[lost.stop].startswith(("aux", "cop"))
        return not is_own_helper and any(tree.relations[token].startswith("aux") for token in lost)
    follows_verb = lost.start > 0 and kinds[lost.start - 1] == "VERB" and sentence.words[lost.start] in joiners
    return follows_verb and kinds[lost[-1]] == "AUX" and FINITE_VERB not in kinds[lost.start : lost.stop]


def _loses_items(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """An "and" without a verb after it goes on with a list, whatever the tree says."""
    opens_item = sentence.words[lost.start] in sentence.language.list_words
    return (opens_item and VERBS.isdisjoint(tree.kinds[lost.start : lost.stop])) or loses_items(sentence, tree, lost)


def _widens_a_verdict(tree: Tree, lost: range) -> bool:
    """ "The vaccine is unsafe [for infants]"."""
    return any(tree.relations[top] in PHRASES and tree.kinds[tree.heads[top]] == "ADJ" for top in tree.tops(lost))

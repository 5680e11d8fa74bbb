"""Finds lists. Part of one must not pass for all of it, as "Marl." would for "Marl, Orle and Wessel"."""

from summarizers.captions.shortening.sentence import SplitSentence
from summarizers.captions.shortening.tree import VERBS, Tree

_LONGEST_ITEM = 7


def loses_items(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """Whether these tokens hold the rest of a list that starts before them."""
    if any(tree.relations[top] == "conj" and _joins_things(tree, top) for top in tree.tops(lost)):
        return True
    comma = sentence.segment(lost.start).stop
    is_next = comma == lost.start or (sentence.tokens[lost.start], sentence.tokens[comma - 1]) == ("(", ")")
    return _is_before_last_item(sentence, lost.start) or (is_next and goes_on_with_list(sentence, tree, comma))


def goes_on_with_list(sentence: SplitSentence, tree: Tree, comma: int) -> bool:
    """Whether short items follow this token, up to an "and". In "Ann Lee, a skipper and author", they are no list."""
    language, following = sentence.language, range(comma + 1, len(sentence))
    if not following or sentence.tokens[comma] != "," or sentence.words[comma + 1] in language.list_words:
        return False
    if sentence.words[comma + 1] in language.indefinite_articles or sentence.opens_phrase(comma + 1):
        return False
    for token in following:
        if sentence.words[token] in language.list_words:
            item = sentence.segment(token)
            is_set_off = item.start == comma + 1 and item.stop + 1 in sentence.verbs
            return not is_set_off
        is_too_long = token - sentence.segment(token).start > _LONGEST_ITEM
        if is_too_long or tree.kinds[token] in VERBS or token in sentence.verbs or sentence.opens_clause(token):
            return False
    return False


def _joins_things(tree: Tree, token: int) -> bool:
    return VERBS.isdisjoint(tree.kinds[i] for i in (token, tree.heads[token]))


def _is_before_last_item(sentence: SplitSentence, end: int) -> bool:
    """Whether a full stop here would leave "ferries, trams." of "ferries, trams and buses"."""
    item = sentence.segment(end - 1)
    following = end + (sentence.tokens[end] == ",")
    if not item.start or sentence.tokens[item.start - 1] != "," or following == len(sentence):
        return False
    is_bare_item = not sentence.opens_clause(item.start) and sentence.verbs.isdisjoint(range(item.start, end))
    return is_bare_item and sentence.words[following] in sentence.language.list_words

"""Finds the details that a sentence gives up only when nothing else makes it fit, such as an adjective.

Without one, a sentence is vaguer. It must stay true, so a detail goes only from a single thing, never from a kind of
things: "a rusty crane fell" may lose "rusty", and "rusty cranes fall" may not.
"""

from collections.abc import Iterator

from summarizers.captions.shortening.rules.phrases import has_clear_edges, has_happened, is_in_condition
from summarizers.captions.shortening.seams import changes_sound
from summarizers.captions.shortening.sentence import MARKS, Gap, SplitSentence
from summarizers.captions.shortening.tree import CLAUSES, NAMES, PHRASES, Tree

_MOST_MARKS_IN_AN_OPENING = 5


def find_details(sentence: SplitSentence, tree: Tree) -> Iterator[Gap]:
    for token, branch in enumerate(tree.branches):
        if sentence.first < branch.start and branch.stop < len(sentence) and _is_about_one_thing(sentence, tree, token):
            is_detail = _is_adjective(sentence, tree, token) or _says_more(sentence, tree, token)
            if is_detail and _is_plain(sentence, tree, branch):
                yield Gap(branch.start, branch.stop)
    yield from _opening(sentence, tree)


def _is_about_one_thing(sentence: SplitSentence, tree: Tree, modifier: int) -> bool:
    """As a subject it must also have done something, or it may stand for its kind: "A rusty crane is a danger"."""
    noun = tree.heads[modifier]
    if noun < 0 or tree.kinds[noun] != "NOUN":
        return False
    dependants = (token for token in range(tree.branches[noun].start, noun) if tree.heads[token] == noun)
    if not any(map(tree.is_article, dependants)) or not sentence.is_singular(tree.branches[noun].start, noun):
        return False
    subject = tree.subject_around(modifier)
    return subject is None or has_happened(sentence, tree, subject)


def _is_adjective(sentence: SplitSentence, tree: Tree, token: int) -> bool:
    """The article before it has to suit the word after it: not "a [massive] earthquake"."""
    branch = tree.branches[token]
    if tree.kinds[token] != "ADJ" or tree.relations[token] not in ("amod", "nk"):
        return False
    # After its noun it tells the kind, as in "logement social". With a capital it is part of a name, or a country.
    if token > tree.heads[token] or sentence.tokens[token][0].isupper():
        return False
    # A deciding adjective stays, and so does each one after it: "the third major storm" need not be the third storm.
    so_far = range(tree.branches[tree.heads[token]].start, branch.stop)
    if any(sentence.opens_with(word, sentence.language.deciding_adjective) for word in so_far):
        return False
    harms_article = changes_sound(sentence, Gap(branch.start, branch.stop))
    return not harms_article and sentence.words[branch.start - 1] not in sentence.language.list_words


def _says_more(sentence: SplitSentence, tree: Tree, token: int) -> bool:
    """A phrase or a clause after its noun. Without its "of", though, "the president of the club" is someone else."""
    branch = tree.branches[token]
    is_after_noun = tree.relations[token] in PHRASES | {"acl", "acl:relcl"} and branch.start > tree.heads[token]
    opening = sentence.words[branch.start].replace("’", "'").partition("'")[0]
    is_bound = opening in sentence.language.binding_words or tree.kinds[branch.start] in ("DET", "NOUN", *NAMES)
    return is_after_noun and not is_bound and len(branch) > 1 and has_clear_edges(sentence, tree, branch)


def _is_plain(sentence: SplitSentence, tree: Tree, branch: range) -> bool:
    has_mark = not MARKS.isdisjoint(sentence.tokens[branch.start - 1 : branch.stop])
    is_listed = "conj" in (tree.opened_by(branch.stop), tree.relations[branch.stop - 1])
    is_a_limit = is_in_condition(sentence, branch) or not sentence.absolutes.isdisjoint(branch)
    return tree.is_closed(branch) and not (has_mark or is_listed or is_a_limit)


def _opening(sentence: SplitSentence, tree: Tree) -> Iterator[Gap]:
    """All that stands before a named subject who has done something: "On a visit to Marl, in May, Ann Lee opened"."""
    if tree.main_verb is None or (subject := tree.subject_of(tree.main_verb)) is None:
        return
    name = tree.branches[subject]
    if not tree.is_named(name.start, subject) or name.start - 1 not in sentence.breaks[:_MOST_MARKS_IN_AN_OPENING]:
        return
    opening = range(sentence.first, name.start - 1)
    relations = {tree.relations[top] for top in tree.tops(opening)}
    is_apart = opening and tree.is_closed(opening) and relations <= CLAUSES | PHRASES
    if is_apart and has_happened(sentence, tree, subject) and sentence.tokens[name.start - 1] == ",":
        yield Gap(sentence.first, name.start)

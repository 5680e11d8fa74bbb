"""Refuses a drafted gap after which the caption would be about someone else, or about more of them."""

from summarizers.captions.shortening.sentence import MARKS, SplitSentence
from summarizers.captions.shortening.tree import FINITE_VERB, NAMES, PERSON, SUBJECTS, Tree

_ADDITIONS = frozenset(("appos", "parataxis"))
"""Relations of words that tell more about a subject, and never which one is meant."""
_LONGEST_TITLE = 6


def keeps_who_is_meant(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    return not (
        _changes_subject(sentence, tree, lost)
        or _hides_speaker(sentence, tree, lost)
        or _mistakes_person(sentence, tree, lost)
        or _leaves_one_of_many(sentence, tree, lost)
        or any(_widens_subject(sentence, tree, lost, top) for top in tree.tops(lost))
    )


def reports_an_event(sentence: SplitSentence, tree: Tree, verb: int) -> bool:
    """Whether this verb tells what has happened or what was said, and not what holds in general."""
    helpers = (token for token in tree.dependants(verb) if tree.relations[token].startswith(("aux", "cop")))
    tensed = (token for token in (verb, *helpers) if tree.kinds[token] == FINITE_VERB)
    return verb in sentence.sources or any(sentence.opens_with(token, sentence.language.past) for token in tensed)


def _changes_subject(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """Whether a verb stays while its subject goes. A name may stand in for its title: "[The mayor,] Ann Lee[,] won"."""
    for subject in (token for token in lost if tree.relations[token] in SUBJECTS):
        verb = tree.heads[subject]
        listed = (token for token in tree.dependants(verb) if tree.relations[token] == "conj")
        sharing = [verb, *(token for token in listed if tree.subject_of(token) is None)]
        if any(token not in lost for token in sharing) and not _is_stood_in_for(sentence, tree, lost, subject):
            return True
    return False


def _is_stood_in_for(sentence: SplitSentence, tree: Tree, lost: range, subject: int) -> bool:
    """Not in "[The party of prime minister] Ann Lee", which is built just as "[The minister of ports] Ann Lee" is."""
    if lost.stop == len(sentence) or tree.kinds[lost.stop] not in NAMES | {"DET"}:
        return False
    is_set_off = sentence.tokens[lost.stop - 1] in MARKS
    return is_set_off or "ADP" not in tree.kinds[subject : lost.stop] or sentence.is_office(subject)


def _hides_speaker(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """A claim is worth what its source is: "The vote was rigged, [opposition] leader Ann Lee said"."""
    after_title = next((kind for kind in tree.kinds[lost.stop :] if kind != "NOUN"), None)
    if after_title not in PERSON or tree.kinds[lost.start] in PERSON:
        return False
    segment = sentence.segment(lost.stop)
    return segment.start > 0 and any(verb in segment for verb in tree.claims)


def _mistakes_person(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """Whether a person would take the place of another name: "the ambassador to [Orland] Ann Lee"."""
    if not lost.start or lost.stop == len(sentence) or tree.kinds[lost.start - 1] != "ADP":
        return False
    before_name = next((token for token in reversed(lost) if tree.kinds[token] not in PERSON), None)
    if tree.kinds[lost.stop] not in PERSON or before_name is None:
        return False
    return tree.kinds[before_name] == "PROPN" and not sentence.is_office(before_name)


def _leaves_one_of_many(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """ "The former mayor of Marl[, Ann Lee,] was jailed". Marl has had other mayors, who were not."""
    for comma in (token for token in lost[:-1] if sentence.tokens[token] == "," and tree.kinds[token + 1] in PERSON):
        kept_title = range(max(sentence.segment(comma - 1).start, comma - _LONGEST_TITLE), lost.start)
        if not sentence.qualifiers.isdisjoint(kept_title) and all(tree.kinds[one] not in PERSON for one in kept_title):
            return True
    return False


def _widens_subject(sentence: SplitSentence, tree: Tree, lost: range, top: int) -> bool:
    """ "Women [in Marl] live longer" and "A [rusty] crane is a danger" are about a kind, which would grow.

    A person, a counted few and the one thing that "the" points at stay who they are. So do "skippers" in news of what
    they have done or said.
    """
    subject = tree.subject_around(top)
    if subject is None or subject in lost or tree.kinds[subject] not in ("NOUN", "PRON"):
        return False
    opening = tree.branches[subject].start
    if top > subject and not sentence.absolutes.isdisjoint(range(opening, subject)):
        return True  # "All fines [from January]"
    is_set_off = sentence.tokens[lost.start] in MARKS and not sentence.language.has_closing_verbs
    if is_set_off or tree.relations[top] in _ADDITIONS or tree.has_person(opening, subject):
        return False
    has_article = any(map(tree.is_article, range(opening, subject)))
    is_definite = has_article and sentence.words[opening] not in sentence.language.indefinite_articles
    if (is_definite and sentence.is_singular(opening, subject)) or "NUM" in tree.kinds[opening:subject]:
        return False
    return tree.kinds[subject] == "PRON" or not reports_an_event(sentence, tree, tree.heads[subject])

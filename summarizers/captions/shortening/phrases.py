"""Finds the words that can go although no mark sets them off: a day, a phrase, a title before a name."""

import re
from collections.abc import Iterator

from summarizers.captions.shortening.sentence import MARKS, Gap, SplitSentence
from summarizers.captions.shortening.tree import (
    FINITE_VERB,
    FIRST_NAME,
    FURTHER_NAME,
    NAMES,
    PERSON,
    PHRASES,
    SUBJECTS,
    Tree,
)

_SHORT_SUBJECT = 3
_YEAR = re.compile(r"\d{4}")


def find_phrases(sentence: SplitSentence, tree: Tree, first: int) -> list[Gap]:
    """`first` is the token that the caption starts with."""
    return [*_days(sentence, first), *_phrases(sentence, tree), *_titles(sentence, tree, first)]


def _days(sentence: SplitSentence, first: int) -> Iterator[Gap]:
    """ "on Monday", but not where it is needed, as in "until Monday", "Monday's vote" or the name "Black Friday"."""
    language = sentence.language
    for day in language.day.finditer(sentence.text):
        start, end = sentence.token_at(day.start()), sentence.token_at(day.end() - 1) + 1
        is_whole = (sentence.starts[start], sentence.ends[end - 1]) == day.span()
        before = sentence.words[start - 1]
        is_needed = before in language.open_words or before in language.phrase_openers or before in MARKS
        is_in_name = sentence.tokens[start][0].isupper() and sentence.tokens[start - 1][0].isupper()
        if start > first and is_whole and not (is_needed or is_in_name) and start - 1 not in sentence.conditions:
            yield Gap(start, end)


def _phrases(sentence: SplitSentence, tree: Tree) -> Iterator[Gap]:
    """ "at a meeting" in "The board decided at a meeting to buy a crane"."""
    for token, branch in enumerate(tree.branches):
        if tree.relations[token] not in PHRASES | {"acl"} or len(branch) < 2 or branch.start == 0:
            continue
        is_set_off = sentence.tokens[branch.start - 1] in MARKS or branch.stop == len(sentence)
        if is_set_off or not MARKS.isdisjoint(sentence.tokens[branch.start : branch.stop]):
            continue
        follows_person = tree.kinds[branch.start - 1] == FURTHER_NAME  # "Ann Lee of Marl"
        is_bound = sentence.words[branch.start] in sentence.language.binding_words
        opens_as_phrase = sentence.opens_phrase(branch.start) or tree.kinds[branch.start] in ("ADP", "VERB")
        is_loose = follows_person or not (is_bound or _says_who_is_meant(sentence, tree, token))
        is_in_condition = not sentence.conditions.isdisjoint(range(sentence.segment(token).start, branch.start))
        if opens_as_phrase and is_loose and not is_in_condition and _has_clear_edges(sentence, tree, branch):
            yield Gap(branch.start, branch.stop)


def _has_clear_edges(sentence: SplitSentence, tree: Tree, phrase: range) -> bool:
    """A phrase that seems to end on "the", or before "and" or a bare noun, probably goes on."""
    language, following = sentence.language, phrase.stop
    if not language.open_words.isdisjoint((sentence.words[phrase.start - 1], sentence.words[following - 1])):
        return False
    if not tree.is_closed(phrase) or _YEAR.fullmatch(sentence.words[following]):
        return False
    if sentence.tokens[following] == "," and following + 1 < len(sentence):
        # An aside after it would seem to be about another noun, and a comma before the verb would be left over.
        opens_clause = tree.opened_by(following + 1) in SUBJECTS | {"advcl", "conj", "root"}
        return opens_clause and following + 1 not in sentence.verbs
    is_before_noun = tree.kinds[following] in {*NAMES, "NOUN", "ADJ"} and not language.has_closing_verbs
    return not is_before_noun and sentence.words[following] not in language.list_words


def _says_who_is_meant(sentence: SplitSentence, tree: Tree, phrase: int) -> bool:
    """A subject must not grow wider: "Women in Marl live longer". A person cannot, and nor can "A man" or "Two men"."""
    subject = tree.subject_around(phrase)
    if subject is None:  # What stands right before the verb is probably a subject that the tree has missed.
        return tree.kinds[tree.branches[phrase].stop] == FINITE_VERB
    if tree.kinds[subject] in PERSON:
        return False
    opening = tree.branches[subject].start
    is_counted = tree.kinds[opening] == "NUM" and subject - opening <= _SHORT_SUBJECT
    is_share = any(word in sentence.language.binding_words for word in sentence.words[opening : subject + 2])
    return is_share or not (is_counted or sentence.words[opening] in sentence.language.indefinite_articles)


def _titles(sentence: SplitSentence, tree: Tree, first: int) -> Iterator[Gap]:
    """ "Harbour master " before a subject's full name."""
    for name in range(first + 1, len(sentence) - 1):
        if (tree.kinds[name], tree.kinds[name + 1]) != (FIRST_NAME, FURTHER_NAME):
            continue
        subject = next((token for token in (name, *tree.above(name)[:2]) if tree.relations[token] in SUBJECTS), None)
        if subject is None or sentence.tokens[name - 1] in MARKS:
            continue
        title = range(max(first, tree.branches[subject].start), name)
        name_end = next((i for i in range(name + 1, len(sentence)) if tree.kinds[i] != FURTHER_NAME), len(sentence))
        # In "the son of Ann Lee" and in "Ann Lee's son", the subject is someone else.
        is_own = subject < name_end and tree.kinds[name - 1] in ("NOUN", "PROPN", "ADJ")
        is_only_one = PERSON.isdisjoint(tree.kinds[title.start : name])
        if title and is_own and is_only_one and "conj" not in tree.relations[name:name_end]:
            yield Gap(title.start, name)

"""Finds the words that can go although no mark sets them off: a day, a phrase, a clause about one case."""

import re
from collections.abc import Iterator

from summarizers.captions.shortening.sentence import MARKS, Gap, SplitSentence
from summarizers.captions.shortening.tree import (
    FINITE_VERB,
    FURTHER_NAME,
    NAMES,
    PERSON,
    PHRASES,
    SUBJECTS,
    Tree,
)

_SHORT_SUBJECT = 3
_LARGE_NUMBER = re.compile(r"\d[\d.,]{2}")
_YEAR = re.compile(r"\d{4}")


def find_phrases(sentence: SplitSentence, tree: Tree) -> list[Gap]:
    return [*_days(sentence), *_fillers(sentence), *_phrases(sentence, tree), *_relative_clauses(sentence, tree)]


def _fillers(sentence: SplitSentence) -> Iterator[Gap]:
    for start, end in sentence.whole_matches(sentence.language.filler):
        if start > 0 and end < len(sentence) and MARKS.isdisjoint(sentence.tokens[start - 1 : end + 1]):
            yield Gap(start, end)


def _days(sentence: SplitSentence) -> Iterator[Gap]:
    """ "on Monday", but not where it is needed, as in "until Monday", "Monday's vote" or the name "Black Friday"."""
    language = sentence.language
    for start, end in sentence.whole_matches(language.day):
        before = sentence.words[start - 1]
        is_needed = before in language.open_words or before in language.phrase_openers or before in MARKS
        is_in_name = sentence.tokens[start][0].isupper() and sentence.tokens[start - 1][0].isupper()
        if start > sentence.first and not (is_needed or is_in_name) and start - 1 not in sentence.conditions:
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
        limits_condition = is_in_condition(sentence, branch) and not _is_about_a_source(sentence, tree, token)
        if opens_as_phrase and is_loose and not limits_condition and has_clear_edges(sentence, tree, branch):
            yield Gap(branch.start, branch.stop)


def _relative_clauses(sentence: SplitSentence, tree: Tree) -> Iterator[Gap]:
    """ "who sank the ferry" in "A skipper who sank the ferry has been jailed"."""
    for token, clause in enumerate(tree.branches):
        if tree.relations[token] != "acl:relcl" or tree.subject_around(token) is None or clause.start == 0:
            continue
        is_before_verb = FINITE_VERB in tree.kinds[clause.stop : clause.stop + 1]
        is_plain = is_before_verb and sentence.tokens[clause.start - 1] not in MARKS and tree.is_closed(clause)
        if is_plain and sentence.opens_clause(clause.start) and not _says_who_is_meant(sentence, tree, token):
            yield Gap(clause.start, clause.stop)


def has_happened(sentence: SplitSentence, tree: Tree, subject: int) -> bool:
    """ "A skipper who drinks loses his licence" is a rule about many. News of one skipper is in the past."""
    after = tree.branches[subject].stop
    verbs = (token for token in range(after, min(after + 2, len(sentence))) if tree.kinds[token] == FINITE_VERB)
    return any(sentence.opens_with(verb, sentence.language.past) for verb in verbs)


def is_in_condition(sentence: SplitSentence, phrase: range) -> bool:
    return not sentence.conditions.isdisjoint(range(sentence.segment(phrase.start).start, phrase.start))


def _is_about_a_source(sentence: SplitSentence, tree: Tree, token: int) -> bool:
    """ "published in May" in "According to a poll published in May"."""
    return tree.relations[token] == "acl" and sentence.segment(token).start in sentence.sources


def has_clear_edges(sentence: SplitSentence, tree: Tree, phrase: range) -> bool:
    """A phrase that seems to end on "the", or before "and" or a bare noun, probably goes on."""
    language, following = sentence.language, phrase.stop
    if not language.open_words.isdisjoint((sentence.words[phrase.start - 1], sentence.words[following - 1])):
        return False
    if not tree.is_closed(phrase) or _YEAR.fullmatch(sentence.words[following]):
        return False
    # A clause after it would seem to be about something else: "A drug [for tumours] that spread".
    has_verb = "VERB" in tree.kinds[phrase.start : following]
    if sentence.opens_clause(following) and (has_verb or tree.opened_by(following) == "acl:relcl"):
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
    is_in_clause = any(tree.relations[token] == "acl:relcl" for token in (phrase, *tree.above(phrase)))
    if is_in_clause and not has_happened(sentence, tree, subject):
        return True
    opening = tree.branches[subject].start
    is_counted = tree.kinds[opening] == "NUM" and subject - opening <= _SHORT_SUBJECT
    is_counted &= not _LARGE_NUMBER.match(sentence.words[opening])  # A statistic holds only for its place.
    is_share = any(word in sentence.language.binding_words for word in sentence.words[opening : subject + 2])
    return is_share or not (is_counted or sentence.words[opening] in sentence.language.indefinite_articles)

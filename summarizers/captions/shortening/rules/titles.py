"""Finds the title before a person's full name: "Harbour master " in "Harbour master Ann Lee has resigned"."""

from collections.abc import Iterator

from summarizers.captions.shortening.rules.sources import ClosingSource
from summarizers.captions.shortening.sentence import MARKS, Gap, SplitSentence
from summarizers.captions.shortening.tree import FIRST_NAME, FURTHER_NAME, IN_A_TITLE, PERSON, SUBJECTS, VERBS, Tree

_BEFORE_A_TITLE = VERBS | {"ADP", "SCONJ"}


def find_titles(sentence: SplitSentence, tree: Tree, source: ClosingSource | None) -> Iterator[Gap]:
    source_start = source.comma if source else len(sentence)  # A claim is worth what its source is.
    for name in range(sentence.first + 1, min(source_start, len(sentence) - 1)):
        is_full_name = (tree.kinds[name], tree.kinds[name + 1]) == (FIRST_NAME, FURTHER_NAME)
        has_capital = sentence.tokens[name][0].isupper()  # Not French "d'Odile Roux".
        if not (is_full_name and has_capital) or tree.kinds[name - 1] not in IN_A_TITLE:
            continue
        end = next((i for i in range(name + 1, len(sentence)) if tree.kinds[i] != FURTHER_NAME), len(sentence))
        full_name = range(name, end)
        title = _of_subject(sentence, tree, full_name) or _of_anyone(sentence, tree, full_name)
        if title and PERSON.isdisjoint(tree.kinds[title.start : name]) and "conj" not in tree.relations[name:end]:
            yield Gap(title.start, name)


def _of_subject(sentence: SplitSentence, tree: Tree, name: range) -> range | None:
    """All of a subject before its name, as "The head of the harbour board ".

    In "the son of Ann Lee" and in "Ann Lee's son", the subject is someone else.
    """
    heads = (name.start, *tree.above(name.start)[:2])
    subject = next((token for token in heads if tree.relations[token] in SUBJECTS), None)
    if subject is None or subject >= name.stop:
        return None
    title = range(max(sentence.first, tree.branches[subject].start), name.start)
    if sentence.language.has_closing_verbs and title and sentence.tokens[title.start - 1] == ",":
        return None  # What looks like its article may open a clause: "…, dem Sportchef Ann Lee vertraut".
    # "The party of prime minister Ann Lee" is built just as "The minister of transport Ann Lee" is.
    has_phrase = "ADP" in tree.kinds[title.start : title.stop]
    return None if has_phrase and subject < name.start and not sentence.is_office(subject) else title


def _of_anyone(sentence: SplitSentence, tree: Tree, name: range) -> range | None:
    """The nouns and adjectives right before a name, with their article: "spoke with [the harbour master] Ann Lee"."""
    if tree.kinds[name.start - 1] != "NOUN" and not sentence.is_office(name.start - 1):
        return None  # "the ambassador to Orland Ann Lee"
    start = name.start
    while start > sentence.first and tree.kinds[start - 1] in IN_A_TITLE and sentence.tokens[start - 1] not in MARKS:
        start -= 1
    start -= start > sentence.first and tree.kinds[start - 1] == "DET"
    if start > sentence.first and not _may_stand_before_a_name(sentence, tree, start - 1):
        return None
    title = range(start, name.start)
    if all(tree.heads[top] in name for top in tree.tops(title)):
        return title
    # Some languages hang the name on the title instead. After a preposition, it may as well be the next phrase.
    follows_verb = start > sentence.first and tree.kinds[start - 1] in VERBS
    return title if follows_verb and tree.heads[name.start] in title else None


def _may_stand_before_a_name(sentence: SplitSentence, tree: Tree, token: int) -> bool:
    """Not French "du", the "suspected" of "suspected smuggler", or the "of" inside "Bank of Orland chief"."""
    is_inside_title = tree.relations[token] == "amod" or (tree.kinds[token - 1], tree.kinds[token]) == ("PROPN", "ADP")
    has_article = sentence.words[token] in sentence.language.merged_articles
    return tree.kinds[token] in _BEFORE_A_TITLE and not (is_inside_title or has_article)

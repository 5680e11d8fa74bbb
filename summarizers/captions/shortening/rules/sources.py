"""Finds the source that follows a claim, as in ", police said on Monday". A caption keeps it."""

from typing import NamedTuple

from summarizers.captions.shortening.sentence import FEWEST_WORDS, SplitSentence
from summarizers.captions.shortening.tree import CLAUSES, SUBJECTS, Tree

_LONGEST_SOURCE = 24


class ClosingSource(NamedTuple):
    comma: int
    """The token before the source."""
    verb: int
    """Of saying."""


def closing_source(sentence: SplitSentence, tree: Tree) -> ClosingSource | None:
    for source in sorted({*sentence.sources, *tree.claims}):
        # The speaker may stand before an aside: ", Ann Lee, the harbour master, said".
        speaker = tree.subject_of(source)
        segment = sentence.segment(source if speaker is None else min(source, speaker))
        comma = segment.start - 1
        if comma < FEWEST_WORDS or len(sentence) - comma > _LONGEST_SOURCE or sentence.tokens[comma] != ",":
            continue
        opens_clause = sentence.opens_clause(segment.start) and segment.start not in sentence.conditions
        opens_own_clause = opens_clause or tree.relations[source] in ("acl:relcl", "conj")
        if _follows_a_claim(sentence, tree, comma) and not opens_own_clause and not _reports_more(tree, source):
            return ClosingSource(comma, source)
    return None


def _follows_a_claim(sentence: SplitSentence, tree: Tree, comma: int) -> bool:
    """What stands before the comma is a whole clause, and no mere subject or setting."""
    if relations := {tree.relations[top] for top in tree.tops(range(comma))}:
        return "ccomp" in relations or ("root" in tree.relations[:comma] and relations.isdisjoint(SUBJECTS))
    is_first_clause = comma == sentence.breaks[0] and not sentence.opens_on_setting
    return is_first_clause or "root" in tree.relations[:comma] or any(verb < comma for verb in sentence.verbs)


def _reports_more(tree: Tree, source: int) -> bool:
    """In ", but she said that it will reopen", the verb is the source of what follows it."""
    later = range(source + 1, len(tree.heads))
    return any(tree.heads[token] == source and tree.relations[token] == "ccomp" for token in later)


def source_endings(sentence: SplitSentence, tree: Tree, comma: int, source: int) -> list[int]:
    """Where a closing source may stop, the earliest first: after "police said" in ", police said in a statement"."""
    stop, speaker = sentence.segment(source).stop, tree.subject_of(source)
    language, endings = sentence.language, []
    for end in range(max(source, speaker or 0) + 1, stop) if not language.has_closing_verbs else ():
        others = (i for i in range(comma + 1, end) if i != source and sentence.words[i] not in language.stop_words)
        names_someone = any(not sentence.opens_with(i, language.day) for i in others)
        opens_phrase = sentence.words[end] in language.phrase_openers - language.binding_words
        # "…a study presented | at a meeting"
        is_participle = end - 1 != source and (end - 1 in sentence.verbs or tree.relations[end - 1] in CLAUSES)
        is_unfinished = is_participle or tree.kinds[end - 1] == "ADJ" or tree.kinds[end] == "ADJ"  # "people | familiar"
        if names_someone and opens_phrase and not is_unfinished and sentence.words[end - 1] not in language.stop_words:
            endings.append(end)
    is_whole = (end for end in (*endings[:1], stop) if tree.is_closed(range(end, len(sentence))))
    return [end for end in is_whole if end not in sentence.enclosed]

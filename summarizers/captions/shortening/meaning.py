"""The hard rule of shortening: what remains must not read as more certain, or as more general, than the sentence."""

from summarizers.captions.shortening.sentence import MARKS, Gap, SplitSentence
from summarizers.captions.shortening.tree import FINITE_VERB, VERBS, Tree

_LONGEST_PHRASE = 6
_SOURCE_AT_THE_END = 3
"""A verb of saying among the last words names the source of all before it: "…after a row police said"."""


def keeps_meaning(sentence: SplitSentence, tree: Tree, gap: Gap) -> bool:
    """Whether the words of the gap may go.

    A denial never may. A negation, a hedge, a condition or a verb of saying may go only with a clause or a quotation
    of its own, because then it says nothing about the rest: "…, who did not comment".
    """
    lost = set(range(max(gap.start, sentence.first), gap.end)) - sentence.quoted
    return (
        lost.isdisjoint(sentence.denials)
        and all(_in_clause_after_a_mark(sentence, tree, gap, token) for token in lost & sentence.conditions)
        and all(_clause_openers_before(sentence, tree, gap, token) for token in lost & sentence.hedges)
        and all(_source_may_go(sentence, tree, gap, token) for token in lost & sentence.sources)
        and all(claim in lost for source, claim in tree.claims.items() if source in lost)
        and not _loses_speaker(sentence, tree, gap)
        and not _limits_an_absolute(sentence, tree, gap)
        and not _cuts_into_condition(sentence, gap)
        and not _widens_a_group(sentence, tree, gap)
    )


def _clause_openers_before(sentence: SplitSentence, tree: Tree, gap: Gap, token: int) -> list[int]:
    """The words in the gap that open a clause, and have no mark between them and this token.

    There are none if the caption goes on before the next mark, since then the clause is not gone as a whole.
    """
    segment = sentence.segment(token)
    earlier = range(max(gap.start, segment.start), token) if gap.end >= segment.stop else ()
    return [i for i in earlier if sentence.opens_clause(i) and not _closes_list(sentence, tree, i, token)]


def _closes_list(sentence: SplitSentence, tree: Tree, opener: int, token: int) -> bool:
    """In "trains, buses, and trams unless…", the "and" opens no clause: no verb follows it."""
    if sentence.words[opener] not in sentence.language.list_words:
        return False
    return not any(i in sentence.verbs or tree.kinds[i] == FINITE_VERB for i in range(opener, token + 1))


def _in_clause_after_a_mark(sentence: SplitSentence, tree: Tree, gap: Gap, token: int) -> bool:
    """A condition reaches further than a hedge: in "She will resign after the vote if she loses" it binds it all."""
    start = sentence.segment(token).start
    opens_mere_phrase = tree.kinds[start] in ("ADP", "PART") and token not in sentence.sources
    return start > 0 and not opens_mere_phrase and start in _clause_openers_before(sentence, tree, gap, token)


def _source_may_go(sentence: SplitSentence, tree: Tree, gap: Gap, token: int) -> bool:
    if len(sentence) - token <= _SOURCE_AT_THE_END:
        return _in_clause_after_a_mark(sentence, tree, gap, token)
    return bool(_clause_openers_before(sentence, tree, gap, token))


def _loses_speaker(sentence: SplitSentence, tree: Tree, gap: Gap) -> bool:
    """In "…, say the skippers", the speaker comes after the verb."""
    source = gap.start - 1
    if source not in sentence.sources and source not in tree.claims:
        return False
    opening = sentence.segment(source).start
    is_inverted = opening == source or VERBS.issuperset(tree.kinds[opening:source])
    return opening > 0 and is_inverted and gap.end >= sentence.segment(source).stop


def _cuts_into_condition(sentence: SplitSentence, gap: Gap) -> bool:
    """Half of a condition is another one. Only a late, loose phrase may go from it, with an ellipsis to show that."""
    if sentence.tokens[gap.start] in MARKS:
        return False
    is_loose = sentence.opens_phrase(gap.start) and sentence.words[gap.start] not in sentence.language.binding_words
    too_near = gap.start - _LONGEST_PHRASE if gap.ellipsis and is_loose else 0
    earlier = range(max(too_near, sentence.segment(gap.start).start), gap.start)
    provisos = (sentence.opens_with(token, sentence.language.proviso) for token in sentence.conditions & {*earlier})
    return any(provisos)


def _widens_a_group(sentence: SplitSentence, tree: Tree, gap: Gap) -> bool:
    """ "The drug helps people [who have had a stroke]". In news of a past event, an ellipsis is warning enough."""
    noun = gap.start - 1
    if noun < 0 or tree.kinds[noun] != "NOUN" or tree.opened_by(gap.start) not in ("acl", "acl:relcl"):
        return False
    if sentence.tokens[gap.start] in MARKS or tree.kinds[gap.start] in ("ADP", "PART"):
        return False
    opening = tree.branches[noun].start
    is_counted = "NUM" in tree.kinds[opening:noun]
    if is_counted or sentence.is_singular(opening, noun):
        return False
    verbs = (token for token in range(noun) if tree.kinds[token] == FINITE_VERB)
    return not (gap.ellipsis and all(sentence.opens_with(verb, sentence.language.past) for verb in verbs))


def _limits_an_absolute(sentence: SplitSentence, tree: Tree, gap: Gap) -> bool:
    """ "Nobody was hurt on Monday" and "the driest May since 1976" are not true without their last words.

    An ellipsis warns the reader, which is enough once the phrase around such a word has had room to end,
    or a clause of its own starts.
    """
    if gap.start == 0 or sentence.tokens[gap.start] in MARKS or tree.is_title(gap.start, gap.end):
        return False
    if gap.ellipsis and sentence.is_followed_by(gap.start - 1, sentence.language.closing_clause):
        return False
    kept = set(sentence.segment(gap.start)).difference(range(gap.start, gap.end))
    reach = _LONGEST_PHRASE if gap.ellipsis else len(sentence)
    near = (token for token in kept & sentence.absolutes if abs(gap.start - token) <= reach)
    return not all(_is_before_its_clause(sentence, tree, gap, token) for token in near)


def _is_before_its_clause(sentence: SplitSentence, tree: Tree, gap: Gap, token: int) -> bool:
    """In "She said on Monday that nobody was hurt", the day limits nothing."""
    verbs = (head for head in tree.above(token) if tree.kinds[head] in VERBS or tree.relations[head] == "ccomp")
    clause = next((head for head in verbs if tree.relations[head] in ("ccomp", "advcl", "root")), None)
    if clause is None or tree.relations[clause] == "root":
        return False
    opening = tree.branches[clause].start
    return gap.end <= opening and sentence.opens_clause(opening)

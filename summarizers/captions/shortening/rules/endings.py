"""Finds where a sentence can end early, with a full stop or with an ellipsis."""

import re
from collections.abc import Iterator

from summarizers.captions.shortening.lists import loses_items
from summarizers.captions.shortening.rules.sources import ClosingSource, source_endings
from summarizers.captions.shortening.sentence import DASHES, FEWEST_WORDS, MARKS, Gap, SplitSentence
from summarizers.captions.shortening.tree import FINITE_VERB, VERBS, Tree
from summarizers.text.letters import CAPITALS

_CAPITAL = re.compile(f"[{CAPITALS}]")
_LONGEST_VERB_GROUP = 4
_LONGEST_CLAUSE = 40
_STRONG_MARKS = MARKS - {",", "("}

Ending = tuple[Gap, ...]
"""What is left off from some word to the end, apart from a closing verb or source that has to stay."""


def find_endings(sentence: SplitSentence, tree: Tree, source: ClosingSource | None) -> list[list[Ending]]:
    """A list for each kind of ending, with those that keep most first."""
    size = len(sentence)
    claim_end = source.comma if source else size
    source_stops = source_endings(sentence, tree, *source) if source else []
    source_gaps = [Gap(stop, size) for stop in source_stops if stop < size]
    tail = tuple(source_gaps[:1])

    full_stops: list[Ending] = [(gap,) for gap in reversed(source_gaps)]
    stops_at_phrases: list[Ending] = []
    cuts_at_phrases: list[Ending] = []
    cuts_at_words: list[Ending] = []
    elisions: list[Ending] = []
    for end in range(claim_end - 1, sentence.first + 1, -1):
        if end in sentence.enclosed or not may_end_before(sentence, end):
            continue
        opens_phrase = sentence.opens_phrase(end)
        if opens_phrase and sentence.language.has_closing_verbs:
            elisions += [(*gaps, *tail) for gaps in _elisions(sentence, end, claim_end)]
        if end < sentence.first + FEWEST_WORDS:
            continue
        if _closes_clause(sentence, end) and _may_stop(sentence, tree, range(end, claim_end)):
            full_stops.append((Gap(end, claim_end), *tail))
        elif opens_phrase or sentence.tokens[end] in MARKS:
            cuts_at_phrases.append((Gap(end, claim_end, ellipsis=True), *tail))
            is_bound = sentence.words[end] in sentence.language.binding_words
            if sentence.language.stop_words and not is_bound and _may_stop(sentence, tree, range(end, claim_end)):
                stops_at_phrases.append((Gap(end, claim_end), *tail))
        else:
            cuts_at_words.append((Gap(end, claim_end, ellipsis=True), *tail))
    elisions.sort(key=lambda gaps: sum(gap.end - gap.start for gap in gaps))
    return [full_stops, stops_at_phrases, cuts_at_phrases, cuts_at_words, elisions]


def may_end_before(sentence: SplitSentence, end: int) -> bool:
    """Not on a mark, an article or a title, and not in the middle of a name or an amount."""
    language, last, following = sentence.language, sentence.tokens[end - 1], sentence.tokens[end]
    word = sentence.words[end - 1]
    if (last in MARKS and last != ")") or sentence.awaits_speaker(end - 1) or last.rstrip(".") in language.titles:
        return False
    if following in MARKS:
        return word not in language.open_words
    is_of_next = sentence.words[end] in language.binding_words - language.list_words
    is_name_with_of = is_of_next and sentence.opens_with(end + 1, _CAPITAL)
    in_name = last[0].isupper() and (following[0].isupper() or (is_name_with_of and not language.capital_nouns))
    in_amount = last[-1].isdigit() and sentence.words[end] not in language.phrase_openers
    is_loose = word in language.stop_words or word in language.open_words or word in language.phrase_openers
    return not (in_name or in_amount or is_loose or sentence.opens_clause(end - 1))


def _closes_clause(sentence: SplitSentence, end: int) -> bool:
    """Whether a full stop may stand before this token."""
    if min(sentence.main_verbs, default=end) >= end:
        return False
    return sentence.tokens[end] in _STRONG_MARKS or sentence.is_followed_by(end - 1, sentence.language.closing_clause)


def _may_stop(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """Whether a full stop may take the place of these tokens."""
    if _is_in_opening_aside(sentence, lost.start) or _closes_aside(sentence, lost.start):
        return False
    loses_every_verb = FINITE_VERB in tree.kinds and FINITE_VERB not in tree.kinds[: lost.start]
    loses_verb = loses_every_verb or _loses_closing_verb(sentence, tree, lost)
    return not (loses_verb or tree.surely_needs(lost) or loses_items(sentence, tree, lost))


def _loses_closing_verb(sentence: SplitSentence, tree: Tree, lost: range) -> bool:
    """ "Der Rat hat Geld für die Häfen, darunter den in Wessel gefordert" has a participle that "hat" waits for.

    A clause of its own would have a verb with a tense, or open on a word such as "um".
    """
    kept, kinds = tree.kinds[: lost.start], tree.kinds[lost.start : lost.stop]
    if not sentence.language.has_closing_verbs or FINITE_VERB in kinds or kinds[-1] not in VERBS:
        return False
    is_waiting = FINITE_VERB in kept and VERBS.isdisjoint(kept[-1:]) and "VERB" not in kept
    first_word = lost.start if kinds[0] else lost.start + 1  # A mark has no kind.
    return is_waiting and "SCONJ" not in kinds and not sentence.opens_clause(first_word)


def _closes_aside(sentence: SplitSentence, end: int) -> bool:
    """Whether this token is a second dash, after which the sentence goes on."""
    return sentence.tokens[end] in DASHES and any(token in DASHES for token in sentence.tokens[:end])


def _is_in_opening_aside(sentence: SplitSentence, end: int) -> bool:
    """Whether a full stop here would leave "Ann Lee, who runs the harbour." without the verb that comes later."""
    aside = sentence.segment(end - 1)
    if not aside.start or not sentence.main_verbs.isdisjoint(range(aside.start)):
        return False
    is_verb_next = aside.stop + 1 in sentence.verbs and aside.stop + 1 not in sentence.sources
    return is_verb_next or sentence.opens_clause(aside.start)


def _elisions(sentence: SplitSentence, start: int, claim_end: int) -> Iterator[Ending]:
    """Dutch and German end a clause on its verb, without which a cut says nothing.

    So there the words before that verb go instead: "Die Stadt hat den Bau… genehmigt." The caption never goes on with
    another phrase, which would seem to belong to the wrong noun.
    """
    language, stop = sentence.language, sentence.segment(start).stop
    if sentence.opens_clause(start) or stop - start > _LONGEST_CLAUSE:
        return
    if stop < claim_end and (_closes_aside(sentence, stop) or not _closes_clause(sentence, stop)):
        return
    if sentence.verbs.isdisjoint(range(start)):
        return  # The phrase may say who is meant: "Frauen in Berlin leben länger."
    rest = (Gap(stop, claim_end),) if stop < claim_end else ()
    for resume in range(start + 2, stop):
        closing_words = sentence.text[sentence.starts[resume] : sentence.ends[stop - 1]]
        is_verb_group = stop - resume <= _LONGEST_VERB_GROUP and language.closing_verbs.fullmatch(closing_words)
        if is_verb_group and resume not in sentence.enclosed:
            yield Gap(start, resume, ellipsis=True), *rest
        if is_verb_group or resume in sentence.verbs or sentence.opens_clause(resume):
            return

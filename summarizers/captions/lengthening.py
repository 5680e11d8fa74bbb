"""Adds the sentences that follow a caption: one if it tells too little, and more to fill a long slot.

The author wrote them to be read next, so their "he" and "but" mean what they should.
"""

from summarizers.captions.candidates import UNHARMED, Candidate, Fallback
from summarizers.captions.doubts import has_warning
from summarizers.captions.flaws import Flaw, FlawFinder
from summarizers.captions.follow_ups import chances_of, find_signs
from summarizers.captions.judge.judge import Chances
from summarizers.document import Document
from summarizers.text.claims import awaits_its_source, is_answered, may_be_no_fact
from summarizers.text.members import members_of
from summarizers.text.sentences import is_finished, is_statement
from summarizers.text.words import repeats

LONGEST_SHORT_SLOT = 300
"""A slot of up to this many characters is not filled with further sentences."""
_MOST_SENTENCES = 3
_LEAST_CHANCE_TO_PASS = 0.95
_LEAST_CHANCE_TO_END_WELL = 0.75
_CHANCE_OF_TELLING_ENOUGH = 0.7


def completed(caption: Candidate, lead: Chances, document: Document, flaws: FlawFinder, max_chars: int) -> Candidate:
    """With the next sentence of its paragraph, if it may be too thin alone. A teaser's news is often in its second.

    That sentence mends as many captions as it spoils, so the confidence stays. Without a headline, or in an untuned
    language, the judge cannot tell a thin caption well enough.
    """
    first, longer = caption.first, caption._replace(last=caption.first + 1)
    can_tell = bool(document.title_words and document.rules.stop_words)
    if not can_tell or lead.good >= _CHANCE_OF_TELLING_ENOUGH or not _is_whole(caption):
        return caption
    if caption.last != first or longer.last not in members_of(document.sentences[first].paragraph, document.sentences):
        return caption
    if len(longer.text(document)) > max_chars or not may_follow(document, flaws, first, longer.last):
        return caption
    if flaws.flaw(longer.last, longer.last) >= Flaw.MISATTRIBUTED or is_answered(document, longer.last):
        return caption
    chances = chances_of(find_signs(document, flaws, first, longer.last, lead.passes))
    return longer if chances.passes >= _LEAST_CHANCE_TO_PASS else caption


def with_follow_ups(
    caption: Candidate, lead: Chances, document: Document, flaws: FlawFinder, max_chars: int
) -> Candidate:
    """Up to three sentences, with every quotation whole. Each is likely to pass, and the last to add something.

    `lead` has the judge's chances for the first. The signs mean little in an untuned language, so there only the rules
    decide.
    """
    if not _is_whole(caption):
        return caption
    best, longer, unchecked_from = caption, caption, caption.last + 1
    for last in range(caption.last + 1, min(caption.first + _MOST_SENTENCES, len(document.sentences))):
        longer = longer._replace(last=last)
        if not may_follow(document, flaws, caption.first, last) or len(longer.text(document)) > max_chars:
            break
        # A quotation of two sentences is broken after its first, and whole again after its second.
        is_one_paragraph = document.sentences[unchecked_from].paragraph == document.sentences[last].paragraph
        if not is_one_paragraph or flaws.flaw(unchecked_from, last) >= Flaw.MISATTRIBUTED:
            continue
        signs = find_signs(document, flaws, caption.first, last, lead.passes)
        chances = chances_of(signs) if document.rules.stop_words else UNHARMED
        if chances.passes < _LEAST_CHANCE_TO_PASS:
            break
        longer, unchecked_from = longer._replace(follow_ups_pass=longer.follow_ups_pass * chances.passes), last + 1
        if chances.good >= _LEAST_CHANCE_TO_END_WELL and not is_answered(document, last):
            best = longer
    return best


def may_follow(document: Document, flaws: FlawFinder, first: int, index: int) -> bool:
    """A statement in running text that adds something, is in no doubt, and announces nothing that is not shown.

    A new paragraph that shares no word with the story is seldom part of it.
    """
    sentence, words = document.sentences[index], set(document.words[index])
    if sentence.excluded or sentence.role or not is_statement(sentence.text):
        return False
    if not is_finished(document.sentences[index - 1].text):  # Without a stop, the two would run together.
        return False
    if document.field_of(index) != document.field_of(first):  # A caption's spans point into one field.
        return False
    earlier = [set(document.words[other]) for other in range(first, index)]
    if any(repeats(words, other) for other in earlier):
        return False
    if document.rules.signpost.search(flaws.speech.outside_quotations(index)):
        return False
    if has_warning(document, index) or awaits_its_source(document, index) or may_be_no_fact(document, first, index):
        return False
    story = set(document.title_words).union(*earlier) - document.rules.stop_words
    is_linked = not words.isdisjoint(story | document.rules.pronouns)
    return is_linked or sentence.paragraph == document.sentences[index - 1].paragraph


def _is_whole(caption: Candidate) -> bool:
    """At most an opening "But" is gone, and no hard rule is broken."""
    return caption.shortening == UNHARMED and caption.fallback is Fallback.NONE

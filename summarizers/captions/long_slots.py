"""Fills a long slot, such as a newsletter's, with the sentences that follow the caption.

The author wrote them to be read next, so their "he" and "but" mean what they should.
"""

from summarizers.captions.candidates import UNHARMED, Candidate, Fallback
from summarizers.captions.flaws import Flaw, FlawFinder
from summarizers.captions.follow_ups import chances_of, find_signs
from summarizers.captions.judge.judge import Chances
from summarizers.document import Document
from summarizers.text.sentences import is_finished, is_statement
from summarizers.text.words import repeats

LONGEST_SINGLE_SENTENCE = 300
"""A slot of up to this many characters gets one sentence."""
_MOST_SENTENCES = 3
_LEAST_CHANCE_TO_PASS = 0.95
_LEAST_CHANCE_TO_END_WELL = 0.75


def with_follow_ups(
    caption: Candidate, lead: Chances, document: Document, flaws: FlawFinder, max_chars: int
) -> Candidate:
    """Up to three sentences, with every quotation whole. Each is likely to pass, and the last to add something.

    `lead` has the judge's chances for the first.
    """
    if caption.shortening != UNHARMED or caption.fallback is not Fallback.NONE:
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
        chances = chances_of(find_signs(document, flaws, caption.first, last, lead.passes))
        if chances.passes < _LEAST_CHANCE_TO_PASS:
            break
        longer, unchecked_from = longer._replace(follow_ups_pass=longer.follow_ups_pass * chances.passes), last + 1
        if chances.good >= _LEAST_CHANCE_TO_END_WELL:
            best = longer
    return best


def may_follow(document: Document, flaws: FlawFinder, first: int, index: int) -> bool:
    """A statement in running text that adds something, and announces nothing that the reader will not get.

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
    story = set(document.title_words).union(*earlier) - document.rules.stop_words
    is_linked = not words.isdisjoint(story | document.rules.pronouns)
    return is_linked or sentence.paragraph == document.sentences[index - 1].paragraph

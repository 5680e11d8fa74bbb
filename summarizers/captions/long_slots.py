"""Fills a long slot, such as a newsletter's, with the sentences that follow the caption.

The author wrote them to be read next, so their "he" and "but" mean what they should.
"""

from summarizers.captions.candidates import UNHARMED, Candidate, Candidates, Fallback
from summarizers.captions.flaws import Flaw
from summarizers.document import Document
from summarizers.text.sentences import CLOSERS, is_finished
from summarizers.text.words import repeats

LONGEST_SINGLE_SENTENCE = 300
"""A slot of up to this many characters gets one sentence."""
_MOST_SENTENCES = 3


def with_following_sentences(
    caption: Candidate, document: Document, candidates: Candidates, max_chars: int
) -> Candidate:
    """Up to three sentences that end on a statement, with every quotation whole."""
    if caption.shortening != UNHARMED or caption.fallback is not Fallback.NONE:
        return caption
    best, unchecked_from = caption, caption.last + 1
    for last in range(caption.last + 1, min(caption.first + _MOST_SENTENCES, len(document.sentences))):
        longer = caption._replace(last=last)
        if not _goes_on(document, caption.first, last) or len(longer.text(document)) > max_chars:
            break
        # A quotation of two sentences is broken after its first, and whole again after its second.
        is_one_paragraph = document.sentences[unchecked_from].paragraph == document.sentences[last].paragraph
        if is_one_paragraph and candidates.flaw(unchecked_from, last) < Flaw.MISATTRIBUTED:
            unchecked_from = last + 1
            best = longer if _is_a_statement(document.sentences[last].text) else best
    return best


def _goes_on(document: Document, first: int, index: int) -> bool:
    """Running text that adds something. A new paragraph that shares no word with the story is seldom part of it."""
    sentence, words = document.sentences[index], set(document.words[index])
    if sentence.excluded or sentence.role or not is_finished(sentence.text):
        return False
    if not is_finished(document.sentences[index - 1].text):  # Without a stop, the two would run together.
        return False
    if document.field_of(index) != document.field_of(first):  # A caption's spans point into one field.
        return False
    earlier = [set(document.words[other]) for other in range(first, index)]
    if any(repeats(words, other) for other in earlier):
        return False
    story = set(document.title_words).union(*earlier) - document.rules.stop_words
    is_linked = not words.isdisjoint(story | document.rules.pronouns)
    return is_linked or sentence.paragraph == document.sentences[index - 1].paragraph


def _is_a_statement(text: str) -> bool:
    return not text.rstrip(CLOSERS).endswith(("?", "？", "…", "..."))

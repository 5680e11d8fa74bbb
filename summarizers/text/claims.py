"""Finds a sentence that reads as a fact, and that the text around it shows to be none.

It may be a fact check's false claim, a feature's scene from long ago, or one side's accusation.
"""

from summarizers.document import Document
from summarizers.text.quotations import find_quotations

_REACH, _REACH_OF_A_VERDICT = 3, 2
"""In sentences."""
_OPENING_OF_A_VERDICT = 45
"""In characters."""


def is_disowned(document: Document, index: int) -> bool:
    """Whether the text around a sentence says that it is a claim, or is not true now."""
    language, sentences = document.rules, document.sentences
    own = sentences[index]
    headings = (one.text for one in sentences[max(0, index - 1) : index + 1])
    if language.claim_label.match(own.text) or any(map(language.claim_heading.fullmatch, headings)):
        return True
    for following in sentences[index + 1 : index + 1 + _REACH]:
        if language.disowns.match(following.text):
            return not language.source.search(own.text)  # With its source, a claim is news.
        if following.paragraph != own.paragraph:
            break
    return False


def awaits_its_source(document: Document, index: int) -> bool:
    """Whether only the next sentence tells that this one is an accusation, or a claim that someone disputes."""
    language, following = document.rules, document.sentences[index + 1 : index + 1 + _REACH]
    if not following or not language.sourcing.match(following[0].text):
        return False
    is_disputed = any(language.dispute.search(sentence.text) for sentence in following)
    return is_disputed and not language.source.search(document.sentences[index].text)


def is_called_false(document: Document, index: int) -> bool:
    """Whether a sentence states as a fact what the text just after it, in whatever words, calls a rumour or a fake."""
    language, text = document.rules, document.sentences[index].text
    following = document.sentences[index + 1 : index + 1 + _REACH_OF_A_VERDICT]
    found = filter(None, (language.debunks.search(one.text) for one in following if one.excluded != "related"))
    verdicts = (words.string for words in found if words.start() < _OPENING_OF_A_VERDICT)
    if all(find_quotations(verdict, language) for verdict in verdicts):  # A quoted one answers something else.
        return False
    return not any(signs.search(text) for signs in (language.debunks, language.denial, language.source, language.hedge))


def is_claim_or_its_rebuttal(document: Document, index: int) -> bool:
    """The words that take a claim back make no sense without it."""
    rebuts = index > 0 and document.rules.disowns.match(document.sentences[index].text) is not None
    return is_disowned(document, index) or (rebuts and is_disowned(document, index - 1))


def may_be_no_fact(document: Document, first: int, index: int) -> bool:
    """Whether a sentence names no source, in a story of accusations, rumours or drills.

    Under "A former aide is suing the mayor", the next sentence may be her version, which the mayor then denies. The
    signs are looked for in the headline, and from sentence `first` to a little past this one.
    """
    language, around = document.rules, document.sentences[first : index + _REACH]
    if language.source.search(document.sentences[index].text):
        return False
    text = "\n".join([document.title, *(sentence.text for sentence in around)])
    return any(signs.search(text) for signs in (language.delicate, language.dispute, language.denial))


def is_answered(document: Document, index: int) -> bool:
    """Whether the next sentence denies this one, or turns against it with a "But"."""
    language, following = document.rules, (one.text for one in document.sentences[index + 1 : index + 2])
    return any(language.contrast.match(text) or language.denial.search(text) for text in following)

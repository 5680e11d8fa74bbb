"""Finds the signs that a sentence does not mean what it says. The sentence itself has none, so the judge misses them.

A fact check opens on the false claim, a feature on a scene from long ago, and satire on a plain piece of news.
"""

from summarizers.document import Document

_REACH = 3
"""In sentences."""
_LONGEST_NOTE = 300
_MOST_NOTES = 6
_LONGEST_LABEL = 50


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


def is_claim_or_its_rebuttal(document: Document, index: int) -> bool:
    """The words that take a claim back make no sense without it."""
    rebuts = index > 0 and document.rules.disowns.match(document.sentences[index].text) is not None
    return is_disowned(document, index) or (rebuts and is_disowned(document, index - 1))


def has_warning(document: Document, index: int) -> bool:
    """Whether the headline, a note above this sentence or the last line calls the article into question."""
    sentences, language = document.sentences, document.rules
    notes = [*range(min(index, _MOST_NOTES)), len(sentences) - 1]
    short_notes = (sentences[note].text for note in notes if len(sentences[note].text) <= _LONGEST_NOTE)
    if any(map(language.warning.match, [" ".join(document.title_words), *short_notes, _label_of(document, index)])):
        return True
    others = (note for note in notes if sentences[note].paragraph != sentences[index].paragraph)
    labels = (_label_of(document, note) for note in others if not sentences[note].excluded)
    return any(map(language.later_news.match, labels)) and not language.later_news.match(_label_of(document, index))


def _label_of(document: Document, index: int) -> str:
    """The words before a colon at a sentence's start, also if they were trimmed off."""
    start = document.sentences[index - 1].end if index else 0
    label, colon, _ = document.visible[start : document.sentences[index].end][:_LONGEST_LABEL].rpartition(":")
    return (label + colon).strip()

"""Finds the signs that a sentence does not mean what it says. The sentence itself has none, so the judge misses them.

A fact check opens on the false claim, a feature on a scene from long ago, and satire on a plain piece of news.
"""

from summarizers.document import Document

_REACH = 3
"""In sentences."""
_LONGEST_NOTE = 300
_MOST_NOTES = 6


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


def has_warning(document: Document, index: int) -> bool:
    """Whether the headline, a note above this sentence or the last line calls the article into question."""
    notes = [*document.sentences[:index][:_MOST_NOTES], document.sentences[-1]]
    texts = [" ".join(document.title_words), *(note.text for note in notes if len(note.text) <= _LONGEST_NOTE)]
    return any(map(document.rules.warning.match, texts))

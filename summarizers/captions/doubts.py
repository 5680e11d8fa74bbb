"""Finds the signs that a sentence does not mean what it says. The sentence itself has none, so the judge misses them.

Satire opens on a plain piece of news, and an update can overtake the story below it.
"""

from summarizers.captions.live_entries import is_in_older_entry
from summarizers.captions.tolls import has_lower_toll
from summarizers.document import Document

_LONGEST_NOTE = 300
_MOST_NOTES = 6
_LONGEST_LABEL = 50
_REACH_OF_AN_OUTCOME = 12
"""In sentences. The article's last one is read too."""


def has_warning(document: Document, index: int) -> bool:
    """Whether the headline, a note above this sentence or the last line calls the article into question."""
    sentences, language = document.sentences, document.rules
    notes = [*range(min(index, _MOST_NOTES)), len(sentences) - 1]
    short_notes = (sentences[note].text for note in notes if len(sentences[note].text) <= _LONGEST_NOTE)
    if any(map(language.warning.match, [" ".join(document.title_words), *short_notes, _label_of(document, index)])):
        return True
    if _is_overtaken(document, index) or has_lower_toll(document, index) or is_in_older_entry(document, index):
        return True
    others = (note for note in notes if sentences[note].paragraph != sentences[index].paragraph)
    labels = (_label_of(document, note) for note in others if not sentences[note].excluded)
    return any(map(language.later_news.match, labels)) and not language.later_news.match(_label_of(document, index))


def _is_overtaken(document: Document, index: int) -> bool:
    """A newsroom often changes the headline or adds a line, and leaves "Police are searching for…" as it was."""
    sentences, text = document.sentences, document.sentences[index].text
    for goes_on, is_over in document.rules.overtaken:
        if goes_on.search(text) and not is_over.search(text):
            others = (one.text for one in (*sentences[: index + _REACH_OF_AN_OUTCOME], sentences[-1]))
            if any(map(is_over.search, (document.title, *others))):
                return True
    return False


def _label_of(document: Document, index: int) -> str:
    """The words before a colon at a sentence's start, also if they were trimmed off."""
    start = document.sentences[index - 1].end if index else 0
    label, colon, _ = document.visible[start : document.sentences[index].end][:_LONGEST_LABEL].rpartition(":")
    return (label + colon).strip()

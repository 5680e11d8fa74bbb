"""Finds a caption that says its headline again. Graders often let one pass, but on a card it wastes the line."""

from summarizers.document import Document
from summarizers.text.words import STEM_LETTERS, words


def only_echoes_headline(caption: str, document: Document) -> bool:
    """Whether the headline has every word of it, apart from words such as "the" and "has".

    But "not" is news, and so is the answer to a headline that asks.
    """
    if not document.title_words or "?" in document.title:
        return False
    known = {word[:STEM_LETTERS] for word in document.title_words}
    added = [word for word in words(caption) if word[:STEM_LETTERS] not in known]
    return document.rules.stop_words.issuperset(added) and not document.rules.hedge.search(" ".join(added))

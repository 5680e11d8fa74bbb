"""Cuts an article's intro off, or puts it on top. Some publishers send it in the body, and some do not."""

from dataclasses import replace

from summarizers.document import Article, Document
from summarizers.inputs.corpora import Record
from summarizers.text.languages.catalogue import Languages
from summarizers.training.job import prose


def as_intro(summary: str, language: str, languages: Languages) -> Document | None:
    """A summary of running text could open the article; a list of bullet points could not."""
    return None if "\n" in summary else prose(Article("intro", summary, language=language), languages)


def opens_on(intro: Document, document: Document) -> bool:
    """Whether the text starts with the intro, also below a headline or a byline."""
    opening = document.candidates[: len(intro.candidates)]
    return [document.words[i] for i in opening] == [intro.words[i] for i in intro.candidates]


def without_intro(intro: Document, document: Document) -> Document:
    """Masks the intro that the text opens on."""
    opening = document.candidates[: len(intro.candidates)]
    sentences = [s._replace(excluded="intro") if i in opening else s for i, s in enumerate(document.sentences)]
    return replace(document, sentences=sentences)


def with_intro(intro: Document, document: Document) -> Document:
    """Puts the intro above the text, as a paragraph of its own."""
    opening = [sentence._replace(paragraph=-1) for sentence in intro.sentences]
    return replace(document, sentences=[*opening, *document.sentences], words=[*intro.words, *document.words])


def with_own_intro(record: Record, document: Document, languages: Languages) -> Document | None:
    """The text under its record's summary. None if that is no intro, or if the text opens on it already."""
    intro = record.references and as_intro(record.references[0].strip(), document.language, languages)
    return with_intro(intro, document) if intro and not opens_on(intro, document) else None

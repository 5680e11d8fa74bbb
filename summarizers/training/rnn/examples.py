"""Examples for the default ranker: an article in numbers, and what its summary says about its sentences and words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path

import numpy as np

from summarizers.document import Article, Document
from summarizers.rankers.rnn.index import index
from summarizers.rankers.rnn.vocabulary import Vocabulary
from summarizers.scoring import Ints
from summarizers.text.words import words
from summarizers.training.examples import Example, Examples
from summarizers.training.job import Job, prose

WITH_INTRO = "intro."
"""Starts the names of an example's second set of arrays: the same article with its summary as its first paragraph."""

_SUMMARY_WORDS = 100
_LENGTH_CUSHION = 20
_TEMPERATURE = 0.2
_CAPTION_HASTE = 3
_ALWAYS_ALLOWED = 20_000


class BalancedExamples(Examples):
    """Each folder of the corpus counts as a publisher, and a large one must not impose its style on the others.

    So an epoch takes no more of one than of all the others together, or than 20,000, drawn afresh each time.
    """

    def __init__(self, path: Path, examples: Iterable[Example]) -> None:
        super().__init__(path, examples)
        self._folders = np.array([example["folder"] for example in self.read(range(len(self)))])

    def batches(self, indices: Ints, size: int, random: np.random.Generator) -> list[Ints]:
        each = [indices[self._folders[indices] == folder] for folder in np.unique(self._folders)]
        if len(each) > 1:
            each = [random.permutation(own)[: max(_ALWAYS_ALLOWED, len(indices) - len(own))] for own in each]
        return super().batches(np.concatenate(each), size, random)


def ranker_examples(job: Job, vocabulary: Vocabulary) -> Iterator[Example]:
    """An example for each article that has a summary, with the number of its folder."""
    for number, folder in enumerate(dict.fromkeys(file.parent for file in job.files)):
        own = replace(job, files=tuple(file for file in job.files if file.parent == folder))
        yield from (example | {"folder": np.array(number)} for example in _examples(own, vocabulary))


def _examples(job: Job, vocabulary: Vocabulary) -> Iterator[Example]:
    """A model that only saw articles with their intro cut off would learn to pass over a good opening, and one that
    only saw them whole would learn nothing else. So where the summary can be an intro, the example holds both.
    """
    for record, document in job.documents():
        if not record.references:
            continue
        summary = record.references[0].strip()
        intro = _as_intro(summary, document.language)
        if intro:
            document = _without(intro, document)
        if document.candidates:
            example = _example(document, summary, vocabulary)
            if intro:
                whole = _example(_with(intro, document), summary, vocabulary)
                example |= {WITH_INTRO + name: array for name, array in whole.items()}
            yield example


def _as_intro(summary: str, language: str) -> Document | None:
    """A summary of running text could open the article; a list of bullet points could not."""
    return None if "\n" in summary else prose(Article("intro", summary, language=language))


def _without(intro: Document, document: Document) -> Document:
    """Masks the intro where the text opens with it, also below a headline or a byline."""
    opening = document.candidates[: len(intro.candidates)]
    if [document.words[i] for i in opening] != [intro.words[i] for i in intro.candidates]:
        return document
    sentences = [s._replace(excluded="intro") if i in opening else s for i, s in enumerate(document.sentences)]
    return replace(document, sentences=sentences)


def _with(intro: Document, document: Document) -> Document:
    opening = [sentence._replace(paragraph=-1) for sentence in intro.sentences]
    return replace(document, sentences=[*opening, *document.sentences], words=[*intro.words, *document.words])


def _example(document: Document, summary: str, vocabulary: Vocabulary) -> Example:
    summary_words = words(" ".join(summary.split()[:_SUMMARY_WORDS]))
    uses, pairs = Counter(summary_words), set(pairwise(summary_words))
    sentences = [document.words[i] for i in document.candidates]
    worth = np.array(
        [
            ((Counter(sentence) & uses).total() + len(pairs.intersection(pairwise(sentence))))
            / (len(sentence) + _LENGTH_CUSHION)
            for sentence in sentences
        ]
    )
    highlight = np.exp(worth / max(worth.max(), 1e-6) / _TEMPERATURE)
    # A caption has to introduce the story, which a later sentence seldom does however well it matches.
    caption = highlight / np.arange(1, len(sentences) + 1) ** _CAPTION_HASTE
    shares = np.stack([highlight / highlight.sum(), caption / caption.sum()], axis=1)
    indexed = index([document], vocabulary)
    in_summary = np.zeros(len(indexed.words), np.int32)
    in_summary[indexed.tokens] = [uses[word] for word in chain.from_iterable(sentences)]
    arrays = {name: array.astype(np.int32) for name, array in indexed._asdict().items()}
    return arrays | {"shares": shares.astype(np.float32), "uses": in_summary}

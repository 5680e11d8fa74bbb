"""Examples for the default ranker: an article in numbers, and what its summary says about its sentences and words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from summarizers.document import Article, Document
from summarizers.rankers.rnn.index import Indexed, index
from summarizers.rankers.rnn.vocabulary import Vocabulary
from summarizers.scoring import Floats, Ints
from summarizers.text.words import words
from summarizers.training.examples import Example, Examples
from summarizers.training.job import Job, prose

WITH_INTRO = "intro."
"""Starts the names of an example's second set of arrays: the same article with its summary as its first paragraph."""

_SUMMARY_WORDS = 100
"""Only this many words of a summary are read."""
_LENGTH_SMOOTHING = 20
"""Added to a sentence's length, so that a very short sentence does not win with one shared word."""
_TEMPERATURE = 0.2
"""The lower it is, the more of the target goes to the best sentence."""
_CAPTION_POSITION_DECAY = 3
"""The caption target is divided by the sentence's position to this power."""
_ALWAYS_ALLOWED = 20_000


class Labelled(NamedTuple):
    """An article, and what the network should say about it."""

    article: Indexed
    shares: Floats
    """For each sentence, its share of the highlight target and of the caption target."""
    uses: Ints
    """For each word, how often the summary uses it."""

    def to_example(self, prefix: str = "") -> Example:
        """The arrays to store, with names that start with `prefix`."""
        arrays: Example = {**self.article.to_arrays(), "shares": self.shares, "uses": self.uses}
        return {prefix + name: array for name, array in arrays.items()}

    @classmethod
    def from_example(cls, example: Example, prefix: str = "") -> Self:
        article = Indexed.from_arrays({name: example[prefix + name] for name in Indexed._fields})
        return cls(article, example[f"{prefix}shares"], example[f"{prefix}uses"])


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
    """Where the summary could be an intro, the example has the article twice: without that intro, and with it.

    A model that only saw articles without their intro would learn to pass over a good opening. One that only saw
    them with it would learn nothing but to take the opening.
    """
    for record, document in job.documents():
        if not record.references:
            continue
        summary = record.references[0].strip()
        intro = _as_intro(summary, document.language)
        if intro:
            document = _without(intro, document)
        if document.candidates:
            example = _label(document, summary, vocabulary).to_example()
            if intro:
                example |= _label(_with(intro, document), summary, vocabulary).to_example(WITH_INTRO)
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
    """Puts the intro above the text, as a paragraph of its own."""
    opening = [sentence._replace(paragraph=-1) for sentence in intro.sentences]
    return replace(document, sentences=[*opening, *document.sentences], words=[*intro.words, *document.words])


def _label(document: Document, summary: str, vocabulary: Vocabulary) -> Labelled:
    summary_words = words(" ".join(summary.split()[:_SUMMARY_WORDS]))
    sentences = [document.words[i] for i in document.candidates]
    article = index([document], vocabulary)
    in_summary = Counter(summary_words)
    uses = np.zeros(len(article.words.row), np.int32)
    uses[article.tokens] = [in_summary[word] for word in chain.from_iterable(sentences)]
    return Labelled(article, _target_shares(_overlaps(sentences, summary_words)), uses)


def _overlaps(sentences: Sequence[Sequence[str]], summary: Sequence[str]) -> Floats:
    """For each sentence, the words and word pairs that it shares with the summary, divided by its length."""
    summary_words, summary_pairs = Counter(summary), set(pairwise(summary))
    shared_words = np.array([(Counter(sentence) & summary_words).total() for sentence in sentences])
    shared_pairs = np.array([len(summary_pairs.intersection(pairwise(sentence))) for sentence in sentences])
    overlaps: Floats = (shared_words + shared_pairs) / (np.array(list(map(len, sentences))) + _LENGTH_SMOOTHING)
    return overlaps


def _target_shares(overlaps: Floats) -> Floats:
    highlight = np.exp(overlaps / max(overlaps.max(), 1e-6) / _TEMPERATURE)
    # A caption has to introduce the story, which a later sentence seldom does however well it matches.
    caption = highlight / np.arange(1, len(overlaps) + 1) ** _CAPTION_POSITION_DECAY
    return np.stack([highlight / highlight.sum(), caption / caption.sum()], axis=1).astype(np.float32)

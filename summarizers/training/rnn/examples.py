"""Examples for the default ranker: an article in numbers, and what its summary says about its sentences and words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from summarizers import ragged
from summarizers.document import Article, Document
from summarizers.rankers.rnn.index import Indexed, index
from summarizers.rankers.rnn.vocabulary import Vocabulary
from summarizers.scoring import Floats, Ints
from summarizers.text.languages.catalogue import Languages
from summarizers.text.words import words
from summarizers.training.examples import Example, Examples
from summarizers.training.job import Job, prose

OPPOSITE = "opposite."
"""Starts the names of an example's second set of arrays: the article with its intro cut off, or put on top."""

MOST_OF_ONE_OUTLET = 10_000

_SUMMARY_WORDS = 100
"""Only this many words of a summary are read."""
_LENGTH_SMOOTHING = 20
"""Added to a sentence's length, so that a very short sentence does not win with one shared word."""
_TEMPERATURE = 0.2
"""The lower it is, the more of the target goes to the best sentence."""
_CAPTION_POSITION_DECAY = 3
"""The caption target is divided by the sentence's position to this power."""


class Labelled(NamedTuple):
    """An article, and what the network should say about it."""

    article: Indexed
    shares: Floats
    """For each sentence, its share of the highlight target and of the caption target."""
    uses: Ints
    """For each word, how often the summary uses it."""
    best_overlap: Floats
    """One number: how close the best sentence comes to the summary. A copy of 20 words gets about 1."""

    def to_example(self, prefix: str = "") -> Example:
        """The arrays to store, with names that start with `prefix`."""
        arrays: Example = {
            **self.article.to_arrays(),
            "shares": self.shares,
            "uses": self.uses,
            "best_overlap": self.best_overlap,
        }
        return {prefix + name: array for name, array in arrays.items()}

    @classmethod
    def from_example(cls, example: Example, prefix: str = "") -> Self:
        article = Indexed.from_arrays({name: example[prefix + name] for name in Indexed._fields})
        return cls(article, example[f"{prefix}shares"], example[f"{prefix}uses"], example[f"{prefix}best_overlap"])


class BalancedExamples(Examples):
    """Keeps a large outlet from imposing its style on the others.

    An epoch takes at most `MOST_OF_ONE_OUTLET` articles of each outlet, drawn afresh each time. An outlet that is
    alone in the corpus is taken whole.
    """

    def __init__(self, path: Path, examples: Iterable[Example]) -> None:
        super().__init__(path, examples)
        self._outlets = np.array([example["outlet"] for example in self.read(range(len(self)))])

    def batches(self, indices: Ints, size: int, random: np.random.Generator) -> list[Ints]:
        _, outlet_sizes = np.unique(self._outlets[indices], return_counts=True)
        if len(outlet_sizes) > 1:
            shuffled = random.permutation(indices)
            by_outlet = shuffled[np.argsort(self._outlets[shuffled], kind="stable")]
            indices = by_outlet[ragged.positions(outlet_sizes) < MOST_OF_ONE_OUTLET]
        return super().batches(indices, size, random)


def ranker_examples(job: Job, vocabulary: Vocabulary) -> Iterator[Example]:
    """An example for each article that has a summary, with a number for its outlet.

    A record that names no outlet belongs to the folder that its file is in.
    """
    numbers: dict[str | Path, int] = {}
    for folder in dict.fromkeys(file.parent for file in job.files):
        own = replace(job, files=tuple(file for file in job.files if file.parent == folder))
        for record, document in own.documents():
            if record.references:
                outlet = numbers.setdefault(record.outlet or folder, len(numbers))
                example = _example(document, record.references[0].strip(), vocabulary, job.languages)
                yield example | {"outlet": np.array(outlet)}


def _example(document: Document, summary: str, vocabulary: Vocabulary, languages: Languages) -> Example:
    """The article as it is. Where the summary could be an intro, the example also has the opposite.

    That is the article without its intro if it opens on one, and else with the intro put on top. A model that only
    saw articles without an intro would learn to pass over a good opening. One that only saw them with it would learn
    nothing but to take the opening.
    """
    example = _label(document, summary, vocabulary).to_example()
    if intro := _as_intro(summary, document.language, languages):
        opposite = _without(intro, document) if _opens_on(intro, document) else _with(intro, document)
        if opposite.candidates:
            example |= _label(opposite, summary, vocabulary).to_example(OPPOSITE)
    return example


def _as_intro(summary: str, language: str, languages: Languages) -> Document | None:
    """A summary of running text could open the article; a list of bullet points could not."""
    return None if "\n" in summary else prose(Article("intro", summary, language=language), languages)


def _opens_on(intro: Document, document: Document) -> bool:
    """Whether the text starts with the intro, also below a headline or a byline."""
    opening = document.candidates[: len(intro.candidates)]
    return [document.words[i] for i in opening] == [intro.words[i] for i in intro.candidates]


def _without(intro: Document, document: Document) -> Document:
    """Masks the intro that the text opens on."""
    opening = document.candidates[: len(intro.candidates)]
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
    overlaps = _overlaps(sentences, summary_words)
    return Labelled(article, _target_shares(overlaps), uses, overlaps.max(keepdims=True).astype(np.float32))


def _overlaps(sentences: Sequence[Sequence[str]], summary: Sequence[str]) -> Floats:
    """For each sentence, the words and word pairs that it shares with the summary, divided by its length."""
    summary_words, summary_pairs = Counter(summary), set(pairwise(summary))
    shared_words = np.array([_shared_words(sentence, summary_words) for sentence in sentences])
    shared_pairs = np.array([len(summary_pairs.intersection(pairwise(sentence))) for sentence in sentences])
    overlaps: Floats = (shared_words + shared_pairs) / (np.array(list(map(len, sentences))) + _LENGTH_SMOOTHING)
    return overlaps


def _shared_words(sentence: Sequence[str], summary: Counter[str]) -> int:
    """A word counts as often as both have it."""
    return sum(min(sentence.count(word), summary[word]) for word in summary.keys() & sentence)


def _target_shares(overlaps: Floats) -> Floats:
    highlight = np.exp(overlaps / max(overlaps.max(), 1e-6) / _TEMPERATURE)
    # A caption has to introduce the story, which a later sentence seldom does however well it matches.
    caption = highlight / np.arange(1, len(overlaps) + 1) ** _CAPTION_POSITION_DECAY
    return np.stack([highlight / highlight.sum(), caption / caption.sum()], axis=1).astype(np.float32)

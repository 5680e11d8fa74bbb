"""Examples for the default ranker: an article in numbers, and what its summary says about its sentences and words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from summarizers import ragged
from summarizers.document import Document
from summarizers.evaluation.rouge import tokens
from summarizers.rankers.rnn.index import Indexed, index
from summarizers.rankers.rnn.vocabulary import Vocabulary
from summarizers.scoring import Floats, Ints
from summarizers.text.languages.catalogue import Languages
from summarizers.training.examples import Example, Examples
from summarizers.training.intros import as_intro, opens_on, with_intro, without_intro
from summarizers.training.job import Job
from summarizers.training.outlets import with_outlets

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

    def epoch(self, indices: Ints, random: np.random.Generator) -> Ints:
        _, outlet_sizes = np.unique(self._outlets[indices], return_counts=True)
        if len(outlet_sizes) == 1:
            return indices
        shuffled = random.permutation(indices)
        by_outlet: Ints = shuffled[np.argsort(self._outlets[shuffled], kind="stable")]
        return by_outlet[ragged.positions(outlet_sizes) < MOST_OF_ONE_OUTLET]


def ranker_examples(job: Job, vocabulary: Vocabulary) -> Iterator[Example]:
    """An example for each article that has a summary, with a number for its outlet."""
    numbers: dict[str | Path, int] = {}
    for record, document, outlet in with_outlets(job):
        if record.references:
            example = _example(document, record.references[0].strip(), vocabulary, job.languages)
            yield example | {"outlet": np.array(numbers.setdefault(outlet, len(numbers)))}


def _example(document: Document, summary: str, vocabulary: Vocabulary, languages: Languages) -> Example:
    """The article as it is. Where the summary could be an intro, the example also has the opposite.

    That is the article without its intro if it opens on one, and else with the intro put on top. A model that only
    saw articles without an intro would learn to pass over a good opening. One that only saw them with it would learn
    nothing but to take the opening.
    """
    example = _label(document, summary, vocabulary).to_example()
    if intro := as_intro(summary, document.language, languages):
        opposite = without_intro(intro, document) if opens_on(intro, document) else with_intro(intro, document)
        if opposite.candidates:
            example |= _label(opposite, summary, vocabulary).to_example(OPPOSITE)
    return example


def _label(document: Document, summary: str, vocabulary: Vocabulary) -> Labelled:
    summary_words = tokens(summary, _SUMMARY_WORDS)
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

"""The quick judge proposes ways to shorten a corpus's sentences, and the careful judge grades them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
from scipy.special import expit

from summarizers.captions.careful.judge import CarefulJudge, Opinion
from summarizers.captions.judge.judge import Judge
from summarizers.captions.judge.opening import Excerpt
from summarizers.captions.shortening.network import number_names
from summarizers.captions.shortening.sentence import Shortening, SplitSentence
from summarizers.captions.shortening.shortener import Shortener
from summarizers.devices.device import Device
from summarizers.document import Document
from summarizers.training.examples import Example
from summarizers.training.intros import with_own_intro
from summarizers.training.job import Job
from summarizers.training.judge.shortening_examples import example_of_ways
from summarizers.training.outlets import with_outlets

MOST_OF_ONE_OUTLET = 3_000
SENTENCES_OF_AN_ARTICLE = 5
SENTENCE_LENGTHS = range(95, 401)
"""In characters. A shorter sentence is seldom shortened, and a longer one seldom picked."""

_SHORTEST_CAPTION, _LONGEST_CAPTION = 60, 180
_LENGTHS_TRIED = 3
_DRAFTS_OF_A_LENGTH = 9
_WAYS_BY_RULE = 6
_ARTICLES_AT_ONCE = 32


def documents_to_coach_on(job: Job) -> Iterator[Document]:
    """The first articles of each outlet. An intro is put on top, since captions often come from one."""
    counts = Counter[str | Path]()
    for record, document, outlet in with_outlets(job):
        counts[outlet] += 1
        if counts[outlet] <= MOST_OF_ONE_OUTLET:
            yield with_own_intro(record, document, job.languages) or document


class Coach:
    def __init__(self, quick: Judge, careful: CarefulJudge, device: Device, seed: int) -> None:
        self._quick, self._careful, self._device = quick, careful, device
        self._clue_numbers = number_names(quick.shortening.names.clues)
        self._random = np.random.default_rng(seed)

    def examples(self, documents: Iterable[Document]) -> Iterator[Example]:
        """One for each sentence that can be shortened."""
        remaining = iter(documents)
        while openings := list(map(Excerpt.opening_of, islice(remaining, _ARTICLES_AT_ONCE))):
            for opinion in self._careful.opinions(self._likely_captions(openings), self._device):
                for index in opinion.indices_read:
                    if example := self._example(opinion, index):
                        yield example

    def _likely_captions(self, openings: list[Excerpt]) -> list[Excerpt]:
        """Of each opening, the best sentences that are long enough. The encoder's time is spent on those alone."""
        excerpts = []
        for (document, indices), verdicts in zip(openings, self._quick.verdicts(openings), strict=True):
            grades = {index: verdict.expected_grade for index, verdict in zip(indices, verdicts, strict=True)}
            long_ones = (index for index in indices if len(document.sentences[index].text) in SENTENCE_LENGTHS)
            if best := sorted(long_ones, key=grades.__getitem__, reverse=True)[:SENTENCES_OF_AN_ARTICLE]:
                excerpts.append(Excerpt(document, sorted(best)))
        return excerpts

    def _example(self, opinion: Opinion, index: int) -> Example | None:
        document = opinion.excerpt.document
        sentence = SplitSentence(document.sentences[index].text, document.rules)
        shortener = Shortener(sentence, document, self._quick.shortening)
        if not (ways := self._proposals(shortener, len(sentence.text))):
            return None
        chances = expit(opinion.on_ways(index, sentence, ways, shortener.log_odds(ways)))
        return example_of_ways(shortener.clues, ways, chances, self._clue_numbers)

    def _proposals(self, shortener: Shortener, sentence_length: int) -> list[Shortening]:
        """The ways that the quick judge has to choose from when it serves, at some lengths that are drawn by chance."""
        longest = min(sentence_length - 1, _LONGEST_CAPTION)
        lengths = self._random.integers(_SHORTEST_CAPTION, longest, _LENGTHS_TRIED, endpoint=True).tolist()
        drafts = (way for length in lengths for way, _ in islice(shortener.drafts(length), _DRAFTS_OF_A_LENGTH))
        by_rule = shortener.ways_by_rule(min(lengths))
        best_by_rule = sorted(by_rule, key=lambda way: by_rule[way].value, reverse=True)[:_WAYS_BY_RULE]
        return list(dict.fromkeys(chain(drafts, best_by_rule)))

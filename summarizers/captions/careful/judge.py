"""The careful judge gives a second opinion on what the quick judge has graded. The two are then blended."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from summarizers import ragged
from summarizers.captions.careful.kernels import PART, Kernels, kernels_for
from summarizers.captions.careful.ways import find_ways, is_read_whole
from summarizers.captions.careful.windows import Tokenizer, Window, find_clues
from summarizers.captions.judge.judge import Verdict, blend, home_of, verdicts_from
from summarizers.captions.judge.opening import Excerpt
from summarizers.captions.shortening.sentence import Shortening, SplitSentence
from summarizers.devices.device import Device
from summarizers.devices.halving import in_batches_that_fit
from summarizers.errors import ConfigurationError
from summarizers.model import Model
from summarizers.scoring import Floats

VERSION = 1
SHARE = 0.7
"""Its share in the blend of log odds, which fits held-out grades best."""
_ARTICLES_AT_ONCE = 32


@dataclass(frozen=True, eq=False)
class Opinion:
    """On one article. What the careful judge has not read keeps the quick judge's grade."""

    excerpt: Excerpt
    window: Window
    findings: Floats
    log_odds: Floats
    """A row for each sentence of the window."""
    kernels: Kernels
    device: Device

    @property
    def indices_read(self) -> Sequence[int]:
        """Those of the excerpt's sentences that fit the window."""
        return self.excerpt.indices[: len(self.log_odds)]

    def on_sentences(self, quick: Sequence[Verdict]) -> list[Verdict]:
        read = len(self.log_odds)
        blended = blend(np.array([verdict.log_odds for verdict in quick[:read]]), self.log_odds, SHARE)
        return [*verdicts_from(blended), *quick[read:]]

    def share_in(self, index: int) -> float:
        """How much of the verdict on the document's sentence `index` is the careful judge's."""
        return SHARE if index in self.indices_read else 0.0

    def sentence_states(self) -> Floats:
        """The numbers that each row of `log_odds` comes from. Only coaching reads them."""
        counts = self.window.counts
        return self.device.run(self.kernels.sentence_states, self.findings, counts, np.array([len(counts)]))

    def on_ways(self, index: int, sentence: SplitSentence, ways: Sequence[Shortening], quick: Floats) -> Floats:
        """The log odds of some ways to shorten the document's sentence `index`."""
        tokens = dict(zip(self.excerpt.indices, self.window.sentences, strict=False)).get(index)
        if not tokens or not is_read_whole(sentence, self.window.ends[tokens]):
            return quick
        # The separator before the sentence is the neighbour of a gap at its start.
        findings = self.findings[tokens.start - 1 : tokens.stop]
        arrays = find_ways(sentence, ways, self.window.ends[tokens], first_token=1)
        return blend(quick, self.device.run(self.kernels.way_log_odds, findings, *arrays), SHARE)


@dataclass(frozen=True, eq=False)
class CarefulJudge:
    tokenizer: Tokenizer
    kernels: Kernels

    @classmethod
    def of(cls, model: Model) -> Self:
        """Reads the part of a model folder."""
        config = model.part(PART).config
        if config["version"] != VERSION:
            raise ConfigurationError(
                f"the careful judge in {model.folder} has version {config['version']}; this release reads {VERSION}"
            )
        return cls(Tokenizer(config["encoder"]), kernels_for(model.folder.resolve()))

    def opinions(self, excerpts: Sequence[Excerpt], device: Device) -> Iterator[Opinion]:
        """Findings take memory, so they are made for a few articles at a time, as the caller reads."""
        for first in range(0, len(excerpts), _ARTICLES_AT_ONCE):
            batch = excerpts[first : first + _ARTICLES_AT_ONCE]
            yield from in_batches_that_fit(lambda some: self._opinions(some, device), batch)

    def _opinions(self, excerpts: Sequence[Excerpt], device: Device) -> list[Opinion]:
        windows = list(map(self.tokenizer.window, excerpts))
        tokens, counts, _ = map(np.concatenate, zip(*windows, strict=True))
        lengths, text_counts = np.array([(len(one.tokens), len(one.counts)) for one in windows]).T.copy()
        clues = np.concatenate(list(map(find_clues, windows)))
        findings = device.run(self.kernels.findings, tokens, lengths, clues, counts)
        log_odds = device.run(self.kernels.sentence_log_odds, findings, counts, text_counts)
        places = zip(excerpts, windows, ragged.slices(lengths), ragged.slices(text_counts - 1), strict=True)
        return [
            Opinion(excerpt, window, findings[own_tokens], log_odds[own_sentences], self.kernels, device)
            for excerpt, window, own_tokens, own_sentences in places
        ]


def careful_judge_for(model: Model) -> CarefulJudge:
    return home_of(PART, model).load(CarefulJudge.of)

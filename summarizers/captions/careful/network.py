"""The careful judge's own network, which reads the encoder's states.

Its first layers make *findings* of each token. From those, one branch grades sentences and another the ways to shorten
one. A grade is two log odds: that an editor lets the caption pass, and that it is good.
"""

from collections.abc import Mapping
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from summarizers.captions.careful.windows import MOST_SENTENCES
from summarizers.quantize import restore_weights, store_weights
from summarizers.scoring import Numbers

_FINDINGS, _HIDDEN = 160, 128
_TOKEN_CLUES, _GAP_KINDS = 2, 3
_TYPICAL_LENGTH = 16
_DROPOUT = 0.12
_SHARE_OF_A_MAXIMUM = 0.4
"""Brings the maximum of many findings to about the size of their mean."""


class CarefulNetwork(nn.Module):
    """`counts` are the tokens of each text, and `text_counts` the texts of each article, its headline included."""

    def __init__(self, state_size: int) -> None:
        super().__init__()
        self.mean = nn.Parameter(torch.zeros(state_size), requires_grad=False)
        self.spread = nn.Parameter(torch.ones(state_size), requires_grad=False)
        self.token = nn.Linear(state_size, _FINDINGS)
        self.clues = nn.Linear(_TOKEN_CLUES, _FINDINGS, bias=False)
        self.neighbours = nn.Linear(3 * _FINDINGS, _FINDINGS)

        self.sentence = nn.Linear(4 * _FINDINGS, _HIDDEN)
        self.place = nn.Parameter(torch.zeros(1 + MOST_SENTENCES, _HIDDEN))
        self.context = nn.Linear(4 * _HIDDEN, _HIDDEN)
        self.sentence_grade = nn.Linear(2 * _HIDDEN, 2)

        self.gap = nn.Linear(5 * _FINDINGS + _GAP_KINDS, _HIDDEN)
        self.gap_again = nn.Linear(_HIDDEN, _HIDDEN)
        self.gap_grade = nn.Linear(_HIDDEN, 2)
        self.way = nn.Linear(3 * _FINDINGS + 3, _HIDDEN)
        self.way_grade = nn.Linear(_HIDDEN, 2)

    def to_arrays(self) -> dict[str, Numbers]:
        """What a model folder stores. `of` is the reverse."""
        weights = {name: tensor.cpu().numpy() for name, tensor in self.state_dict().items()}
        return store_weights("network", weights, in_bytes=[name for name in weights if weights[name].size > 10_000])

    @classmethod
    def of(cls, arrays: Mapping[str, Numbers]) -> Self:
        network = cls(len(arrays["network.mean"]))
        weights = restore_weights("network", network.state_dict(), arrays)
        network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
        return network.eval()

    def findings(self, states: Tensor, clues: Tensor, counts: Tensor) -> Tensor:
        """A row for each token."""
        scaled = (states.to(self.mean) - self.mean) / (2 * self.spread)
        own = self._dropped(functional.gelu(self.token(scaled) + self.clues(clues.to(self.mean))))
        return self._dropped(own + functional.gelu(self.neighbours(torch.cat([own, *_beside(own, counts)], 1))))

    def sentence_log_odds(self, findings: Tensor, counts: Tensor, text_counts: Tensor) -> Tensor:
        """A row for each sentence, before any flaw is counted."""
        log_odds: Tensor = self.sentence_grade(self.sentence_states(findings, counts, text_counts))
        return log_odds

    def sentence_states(self, findings: Tensor, counts: Tensor, text_counts: Tensor) -> Tensor:
        """For each sentence, the numbers that its grade comes from."""
        tokens, places = _numbers(len(findings), counts), _positions(text_counts)
        mean, strongest = (_pooled(findings, tokens, counts, mode) for mode in ("mean", "max"))
        shared_with_headline = mean * mean[_starts(text_counts).repeat_interleave(text_counts)]
        wording = [mean, _SHARE_OF_A_MAXIMUM * strongest, findings[_starts(counts)] / 2, shared_with_headline]
        texts = (self.sentence(self._dropped(torch.cat(wording, 1))) + self.place[places]).relu()

        # A sentence is graded beside its neighbours, and against the best that its article has.
        sentences, sentence_counts = texts[places > 0], text_counts - 1
        best = _pooled(sentences, _numbers(len(sentences), counts), sentence_counts, "max")
        behind_best = best.repeat_interleave(sentence_counts, 0) - sentences
        around = torch.cat([sentences, *_beside(sentences, sentence_counts), behind_best], 1)
        return torch.cat([sentences, self.context(self._dropped(around)).relu()], 1)

    def way_log_odds(self, findings: Tensor, gaps: Tensor, sentences: Tensor, kinds: Tensor, opens: Tensor) -> Tensor:
        """A row for each way, as if its sentence were good. The arguments after `findings` are those of `Ways`."""
        (starts, ends), ways = gaps.T, opens.cumsum(0) - 1
        lengths = ends - starts
        lost_tokens = starts.repeat_interleave(lengths) + _positions(lengths)
        content = _pooled(findings, lost_tokens, lengths, "sum") / lengths.clamp(min=1).to(findings)[:, None] ** 0.75
        edges = findings[torch.stack([starts - 1, starts, ends - 1, ends], 1)].flatten(1)
        of_gaps = self.gap(torch.cat([edges, content, kinds.to(findings)], 1)).relu()
        of_gaps = self.gap_grade(of_gaps + self.gap_again(of_gaps).relu())

        # A way keeps what lies before each of its gaps, and after its last.
        closes = opens.roll(-1)
        kept_from = torch.stack([torch.where(opens, sentences[:, 0], ends.roll(1)), ends], 1).flatten()
        kept_to = torch.stack([starts, torch.where(closes, sentences[:, 1], ends)], 1).flatten()
        kept_tokens = kept_from.repeat_interleave(kept_to - kept_from) + _positions(kept_to - kept_from)
        gap_counts = ways.bincount()
        lost_counts = torch.zeros_like(gap_counts).index_add(0, ways, lengths)
        kept_counts = sentences[opens].diff()[:, 0] - lost_counts
        whole = [
            _pooled(findings, kept_tokens, kept_counts, "mean"),
            _SHARE_OF_A_MAXIMUM * _pooled(findings, kept_tokens, kept_counts, "max"),
            _SHARE_OF_A_MAXIMUM * _pooled(findings, lost_tokens, lost_counts, "max"),
            torch.stack([kept_counts, lost_counts], 1).to(findings) / _TYPICAL_LENGTH,
            gap_counts.to(findings)[:, None],
        ]
        log_odds: Tensor = self.way_grade(self.way(torch.cat(whole, 1)).relu()).index_add(0, ways, of_gaps)
        return log_odds

    def _dropped(self, numbers: Tensor) -> Tensor:
        return functional.dropout(numbers, _DROPOUT, self.training)


def _numbers(size: int, beside: Tensor) -> Tensor:
    """0 to `size - 1`, on the device of another tensor."""
    return torch.arange(size, device=beside.device)


def _starts(counts: Tensor) -> Tensor:
    return counts.cumsum(0) - counts


def _positions(counts: Tensor) -> Tensor:
    starts = _starts(counts).repeat_interleave(counts)
    return _numbers(len(starts), counts) - starts


def _pooled(rows: Tensor, members: Tensor, counts: Tensor, mode: str) -> Tensor:
    """The `sum`, `mean` or `max` of each group. `members` lists the rows of the first group, then of the next."""
    return functional.embedding_bag(members, rows, _starts(counts), mode=mode)


def _beside(rows: Tensor, counts: Tensor) -> tuple[Tensor, Tensor]:
    """For each row the one before it, and the one after it. Past the edge of its group they are zero."""
    has_one_before = (_positions(counts) > 0)[:, None]
    return rows.roll(1, 0) * has_one_before, (rows * has_one_before).roll(-1, 0)

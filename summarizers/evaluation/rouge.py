"""ROUGE-1, -2 and -L (Lin 2004) in any script, without stemming or stop words, pooled over references."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from summarizers.scoring import Floats
from summarizers.text.words import length_in_words, words

METRICS = ("rouge1", "rouge2", "rougeL")
MEASURES = ("recall", "precision", "f")


def tokens(text: str, limit: int | None = None) -> list[str]:
    """The words of a text that is first cut after `limit` words, counted as a budget counts them."""
    spaced = text.split()
    line = " ".join(spaced)
    length = length_in_words(line)
    if limit is None or length <= len(spaced):
        return words(" ".join(spaced[:limit]))
    return words(line[: len(line) * limit // length])  # A script without spaces is cut in proportion.


def ngrams(items: Sequence[str], n: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(items[i:] for i in range(n)), strict=False))


def rouge(summary: Sequence[str], references: Sequence[Sequence[str]]) -> Floats:
    """Scores from 0 to 100, with a row for each of METRICS and a column for each of MEASURES."""
    counts = []
    for n in (1, 2):
        ours, theirs = ngrams(summary, n), [ngrams(reference, n) for reference in references]
        counts.append((sum((ours & one).total() for one in theirs), ours.total(), sum(map(Counter.total, theirs))))
    longest = sum(common_subsequence(summary, reference) for reference in references)
    counts.append((longest, len(summary), sum(map(len, references))))
    shared, offered, wanted = np.array(counts, np.float64).T
    offered *= len(references)
    scores: Floats = 100 * shared / np.maximum([wanted, offered, (wanted + offered) / 2], 0.5)
    return scores.T


def common_subsequence(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of the longest common subsequence. For "a b c d" and "b x d" it is 2.

    This is the usual table of lengths, with a whole row in the bits of one integer (Hyyrö 2004). Bit `i` of `row` is
    0 where the length grows at word `i` of `one`. `places` has, for each word, a bit for each of its places in `one`.
    """
    places: dict[str, int] = {}
    for place, word in enumerate(one):
        places[word] = places.get(word, 0) | 1 << place
    row = full = (1 << len(one)) - 1
    for word in other:
        matches = row & places.get(word, 0)
        row = ((row + matches) | (row - matches)) & full
    return len(one) - row.bit_count()

"""Sorts a language's words into classes by the common words that stand before and after them."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable

import numpy as np
from scipy.cluster.vq import kmeans2

from summarizers.captions.shortening.word_classes import WordClass, keys_of

_CLASSES = 28
_FEWEST_USES = 6
_NEIGHBOURS = 60
_CLOSING_SHARES = (0.01, 0.04, 0.1, 0.2, 0.35)
_TOKEN = re.compile(r"\w[\w'’-]*|[,.]")


def learn_word_classes(sentences: Iterable[str], seed: int) -> dict[str, WordClass]:
    """Too little text gives no classes."""
    tokens = [token for sentence in sentences for token in _TOKEN.findall(sentence)]
    uses = Counter(tokens)
    key_of = {token: keys_of(token)[count < _FEWEST_USES] for token, count in uses.items()}
    keys = Counter(map(key_of.__getitem__, tokens))
    rows = {key: row for row, (key, _) in enumerate(keys.most_common())}
    known = [key for key in rows if keys[key] >= _FEWEST_USES]
    if len(known) < _NEIGHBOURS:
        return {}

    # The commonest keys have the first rows. All others count as one more neighbour.
    text = np.array([rows[key_of[token]] for token in tokens])
    neighbours = text.clip(max=_NEIGHBOURS)
    before, after = np.zeros((2, len(rows), _NEIGHBOURS + 1))
    np.add.at(before, (text[1:], neighbours[:-1]), 1)
    np.add.at(after, (text[:-1], neighbours[1:]), 1)
    totals = np.array([keys[key] for key in known])[:, None]
    company = np.sqrt(np.hstack([before, after])[: len(known)] / totals)
    with warnings.catch_warnings(action="ignore"):  # A class that stays empty does no harm.
        _, classes = kmeans2(company, _CLASSES, iter=20, minit="points", seed=seed)

    closes = np.bincount(text[:-1], np.isin(text[1:], [rows.get(mark, -1) for mark in ",."]), len(rows))
    levels = np.searchsorted(_CLOSING_SHARES, (closes[: len(known)] + 0.05) / (totals[:, 0] + 0.5))
    return dict(zip(known, map(WordClass, classes.tolist(), levels.tolist()), strict=True))

"""The words that a new reader knows, and what a pretrained encoder knows of them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from summarizers import ragged
from summarizers.captions.judge.clues import NO_KEY, key_of
from summarizers.captions.judge.tokens import tokenize
from summarizers.scoring import Bools, Floats, Ints
from summarizers.training.judge.examples import ExcerptArrays
from summarizers.training.judge.excerpts import Kind
from summarizers.training.judge.word_meanings import word_meanings

_MOST_KEYS = 46_000
"""That keeps a model folder small."""
_FEWEST_USES, _USES_OF_A_COMMON_KEY = 4, 40
_WORD_OR_MARK = re.compile(r"[^\W_]+|\S")


class Words(NamedTuple):
    """`meanings` and `is_common` have an entry for the unknown row, and then one for each key."""

    keys: Ints
    meanings: Floats
    is_common: Bools


def choose_words(examples: ExcerptArrays, texts: Iterable[str], encoder: str | None) -> Words:
    """`texts` are the examples' sentences. Without an encoder, only the common words are worth knowing."""
    is_original = (examples.kinds == Kind.OPENING).repeat(examples.counts).repeat(examples.token_counts)
    used_keys = examples.keys[:, is_original & (examples.clues["is_seen"] == 0)]
    keys, uses = np.unique(used_keys[used_keys != NO_KEY], return_counts=True)
    commonest = np.argsort(-uses, kind="stable")[:_MOST_KEYS]
    chosen = np.sort(commonest[uses[commonest] >= (_FEWEST_USES if encoder else _USES_OF_A_COMMON_KEY)])
    keys, uses = keys[chosen], uses[chosen]
    meanings = _meanings(keys, uses, texts, encoder) if encoder else np.zeros((len(keys), 0))
    return Words(keys, np.pad(meanings, ((1, 0), (0, 0))), np.append(False, uses >= _USES_OF_A_COMMON_KEY))


def _meanings(keys: Ints, uses: Ints, texts: Iterable[str], encoder: str) -> Floats:
    """A suffix gets zeros."""
    spellings = _spellings(texts)
    is_word = np.isin(keys, list(spellings))
    reduced = word_meanings([spellings[key] for key in keys[is_word].tolist()], np.sqrt(uses[is_word]), encoder)
    meanings = np.zeros((len(keys), reduced.shape[1]))
    meanings[is_word] = reduced
    return meanings


def _spellings(texts: Iterable[str]) -> dict[int, str]:
    """A key ignores letter case, and an encoder does not. So each key gets its commonest spelling."""
    counts = Counter(word for text in texts for word in _WORD_OR_MARK.findall(unicodedata.normalize("NFC", text)))
    rarest_first = sorted(counts, key=counts.__getitem__)
    tokens = tokenize(rarest_first)
    keys = key_of(tokens.word[ragged.starts(tokens.counts)]).tolist()
    return {key: word for key, word, count in zip(keys, rarest_first, tokens.counts, strict=True) if count == 1}

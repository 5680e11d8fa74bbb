"""An article's opening as one row of an encoder's tokens. A trained judge depends on this layout."""

from collections.abc import Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from summarizers import ragged
from summarizers.captions.judge.opening import Excerpt
from summarizers.errors import ConfigurationError, missing_extra
from summarizers.scoring import Ints

MOST_SENTENCES = 8
_MOST_TOKENS = 512
_TOKENS_OF_A_TEXT = 160
"""A longer headline or sentence loses its end."""
_CHARACTERS_OF_A_TEXT = 2_000
"""No more are tokenized, so that a huge sentence takes no longer than a long one."""


class Window(NamedTuple):
    """A start token, the headline, and the first sentences. Each of these texts ends on a separator."""

    tokens: Ints
    counts: Ints
    """The tokens of each text. The headline's include the start token."""
    ends: Ints
    """For each token, where it ends in its text. That of a separator is 0."""

    @property
    def sentences(self) -> list[slice]:
        """Where the tokens of each sentence are."""
        return ragged.slices(self.counts)[1:]


class Tokenizer:
    """`encoder` is a folder, or a model on huggingface.co."""

    def __init__(self, encoder: str) -> None:
        try:
            from tokenizers import Tokenizer as Pretrained
        except ImportError as error:
            raise missing_extra("the careful judge", "transformers") from error
        try:
            file = Path(encoder, "tokenizer.json")
            self._pretrained = Pretrained.from_file(str(file)) if file.exists() else Pretrained.from_pretrained(encoder)
            self._start, self._separator = self._pretrained.encode("").ids
        except Exception as error:  # Its hub client and its file format have no kind of error in common.
            raise unusable(encoder, error) from error
        self._pretrained.no_padding()
        self._pretrained.enable_truncation(_TOKENS_OF_A_TEXT)

    def window(self, excerpt: Excerpt) -> Window:
        """It has as many of the first `MOST_SENTENCES` sentences as fit, which is at least one."""
        headline = [(self._start, 0), *self._tokens_with_ends(excerpt.document.title)]
        texts = [headline, *(self._tokens_with_ends(one.with_stop) for one in excerpt.sentences[:MOST_SENTENCES])]
        counts = np.array([len(text) for text in texts])
        fitting = sum(total <= _MOST_TOKENS for total in accumulate(counts))
        tokens, ends = np.array(list(chain(*texts[:fitting]))).T.copy()
        return Window(tokens, counts[:fitting], ends)

    def _tokens_with_ends(self, text: str) -> Sequence[tuple[int, int]]:
        encoded = self._pretrained.encode(text[:_CHARACTERS_OF_A_TEXT], add_special_tokens=False)
        return [*zip(encoded.ids, (end for _, end in encoded.offsets), strict=True), (self._separator, 0)]


def unusable(encoder: str, error: Exception) -> ConfigurationError:
    cause = str(error).partition("\n")[0]
    return ConfigurationError(f"the careful judge's encoder '{encoder}' cannot be loaded: {cause}")


def find_clues(window: Window) -> Ints:
    """A row for each token: whether the headline has it, and whether an earlier sentence does."""
    texts, in_body = ragged.owners(window.counts), np.arange(len(window.tokens)) >= window.counts[0]
    is_earlier = in_body & (texts < texts[:, None])
    is_same = window.tokens == window.tokens[:, None]
    return np.stack([in_body & is_same[:, ~in_body].any(axis=1), (is_same & is_earlier).any(axis=1)], axis=1)

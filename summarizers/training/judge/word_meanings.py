"""What a pretrained encoder knows of single words."""

import numpy as np
import torch

from summarizers.rankers.papers.networks.transformer import load_encoder
from summarizers.scoring import Floats
from summarizers.training.job import say

_MEANING_SIZE = 192
_WORDS_AT_ONCE = 256


def word_meanings(words: list[str], weights: Floats, encoder: str) -> Floats:
    """A row for each word, which the encoder reads on its own. Words of more weight keep more of their meaning."""
    say(f"Asking {encoder} about {len(words):,} words.")
    vectors = load_encoder(encoder, torch.device("cpu"), torch.float32).encode(
        words, batch_size=_WORDS_AT_ONCE, normalize_embeddings=True, show_progress_bar=False
    )
    return _main_directions(vectors, weights)


def _main_directions(vectors: Floats, weights: Floats) -> Floats:
    """Keeps the principal components, and brings the numbers to a spread of 1."""
    centred = vectors - np.average(vectors, axis=0, weights=weights)
    _, weakest_first = np.linalg.eigh((centred.T * weights) @ centred)
    reduced: Floats = centred @ weakest_first[:, -_MEANING_SIZE:]
    reduced /= reduced.std()
    return reduced

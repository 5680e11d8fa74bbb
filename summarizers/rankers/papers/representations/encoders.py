"""Sentence vectors from networks, which run on the device."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizers.devices.device import Kernel
from summarizers.document import Document
from summarizers.model import Model
from summarizers.rankers.papers.networks.kernels import build_lstm, build_transformer
from summarizers.rankers.papers.representations.batches import in_pieces
from summarizers.rankers.papers.representations.terms import candidate_words
from summarizers.rankers.papers.representations.word_vectors import first_row, word_vectors
from summarizers.scoring import Floats, Ints, Resources

AUTOENCODER = "autoencoder"
CONTEXT_ENCODER = "context-encoder"


class Reading(NamedTuple):
    """An encoder reads at most `words` at a time: the start of a sentence, or every window that `slides` over it."""

    words: int
    slides: bool


READINGS = {AUTOENCODER: Reading(64, slides=False), CONTEXT_ENCODER: Reading(5, slides=True)}


def known_rows(document: Document, model: Model) -> list[Ints]:
    """For each candidate, the rows of its known words in the table of all languages."""
    vectors, first = word_vectors(model, document.language), first_row(model, document.language)
    return [rows[rows > 0] + first for rows in map(vectors.rows, candidate_words(document))]


def encoded(part: str, documents: Sequence[Document], resources: Resources) -> list[Floats]:
    """The LSTM autoencoder's last state, or the context encoder's summed (SALTIER, sections 5.1.6 and 5.1.7)."""
    reading = READINGS[part]

    def run(piece: list[Document], sizes: Ints) -> Floats:
        sentences = [rows for document in piece for rows in known_rows(document, resources.model)]
        lengths = np.array(list(map(len, sentences)))
        windows = np.where(lengths > 0, np.maximum(1, (lengths - reading.words + 1) * reading.slides), 0)
        rows = np.concatenate(sentences)
        return resources.device.run(Kernel("lstm", build_lstm, (part,)), rows, lengths, windows)

    return in_pieces(documents, run)


def transformed(name: str, documents: Sequence[Document], resources: Resources) -> list[Floats]:
    """The vectors of a sentence-transformers model, given by name or folder."""

    def run(piece: list[Document], sizes: Ints) -> Floats:
        texts = [d.sentences[i].text.encode(errors="replace") for d in piece for i in d.candidates]
        characters = np.frombuffer(bytearray().join(texts), np.uint8)
        kernel = Kernel("transformer", build_transformer, (name,), is_large=True)
        return resources.device.run(kernel, characters, np.cumsum([0, *map(len, texts)]))

    return in_pieces(documents, run)

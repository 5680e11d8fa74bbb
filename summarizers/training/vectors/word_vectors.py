"""Trains the part `vectors`: skip-gram vectors for each language (de Haas 2017, section 3.2.4), or imported ones."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from numpy.typing import NDArray

from summarizers.errors import ConfigurationError
from summarizers.inputs.corpora import CorpusError
from summarizers.model import Part, save_part
from summarizers.quantize import quantize
from summarizers.rankers.papers.representations.word_vectors import PART, WordVectors
from summarizers.scoring import Floats
from summarizers.training.job import Job, say
from summarizers.training.vectors.files import read_vectors
from summarizers.training.vectors.passes import train_in_passes
from summarizers.training.vectors.texts import Text, write_texts

DIMENSIONS = 100
MOST_WORDS = 40_000
FEWEST_OCCURRENCES = 5
WORDS_TO_SEE = 60_000_000
MOST_EPOCHS = 20
SIF_SENTENCES = 100_000


def train_vectors(job: Job, imports: Mapping[str, Path] | None = None) -> None:
    """`imports` maps languages to word2vec, GloVe or fastText files. The corpus's other languages are trained."""
    imported = {language: read_vectors(path) for language, path in (imports or {}).items()}
    sizes = {vectors.shape[1] for _, vectors in imported.values()} or {DIMENSIONS}
    if len(sizes) > 1:
        raise ConfigurationError(f"the imported vectors differ in size ({sorted(sizes)}): a model needs one size")
    (size,) = sizes
    words: dict[str, list[str]] = {}
    arrays: dict[str, NDArray[Any]] = {}
    with job.workspace(PART, size) as folder:
        texts = write_texts(job, folder)
        if missing := sorted(imported.keys() - texts.keys()):
            raise CorpusError(
                f"the corpus has too little text in '{missing[0]}' to weigh the imported vectors:"
                f" its languages are {', '.join(texts)}"
            )
        for language, text in texts.items():
            words[language], vectors = imported.get(language) or _skip_gram(job, language, text, size)
            arrays |= _arrays(language, words[language], vectors, text)
            say(f"Vectors for '{language}': {len(vectors):,} words of {size} dimensions.")
        save_part(job.out, PART, Part({"dimensions": size, "words": words}, arrays))


def _skip_gram(job: Job, language: str, text: Text, size: int) -> tuple[list[str], Floats]:
    # One worker, because several make every run differ.
    model = Word2Vec(
        sg=1,
        vector_size=size,
        window=5,
        negative=5,
        sample=1e-4,
        min_count=FEWEST_OCCURRENCES,
        max_final_vocab=MOST_WORDS,
        seed=job.seed,
        workers=1,
    )
    train_in_passes(model, text, job.epochs or text.epochs(WORDS_TO_SEE, MOST_EPOCHS), f"Vectors for '{language}'")
    trained: KeyedVectors = model.wv
    return trained.index_to_key, trained.vectors


def _arrays(language: str, words: Sequence[str], vectors: Floats, text: Text) -> dict[str, NDArray[Any]]:
    """The table, with the word frequencies and the common component that SIF needs (Arora et al. 2017)."""
    with text.path.open(encoding="utf-8") as lines:
        counts = Counter(word for line in lines for word in line.split())
    table = np.pad(vectors, ((1, 0), (0, 0)))
    frequencies = np.array([0, *(counts[word] / text.words for word in words)], np.float32)
    lookup = WordVectors({word: row for row, word in enumerate(words, 1)}, table, frequencies, table[0])
    with text.path.open(encoding="utf-8") as lines:
        sentences = (lookup.rows(line.split()) for line in islice(lines, SIF_SENTENCES))
        means = np.array([lookup.sif_weights(rows) @ table[rows] / len(rows) for rows in sentences], np.float64)
    # The direction in which the sentence vectors vary most: the eigenvector with the largest eigenvalue.
    component = np.linalg.eigh(means.T @ means).eigenvectors[:, -1].astype(np.float32)
    arrays = {f"{language}.frequencies": frequencies, f"{language}.component": component}
    return arrays | quantize(f"{language}.vectors", table)

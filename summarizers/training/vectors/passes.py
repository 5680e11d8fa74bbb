"""Trains a gensim model one pass at a time, so that an interrupted run resumes after its last whole pass."""

from typing import Any

import numpy as np
import safetensors.numpy

from summarizers.inputs.corpora import CorpusError
from summarizers.model import write_atomically
from summarizers.training.job import track
from summarizers.training.vectors.texts import Text


def train_in_passes(model: Any, text: Text, passes: int, description: str) -> None:
    """`model` is a Word2Vec or a Doc2Vec that has seen no text."""
    model.build_vocab(corpus_file=str(text.path))
    if not len(model.wv):
        raise CorpusError(f"no word occurs {model.min_count} times: the corpus is too small to learn vectors from")
    weights = {"words": model.wv.vectors, "outputs": model.syn1neg}
    if hasattr(model, "dv"):
        weights["sentences"] = model.dv.vectors
    checkpoint, done = text.path.with_suffix(".safetensors"), 0
    if checkpoint.exists():
        saved = safetensors.numpy.load_file(checkpoint)
        done = int(saved["passes"][0])
        for name, array in weights.items():
            array[:] = saved[name]
    rates = np.linspace(model.alpha, model.min_alpha, passes + 1)
    for number in track(range(done, passes), description):
        model.random = np.random.RandomState([model.seed, number])
        model.train(
            corpus_file=str(text.path),
            total_examples=model.corpus_count,
            total_words=model.corpus_total_words,
            epochs=1,
            start_alpha=rates[number],
            end_alpha=rates[number + 1],
        )
        write_atomically(checkpoint, safetensors.numpy.save(weights | {"passes": np.array([number + 1])}))

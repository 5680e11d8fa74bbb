"""The part `paragraph-vectors`: gensim's distributed bag of words (Le and Mikolov 2014; SALTIER, section 5.1.5)."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from summarizers.document import Document
from summarizers.model import Model, Part
from summarizers.quantize import restore
from summarizers.rankers.papers.representations.terms import candidate_words, tfidf
from summarizers.scoring import Floats

PART = "paragraph-vectors"
_RATES = np.linspace(0.1, 0.01, 10).tolist()


def paragraph_vectors(document: Document, model: Model) -> Floats | csr_array:
    """Fits a vector to each sentence. A language that the part lacks gets TF-IDF."""
    # Importing gensim takes a second. Its `infer_vector` starts from a string's hash, which differs in every process.
    from gensim.models.doc2vec_inner import train_document_dbow

    if document.language not in model.load(_part).config["words"]:
        return tfidf("snowball", document)
    trained = model.load(_doc2vec, document.language)
    sentences = candidate_words(document)
    vectors = np.zeros((len(sentences), trained.vector_size), np.float32)
    work, unlocked = np.zeros(trained.vector_size, np.float32), np.ones(1, np.float32)
    for row, words in enumerate(sentences):
        trained.random.seed(0)
        for rate in _RATES:
            train_document_dbow(
                trained,
                words,
                [row],
                rate,
                work,
                learn_words=False,
                learn_hidden=False,
                doctag_vectors=vectors,
                doctags_lockf=unlocked,
            )
    return vectors.astype(np.float64)


def new_doc2vec(dimensions: int, **settings: int) -> Any:
    """The settings that training and inference must share."""
    from gensim.models import Doc2Vec

    return Doc2Vec(dm=0, vector_size=dimensions, negative=5, sample=1e-3, workers=1, **settings)


def _part(model: Model) -> Part:
    return model.part(PART)


def _doc2vec(model: Model, language: str) -> Any:
    part = model.load(_part)
    outputs = restore(f"{language}.outputs", part.arrays)
    trained = new_doc2vec(outputs.shape[1], min_count=1, sorted_vocab=0)
    counts = part.arrays[f"{language}.counts"].tolist()
    trained.build_vocab_from_freq(dict(zip(part.config["words"][language], counts, strict=True)))
    trained.syn1neg = outputs
    return trained

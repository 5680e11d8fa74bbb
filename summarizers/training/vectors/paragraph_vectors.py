"""Trains the part `paragraph-vectors`, with each sentence as a paragraph (SALTIER, section 5.1.5)."""

from typing import Any

from numpy.typing import NDArray

from summarizers.model import Part, save_part
from summarizers.quantize import quantize
from summarizers.rankers.papers.representations.paragraph_vectors import PART, new_doc2vec
from summarizers.training.job import Job, say
from summarizers.training.vectors.passes import train_in_passes
from summarizers.training.vectors.texts import write_texts
from summarizers.training.vectors.word_vectors import DIMENSIONS, FEWEST_OCCURRENCES

MOST_ARTICLES = 16_000
"""gensim holds a vector for every sentence while it trains."""
MOST_WORDS = 20_000
EPOCHS = 10


def train_paragraph_vectors(job: Job) -> None:
    """Keeps only what predicts words from a vector, since every new sentence gets its vector by fitting."""
    words: dict[str, list[str]] = {}
    arrays: dict[str, NDArray[Any]] = {}
    with job.workspace(PART) as folder:
        for language, text in write_texts(job, folder, MOST_ARTICLES).items():
            model = new_doc2vec(DIMENSIONS, min_count=FEWEST_OCCURRENCES, max_final_vocab=MOST_WORDS, seed=job.seed)
            train_in_passes(model, text, job.epochs or EPOCHS, f"Paragraph vectors for '{language}'")
            words[language] = model.wv.index_to_key
            arrays[f"{language}.counts"] = model.wv.expandos["count"].copy()
            arrays |= quantize(f"{language}.outputs", model.syn1neg)
            say(f"Paragraph vectors for '{language}': {model.corpus_count:,} sentences.")
        save_part(job.out, PART, Part({"words": words}, arrays))

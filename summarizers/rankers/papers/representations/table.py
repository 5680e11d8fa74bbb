"""The table of representations: each gives every candidate sentence of a batch a vector."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from summarizers.document import Document
from summarizers.rankers.papers.representations import bags, encoders, paragraph_vectors, terms, word_vectors
from summarizers.rankers.papers.representations.similarity import Matrix
from summarizers.scoring import Resources

TRANSFORMER = "transformer:"

Embed = Callable[[Sequence[Document], Resources], Sequence[Matrix]]


class Representation(NamedTuple):
    """`blocks` are joined end to end. `parts` are the parts of the model folder that they read."""

    about: str
    blocks: tuple[Embed, ...]
    parts: tuple[str, ...] = ()

    def embed(self, documents: Sequence[Document], resources: Resources) -> Iterator[tuple[Matrix, ...]]:
        return zip(*(block(documents, resources) for block in self.blocks), strict=True)


def _counted(count: Callable[[Document], Matrix]) -> Embed:
    return lambda documents, resources: list(map(count, documents))


def _tfidf(stemmer: str | None) -> Embed:
    return _counted(partial(terms.tfidf, stemmer))


def _summed(weighting: bags.Weighting) -> Embed:
    return lambda documents, resources: [bags.summed(weighting, document, resources.model) for document in documents]


def _paragraph_vectors(documents: Sequence[Document], resources: Resources) -> list[Matrix]:
    return [paragraph_vectors.paragraph_vectors(document, resources.model) for document in documents]


def _encoder(about: str, part: str) -> Representation:
    return Representation(about, (partial(encoders.encoded, part),), (*_VECTORS, part))


_VECTORS = (word_vectors.PART,)

REPRESENTATIONS = {
    "tfidf": Representation("TF-IDF of the language's Snowball stems", (_tfidf("snowball"),)),
    "tfidf-words": Representation("TF-IDF without stemming", (_tfidf(None),)),
    "tfidf-porter": Representation("TF-IDF of Porter stems", (_tfidf("porter"),)),
    "tfidf-lancaster": Representation("TF-IDF of Lancaster stems", (_tfidf("lancaster"),)),
    "bigrams": Representation("Counts of word pairs", (_counted(terms.bigrams),)),
    "sum": Representation("Sum of word vectors", (_summed(bags.plain),), _VECTORS),
    "content-sum": Representation("Sum of word vectors, without stop words", (_summed(bags.content),), _VECTORS),
    "idf-sum": Representation("Word vectors weighted by IDF", (_summed(bags.by_idf),), _VECTORS),
    "tfidf-sum": Representation("Word vectors weighted by stems' TF-IDF", (_summed(bags.by_idf_of_stems),), _VECTORS),
    "sif": Representation("Word vectors weighted by smooth inverse frequency", (_summed(bags.sif),), _VECTORS),
    "joined": Representation("tfidf-porter joined to content-sum", (_tfidf("porter"), _summed(bags.content)), _VECTORS),
    "paragraph-vectors": Representation("Paragraph vectors", (_paragraph_vectors,), (paragraph_vectors.PART,)),
    "autoencoder": _encoder("The last state of an LSTM autoencoder", encoders.AUTOENCODER),
    "context-encoder": _encoder("An LSTM autoencoder's states, summed over windows", encoders.CONTEXT_ENCODER),
}


def find_representation(name: str) -> Representation:
    """A name in the table, or `transformer:` and the name or folder of a sentence-transformers model."""
    if name.startswith(TRANSFORMER):
        embed = partial(encoders.transformed, name.removeprefix(TRANSFORMER))
        return Representation("A sentence-transformers model", (embed,))
    return REPRESENTATIONS[name]

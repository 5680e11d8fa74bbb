"""The table of named methods.

Each row names a scorer and a selector. A parameter that a row binds by keyword, with `partial`, is an option of the
method: users can change it, as in `mmr:lambda=0.5`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic

from typing_extensions import TypeVar

from summarizers.errors import ConfigurationError
from summarizers.highlights import by_score
from summarizers.rankers.papers import baselines, graph, objectives, seq2seq
from summarizers.rankers.papers.greedy import by_gain, by_marginal_relevance
from summarizers.rankers.papers.method_options import Value, parse_options
from summarizers.rankers.papers.representations import bags, word_vectors
from summarizers.rankers.papers.representations.table import find_representation
from summarizers.rankers.papers.volume import by_volume
from summarizers.rankers.rnn import scorer as ranker
from summarizers.rankers.rnn.selector import best_set
from summarizers.scoring import Scorer, Selector

T = TypeVar("T")
OwnEvidence = TypeVar("OwnEvidence", default=Any)
"""Ties a row's selector to its scorer. Code that takes any `Method` only hands the one's result to the other."""


@dataclass(frozen=True, slots=True)
class Method(Generic[OwnEvidence]):
    """A way to pick highlights."""

    name: str
    paper: str
    score: Scorer[OwnEvidence]
    select: Selector[OwnEvidence] = by_score
    reads: tuple[str, ...] = ()
    """The parts of the model folder that it needs, besides those of its representation."""
    extra: str | None = None
    """The extra of this distribution that must be installed."""
    judge_picks: bool = False
    """Whether the caption judge picks the caption. Otherwise the sentence with the best score is the caption."""

    @property
    def options(self) -> dict[str, Value]:
        """Each option's value. The parameter `lambda_` is the option `lambda`."""
        return {name.rstrip("_"): value for name, value in (_keywords(self.score) | _keywords(self.select)).items()}

    @property
    def parts(self) -> tuple[str, ...]:
        """All parts of the model folder that it reads."""
        representation = self.options.get("representation")
        return self.reads + (find_representation(str(representation)).parts if representation else ())


_VECTORS = (word_vectors.PART,)
_TEXTRANK = "Mihalcea and Tarau 2004"
_LEXRANK = "Erkan and Radev 2004"
_THESIS = "de Haas 2017"
_KOBAYASHI = "Kobayashi et al. 2015"

_lexrank = partial(graph.centrality, representation="tfidf", similarity="cosine", negative="keep", relevance="pagerank")
_on_tfidf = partial(graph.centrality, representation="tfidf")
_on_vectors = partial(graph.centrality, representation="idf-sum")
_lb2010 = partial(by_gain, objectives.graph_cut)
_lb2011 = partial(by_gain, objectives.coverage_and_diversity)

_TABLE = (
    Method("rnn", "standfirst's own", ranker.score, best_set, ("ranker",), judge_picks=True),
    Method("lead", _THESIS, baselines.lead),
    Method("random", "SALTIER", baselines.random),
    Method("centroid", "Radev et al. 2004", partial(baselines.centroid, representation="tfidf")),
    Method("textrank", _TEXTRANK, partial(graph.textrank, graph.stems)),
    Method("textrank-raw", _TEXTRANK, partial(graph.textrank, graph.raw_words)),
    Method("textrank-pos", _TEXTRANK, partial(graph.textrank, graph.tagged_stems), extra="pos"),
    Method("textrank-sum", _THESIS, partial(graph.vector_textrank, bags.plain), reads=_VECTORS),
    Method("textrank-idf", _THESIS, partial(graph.vector_textrank, bags.by_idf), reads=_VECTORS),
    Method("textrank-sif", _THESIS, partial(graph.vector_textrank, bags.sif), reads=_VECTORS),
    Method("lb2010", "Lin and Bilmes 2010", _on_tfidf, _lb2010),
    Method("lb2010-vectors", _THESIS, _on_vectors, _lb2010),
    Method("lb2011", "Lin and Bilmes 2011", _on_tfidf, _lb2011),
    Method("kageback", "Kågebäck et al. 2014", _on_vectors, _lb2011),
    Method("docemb", _KOBAYASHI, _on_vectors, partial(by_gain, objectives.document_cosine)),
    Method("embdist", _KOBAYASHI, _on_vectors, partial(by_gain, objectives.sentence_distance)),
    Method(
        "embdist-word", _KOBAYASHI, graph.centrality_with_words, partial(by_gain, objectives.word_distance), _VECTORS
    ),
    Method("msv", "Yogatama et al. 2015", partial(graph.centrality, representation="bigrams"), by_volume),
    Method("lexrank", _LEXRANK, _lexrank),
    Method("lexrank-discrete", _LEXRANK, partial(_lexrank, threshold=0.1)),
    Method("sumsim", "SALTIER", partial(_lexrank, relevance="sum")),
    Method("mmr", "SALTIER", _lexrank, partial(by_marginal_relevance, lambda_=0.7)),
    Method("max-novelty", "SALTIER", _lexrank, by_marginal_relevance),
    Method("rnn-seq2seq", _THESIS, seq2seq.seq2seq, reads=(*_VECTORS, seq2seq.PART)),
)


def _by_name(methods: Iterable[Method]) -> dict[str, Method]:
    return {method.name: method for method in methods}


METHODS = _by_name(_TABLE)


def find_method(text: str) -> Method:
    """The method for `name` or `name:option=value,...`. Texts that mean the same give the same `Method.name`."""
    name, _, options = text.partition(":")
    method = METHODS.get(name.strip().lower())
    if method is None:
        raise ConfigurationError(f"unknown method {name!r}: choose from {', '.join(METHODS)}")
    changed = parse_options(method.name, options, method.options)
    if not changed:
        return method
    name = f"{method.name}:" + ",".join(f"{option}={value}" for option, value in changed.items())
    return replace(method, name=name, score=_rebound(method.score, changed), select=_rebound(method.select, changed))


def _keywords(function: object) -> dict[str, Value]:
    return function.keywords if isinstance(function, partial) else {}


def _rebound(function: Callable[..., T], options: Mapping[str, Value]) -> Callable[..., T]:
    """The same scorer or selector, with other values for the options that are given."""
    return partial(function, **{key: options.get(key.rstrip("_"), old) for key, old in _keywords(function).items()})

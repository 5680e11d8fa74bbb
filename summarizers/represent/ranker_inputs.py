"""What the default ranker reads: numbers about each sentence, and about each distinct word of an article.

`index_words` does the little that needs Python for each word. `encode` does the rest on a whole batch's arrays.
Serving and training both call them.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, count, repeat
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizers.document import Document
from summarizers.scoring import Floats, Ints

UNKNOWN = 0
"""The vocabulary row of every word that training did not see, and so of all words in other languages."""

WORD_FEATURES = 14
SENTENCE_FEATURES = 22

RUN = 32
"""The RNN reads an article in runs of this many sentences, side by side, so that no batch takes more steps."""

# Words that share their first letters count as kin: a stemmer for any language, at a tenth of the cost.
_stem = itemgetter(slice(5))

_MARKS = ('"“”„«»', "'‘’", ",", ":;", "?!", "()[]")
_UPPER, _DIGIT = len(_MARKS) + 1, len(_MARKS) + 2
_KINDS = np.array([_UPPER * c.isupper() + _DIGIT * c.isdigit() for c in map(chr, range(0x2020))], np.uint8)
for _kind, _marks in enumerate(_MARKS, 1):
    _KINDS[list(map(ord, _marks))] = _kind


class Indexed(NamedTuple):
    """One article in whole numbers. Its distinct words are numbered in the order in which they first appear."""

    tokens: Ints
    """For each word of the text, the number of its distinct word."""
    words: Ints
    """For each distinct word: vocabulary row, letters, number of its first kin, in the title, kin in the title."""
    sentences: Ints
    """For each sentence: words, paragraph, excluded, and how many characters it has of each kind."""


class Inputs(NamedTuple):
    """A batch, flat: the sentences, words and tokens of all articles follow each other."""

    word_rows: Ints
    word_features: Floats
    tokens: Ints
    token_sentences: Ints
    token_starts: Ints
    """Each sentence's first token, and then the number of tokens."""
    first_sentences: Ints
    sentence_features: Floats
    packed_order: Ints
    """The sentences in the order in which an RNN reads them: each run's first, then each one's second."""
    step_sizes: Ints


def index_words(document: Document, vocabulary: Mapping[str, int]) -> Indexed:
    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens = np.fromiter(map(numbers.__getitem__, chain.from_iterable(document.words)), np.int32)
    kin: dict[str, int] = {}
    words = np.zeros((len(numbers), 5), np.int32)
    words[:, 0] = np.fromiter(map(vocabulary.get, numbers, repeat(UNKNOWN)), np.int32, len(numbers))
    words[:, 1] = np.fromiter(map(len, numbers), np.int32, len(numbers))
    words[:, 2] = np.fromiter(map(kin.setdefault, map(_stem, numbers), count()), np.int32, len(numbers))
    if document.title_words:
        words[[numbers[word] for word in document.title_words if word in numbers], 3] = 1
        words[[kin[stem] for stem in map(_stem, document.title_words) if stem in kin], 4] = 1

    texts = [sentence.text for sentence in document.sentences]
    kinds = _KINDS.take(np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32), mode="clip")
    marked = (kinds > 0).nonzero()[0]
    owners = np.cumsum(list(map(len, texts))).searchsorted(marked, "right")
    sentences = np.bincount(owners * (_DIGIT + 3) + kinds[marked] + 2, minlength=len(texts) * (_DIGIT + 3))
    sentences = sentences.reshape(len(texts), -1).astype(np.int32)
    sentences[:, 0] = list(map(len, document.words))
    sentences[:, 1] = [sentence.paragraph for sentence in document.sentences]
    sentences[:, 2] = [sentence.excluded is not None for sentence in document.sentences]
    return Indexed(tokens, words, sentences)


def encode(articles: Sequence[Indexed], rarity: Floats) -> Inputs:
    """`rarity` holds each vocabulary row's inverse document frequency, scaled to end at 1."""
    token_counts, word_counts, sentence_counts = np.array([list(map(len, article)) for article in articles]).T
    tokens, words, sentences = map(np.concatenate, zip(*articles, strict=True))
    tokens = tokens + _starts(word_counts).repeat(token_counts)
    token_sentences = np.arange(len(sentences)).repeat(sentences[:, 0])
    # Words are numbered by first appearance, so a token is a first one where the running maximum rises.
    first_sentences = token_sentences[np.diff(np.maximum.accumulate(tokens), prepend=-1).nonzero()[0]]
    last_sentences = np.zeros(len(words), np.int64)
    np.maximum.at(last_sentences, tokens, token_sentences)

    owners = np.arange(len(articles)).repeat(sentence_counts)
    positions = np.arange(len(sentences)) - _starts(sentence_counts)[owners]
    prose = sentences[:, 2] == 0
    place = _before(prose, owners, positions)
    share = place / np.maximum(1, np.bincount(owners, prose))[owners]
    early = 1 / (1 + place)
    depth = np.log1p(place) / 4
    size = np.log1p(token_counts) / 4 - 1.5

    rows, letters, kin, in_title, kin_in_title = words.T
    kin = kin + _starts(word_counts).repeat(word_counts)
    uses = np.bincount(tokens, minlength=len(words))
    kin_uses = np.bincount(kin, uses, len(words))[kin]
    word_rarity = rarity[rows]
    kin_in_title = kin_in_title[kin]
    word_owners = owners[first_sentences]
    title_size = np.bincount(word_owners, in_title * word_rarity, len(articles))
    has_title = np.bincount(word_owners, kin_in_title, len(articles)) > 0
    word_features = _columns(
        np.log(uses) / 2,
        np.log(kin_uses) / 2,
        uses > 1,
        early[first_sentences],
        depth[first_sentences],
        early[first_sentences[kin]],
        share[last_sentences],
        np.bincount(tokens, early[token_sentences], len(words)) ** 0.5,
        np.minimum(letters, 16) / 8,
        word_rarity,
        size[word_owners],
        in_title,
        kin_in_title,
        has_title[word_owners],
    )

    def total(of_words: NDArray[Any]) -> Floats:
        return np.bincount(token_sentences, of_words[tokens], len(sentences))

    length = np.maximum(1, sentences[:, 0])
    weight = total(word_rarity**2) ** 0.5 + 0.1
    opens = (np.diff(sentences[:, 1], prepend=0) != 0) | (positions == 0)
    quotes = sentences[:, 3]
    sentence_features = _columns(
        ~prose,
        place == 0,
        early,
        depth,
        share,
        np.log1p(_before(sentences[:, 0] * prose, owners, positions)) / 6,
        size[owners],
        np.log(length) / 2 - 1.5,
        opens,
        1 / np.maximum(1, _before(opens & prose, owners, positions) + opens),
        _before(quotes, owners, positions) % 2,
        *np.log1p(sentences[:, 3:]).T / 2,
        total(word_rarity**2 * np.log(kin_uses)) / weight / 4,
        total(word_rarity * in_title / uses**0.25) / (title_size[owners] + 1),
        np.bincount(first_sentences, word_rarity * np.log(uses), len(sentences)) / weight / 2,
    )

    steps = positions % RUN
    runs = np.cumsum(steps == 0) - 1
    longest_first = np.argsort(np.argsort(-np.bincount(runs), kind="stable"))
    packed_order = np.argsort(steps * len(longest_first) + longest_first[runs])
    return Inputs(
        rows.astype(np.int64),
        word_features,
        tokens,
        token_sentences,
        np.append(0, np.cumsum(sentences[:, 0])),
        first_sentences,
        sentence_features,
        packed_order,
        np.bincount(steps),
    )


def _starts(counts: Ints) -> Ints:
    return np.cumsum(counts) - counts


def _before(values: NDArray[Any], owners: Ints, positions: Ints) -> Ints:
    """For each sentence, the sum of `values` over the earlier sentences of its article."""
    running = _starts(values)
    return running - running[np.arange(len(owners)) - positions]


def _columns(*columns: NDArray[Any]) -> Floats:
    return np.array(columns, np.float32).T

"""Graded articles as the arrays that the judge learns from."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from summarizers.captions.flaws import FlawFinder
from summarizers.captions.judge.clues import find_clues, find_keys
from summarizers.captions.judge.features import Features, find_features
from summarizers.captions.judge.opening import RAREST, RARITY_BITS, Openings, Rarities, rarity_slots
from summarizers.captions.judge.phrases import NO_PHRASE, PHRASE_BITS, find_phrases
from summarizers.captions.judge.tokens import tokenize
from summarizers.scoring import Floats, Ints
from summarizers.training.judge.excerpts import Prepared

NO_GRADE = -1
FEWEST_ARTICLES = 50
"""A language counts as seen once it has this many graded articles."""

_RARE_ONE_IN = 150
_BATCH = 256


class ExcerptArrays(NamedTuple):
    # For each excerpt.
    counts: Ints
    """Of its sentences."""
    kinds: Ints

    # For each sentence.
    features: Features
    phrases: csr_array
    """How often each sentence has the phrase of each slot."""
    flaws: Ints
    grades: Ints
    importance: Floats
    token_counts: Ints

    # For each token.
    keys: Ints
    clues: dict[str, Floats]


def importance_at(places: Ints) -> Floats:
    """Early sentences are picked most often, so it matters most to get those right."""
    return 1 + 2 / (1 + places)


def count_rarities(prepared: Sequence[Prepared], earlier: Rarities | None) -> Rarities:
    """A word's rarity follows from the share of its language's articles that have it. Earlier figures stay."""
    languages = list(earlier.languages) if earlier else []
    table = earlier.table.copy() if earlier else np.full(2**RARITY_BITS, RAREST, np.uint8)
    for language, articles in sorted(Counter(one.document.language for one in prepared).items()):
        if articles < FEWEST_ARTICLES or language in languages:
            continue
        having = np.zeros(len(table))
        for document in (one.document for one in prepared if one.document.language == language):
            tokens = tokenize([" ".join(document.sentences[index].text for index in document.candidates)])
            having[rarity_slots(tokens.word[tokens.is_word], [language], tokens.is_word.sum(keepdims=True))] += 1
        rarity = np.log((articles + 1) / (having + 1)) / np.log(min(_RARE_ONE_IN, articles / 3))
        table = np.minimum(table, np.rint(rarity.clip(0, 1) * RAREST).astype(np.uint8))
        languages.append(language)
    return Rarities(languages, table)


def make_examples(prepared: Sequence[Prepared], rarities: Rarities) -> ExcerptArrays:
    remaining, batches = iter(prepared), []
    while batch := list(islice(remaining, _BATCH)):
        batches.append(_examples(batch, rarities))
    return joined(batches)


def joined(batches: Sequence[ExcerptArrays]) -> ExcerptArrays:
    return ExcerptArrays(
        counts=np.concatenate([batch.counts for batch in batches]),
        kinds=np.concatenate([batch.kinds for batch in batches]),
        features={name: np.concatenate([batch.features[name] for batch in batches]) for name in batches[0].features},
        phrases=vstack([batch.phrases for batch in batches], format="csr"),
        flaws=np.concatenate([batch.flaws for batch in batches]),
        grades=np.concatenate([batch.grades for batch in batches]),
        importance=np.concatenate([batch.importance for batch in batches]),
        token_counts=np.concatenate([batch.token_counts for batch in batches]),
        keys=np.hstack([batch.keys for batch in batches]),
        clues={name: np.concatenate([batch.clues[name] for batch in batches]) for name in batches[0].clues},
    )


def _examples(batch: Sequence[Prepared], rarities: Rarities) -> ExcerptArrays:
    excerpts = [one.excerpt for one in batch]
    openings = Openings(excerpts, rarities)
    phrases = find_phrases(openings)
    slots = np.concatenate([*phrases.of_tokens, *phrases.of_sentences])
    sentences = np.arange(len(openings.sentences))
    owners = np.concatenate(
        [*(openings.sentence for _ in phrases.of_tokens), *(sentences for _ in phrases.of_sentences)]
    )
    is_phrase = slots != NO_PHRASE
    cells = (owners[is_phrase].astype(np.int32), slots[is_phrase].astype(np.int32))
    matrix = csr_array((np.ones(is_phrase.sum(), np.float32), cells), shape=(len(sentences), 2**PHRASE_BITS))
    known = np.array([NO_GRADE if grade is None else grade for one in batch for grade in one.grades()])
    finders = [FlawFinder(excerpt.document) for excerpt in excerpts]
    flaws = [finder.flaw(i, i) for finder, excerpt in zip(finders, excerpts, strict=True) for i in excerpt.indices]
    return ExcerptArrays(
        counts=openings.sentence_counts,
        kinds=np.array([one.kind for one in batch]),
        features=find_features(openings),
        phrases=matrix,
        flaws=np.array(flaws),
        grades=known,
        importance=importance_at(openings.sentence_places),
        token_counts=openings.tokens.counts,
        keys=find_keys(openings),
        clues={name: clue.astype(np.float16) for name, clue in find_clues(openings).items()},
    )

"""The openings of a batch of articles, with what is known about each token in them."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizers import ragged
from summarizers.captions.judge.tokens import Hashes, Tokens, combined, slots, tokenize
from summarizers.document import Document, Sentence
from summarizers.scoring import Bools, Floats, Ints, Numbers

SENTENCES_READ = 12
"""The judge reads this many of the sentences that may be picked."""
RARITY_BITS = 19
RAREST = 255
FUNCTION_WORD_RARITY = 0.3
"""Words such as "the" and "of" are below this."""
_LONGEST_SENTENCE = 700
_HEADLINE_ENDING = 5
_YEAR_DIGITS = 4


class Excerpt(NamedTuple):
    """The sentences of one article that the judge reads, in the article's order."""

    document: Document
    indices: Sequence[int]

    @classmethod
    def opening_of(cls, document: Document) -> "Excerpt":
        return cls(document, document.candidates[:SENTENCES_READ])

    @property
    def sentences(self) -> list[Sentence]:
        return [self.document.sentences[index] for index in self.indices]


class Rarities(NamedTuple):
    """How rare each word is in the languages that the judge was trained on."""

    languages: Sequence[str]
    table: Ints
    """By a word's slot: 0 for a word that every article has, up to `RAREST`."""

    def of(self, tokens: Tokens, languages: Sequence[str], counts: Ints) -> Floats:
        """From 0 to 1. The first `counts[0]` tokens are in the first language, and so on.

        In a language that the judge has not seen, a longer word is taken to be a rarer one.
        """
        is_known = np.array([language in self.languages for language in languages]).repeat(counts)
        stored = self.table[rarity_slots(tokens.word, languages, counts)] / RAREST
        rarity: Floats = np.where(is_known, stored, ((tokens.letters - 2) / 6).clip(0, 1)) * tokens.is_word
        return rarity


def rarity_slots(words: Hashes, languages: Sequence[str], counts: Ints) -> Ints:
    salts = np.array([zlib.crc32(language.encode()) for language in languages], np.uint64)
    return slots(combined(words, salts.repeat(counts)), RARITY_BITS)


class Openings:
    """The arrays have an entry for each token unless their name says otherwise. Words are compared by their stems."""

    def __init__(self, excerpts: Sequence[Excerpt], rarities: Rarities) -> None:
        self.excerpts = excerpts
        self.sentences = [sentence for excerpt in excerpts for sentence in excerpt.sentences]
        self.tokens = tokenize([sentence.with_stop[:_LONGEST_SENTENCE] for sentence in self.sentences])
        languages = [excerpt.document.language for excerpt in excerpts]

        self.sentence_counts = np.array([len(excerpt.indices) for excerpt in excerpts])
        self.sentence_articles = ragged.owners(self.sentence_counts)
        self.sentence_places = ragged.positions(self.sentence_counts)
        self.sentence_knows_language = np.isin(languages, rarities.languages)[self.sentence_articles]
        self.sentence_starts = ragged.starts(self.tokens.counts)

        self.sentence = ragged.owners(self.tokens.counts)
        self.article = self.sentence_articles[self.sentence]
        self.place = ragged.positions(self.tokens.counts)
        """Within its sentence."""
        self.knows_language: Bools = self.sentence_knows_language[self.sentence]
        self.words = np.where(
            self.tokens.is_number, np.uint64(2) + (self.tokens.letters == _YEAR_DIGITS), self.tokens.word
        )
        """All numbers are alike, except that four digits are usually a year."""
        self.rarity = rarities.of(self.tokens, languages, np.bincount(self.article))

        stems = combined(self.tokens.stem, self.article.view(np.uint64))
        self._note_repeats(stems)
        self._note_headlines(stems, rarities, languages)
        self._note_capitals()

    def total(self, of_tokens: Numbers) -> Floats:
        """The sum for each sentence."""
        return np.add.reduceat(of_tokens, self.sentence_starts, dtype=np.float64)

    def _note_repeats(self, stems: Hashes) -> None:
        order = stems.argsort(kind="stable")
        is_first = np.append(True, stems[order][1:] != stems[order][:-1])
        group = np.empty_like(order)
        group[order] = is_first.cumsum() - 1
        last_sentence = np.empty_like(order)
        last_sentence[order] = np.where(is_first, -2, ragged.previous(self.sentence[order]))

        self.first_use: Ints = order[is_first][group]
        """The token at which the article first has this word."""
        self.is_counted: Bools = last_sentence != self.sentence
        """False where a sentence has a word for the second time."""
        self.is_seen: Bools = self.sentence[self.first_use] < self.sentence
        """Whether an earlier sentence has it."""
        self.is_in_sentence_before: Bools = last_sentence == self.sentence - 1
        self.sentences_with_it: Numbers = np.bincount(group, self.is_counted)[group]

    def _note_capitals(self) -> None:
        tokens, is_first = self.tokens, self.place == 0
        # The first word of a sentence has a capital anyway, so it has to be rare to count as a name.
        self.is_name: Bools = tokens.has_capital & (self.rarity > np.where(is_first, 0.8, 0.4))
        self.goes_on_as_name: Bools = self.is_name & ragged.previous(self.is_name) & ~is_first
        self.is_in_longer_name: Bools = self.goes_on_as_name | ragged.following(self.goes_on_as_name)
        # Two signs that a heading or a byline has run into the sentence: "Ann LeeThe ferry", and "New ferry The ferry".
        self.is_glued: Bools = (
            tokens.has_seam & (self.rarity == 1) & (self.sentences_with_it == 1) & ~self.is_in_headline
        )
        self.opens_midway: Bools = tokens.has_capital & (self.rarity < FUNCTION_WORD_RARITY) & ~is_first

    def _note_headlines(self, stems: Hashes, rarities: Rarities, languages: Sequence[str]) -> None:
        headlines = tokenize([" ".join(excerpt.document.title_words) for excerpt in self.excerpts])
        articles = ragged.owners(headlines.counts)
        headline_stems = combined(headlines.stem, articles.view(np.uint64))
        headline_rarity = rarities.of(headlines, languages, headlines.counts)
        headline_token, self.is_in_headline = _found(stems, headline_stems)

        endings = combined(self.tokens.ending, self.article.view(np.uint64))
        self.ends_as_in_headline: Bools = (
            _found(endings, combined(headlines.ending, articles.view(np.uint64)))[1]
            & (self.tokens.letters >= _HEADLINE_ENDING)
            & ~self.is_in_headline
        )
        self.place_in_headline: Floats = np.append(ragged.positions(headlines.counts) / headlines.counts[articles], 0)[
            headline_token
        ]
        """From 0 for the headline's first word towards 1."""
        self.goes_on_as_headline: Bools = self.is_in_headline & (headline_token == ragged.previous(headline_token) + 1)
        self.goes_on_as_headline &= ragged.previous(self.is_in_headline) & (self.place > 0)
        self.headline_words_by_article = headlines.counts
        self.headline_weight_by_article: Numbers = np.bincount(articles, headline_rarity, len(self.excerpts))


def _found(wanted: Hashes, among: Hashes) -> tuple[Ints, Bools]:
    """Where each wanted hash first stands among the others, and whether it is there at all."""
    order = np.append(among.argsort(kind="stable"), len(among))
    places = order[among[order[:-1]].searchsorted(wanted)]
    return places, (places < len(among)) & (np.append(among, np.uint64(0))[places] == wanted)

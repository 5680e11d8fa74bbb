"""What the network for shortenings learns from: plain sentences first, and then graded shortenings."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from summarizers.captions.passages import spans_of
from summarizers.captions.shortening.clues import Clues, TokenClues
from summarizers.captions.shortening.network import look_up, number_clues
from summarizers.captions.shortening.sentence import Gap, Shortening, SplitSentence
from summarizers.captions.shortening.ways import LONGEST_SENTENCE
from summarizers.document import Document
from summarizers.inputs.grades import Grade, GradedShortening
from summarizers.training.examples import Example
from summarizers.training.job import track
from summarizers.training.judge.examples import Prepared
from summarizers.training.judge.regression import answers
from summarizers.training.judge.shortening_network import WORD_KINDS

_SENTENCES_OF_AN_ARTICLE = 16
_FEWEST_USES = 12


class Vocabulary:
    """The clues that are common in these documents, after those of an earlier network."""

    def __init__(self, documents: Sequence[Document], earlier: Sequence[str] = ("",)) -> None:
        rows: defaultdict[str, Counter[TokenClues]] = defaultdict(Counter)
        for document in track(documents, "Counting words"):
            for sentence in _sentences(document):
                rows[document.language].update(sentence)
        uses: Counter[str] = Counter()
        for row, count in (item for counts in rows.values() for item in counts.items()):
            uses.update(dict.fromkeys(row, count))
        self.names = [*earlier, *sorted({clue for clue, count in uses.items() if count >= _FEWEST_USES} - {*earlier})]
        self.numbers = number_clues(self.names)
        self.languages = sorted(rows)
        self.kinds = {language: _number_kinds(counts) for language, counts in rows.items()}
        """By language, the number of the kind of word that a token with these clues is."""


def _number_kinds(rows: Counter[TokenClues]) -> dict[TokenClues, int]:
    """The commonest words are each a kind. Other words are told apart by their shape and their last two letters."""
    words: Counter[str] = Counter()
    for row, count in rows.items():
        words[row.word] += count
    common = {word for word, _ in words.most_common(WORD_KINDS // 2)}

    def kind_of(row: TokenClues) -> str:
        if row.word in common and row.word:
            return row.word
        return row.shape + row.ending[-2:] * (row.shape == "long")

    kinds: Counter[str] = Counter()
    for row, count in rows.items():
        kinds[kind_of(row)] += count
    numbers = {kind: number for number, (kind, _) in enumerate(kinds.most_common(WORD_KINDS - 1), 1)}
    return {row: numbers.get(kind_of(row), 0) for row in rows}


def _sentences(document: Document) -> Iterator[list[TokenClues]]:
    for index in document.candidates[:_SENTENCES_OF_AN_ARTICLE]:
        if len(text := document.sentences[index].text) <= LONGEST_SENTENCE:
            yield Clues(SplitSentence(text, document.rules), document).of_rows()


def plain_examples(documents: Sequence[Document], vocabulary: Vocabulary) -> Iterator[Example]:
    for document in track(documents, "Reading sentences"):
        kinds = vocabulary.kinds.get(document.language, {})
        for rows in _sentences(document):
            yield {
                "clues": look_up(rows, vocabulary.numbers).astype(np.int32),
                "kinds": np.array([kinds[row] for row in rows], np.int16),
                "language": np.array(vocabulary.languages.index(document.language)),
            }


def graded_examples(one: Prepared, vocabulary: Vocabulary) -> Iterator[Example]:
    """One for each sentence. A shortening of text that is no longer read as one sentence is passed over."""
    document = one.document
    starts = [document.passage(index).spans[0].start for index in document.candidates]
    by_sentence = defaultdict(list)
    for graded in one.graded.shortened:
        by_sentence[document.candidates[max(0, bisect_right(starts, graded.spans[0][0]) - 1)]].append(graded)
    for index, shortenings in by_sentence.items():
        sentence = SplitSentence(document.sentences[index].text, document.rules)
        grades = {_gaps(graded, sentence, document, index): Grade[graded.grade.upper()] for graded in shortenings}
        grades.pop((), None)
        if grades:
            clues = Clues(sentence, document)
            yield clues.of_ways(list(grades))._asdict() | {
                "clues": look_up(clues.of_rows(), vocabulary.numbers),
                "answers": answers(np.array(list(grades.values()))),
            }


def _gaps(graded: GradedShortening, sentence: SplitSentence, document: Document, index: int) -> Shortening:
    in_body = [spans_of(document, index, [stretch]) for stretch in zip(sentence.starts, sentence.ends, strict=True)]
    is_kept = [any(start <= spans[0].start < end for start, end in graded.spans) for spans in in_body]
    if not any(is_kept) or graded.spans[-1][1] > document.passage(index).spans[-1].end:
        return ()
    gaps = []
    for is_shown, run in groupby(range(len(sentence)), is_kept.__getitem__):
        start, *rest = run
        if not is_shown:
            has_ellipsis = start > 0 and in_body[start - 1][-1].end == graded.ellipsis_at
            gaps.append(Gap(start, start + 1 + len(rest), has_ellipsis))
    return tuple(gaps)

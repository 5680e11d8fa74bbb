"""Picks an article's captions: the main one, those of named lengths, and alternatives."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import islice, product, starmap
from typing import NamedTuple

from summarizers.captions.candidates import UNHARMED, Candidate, Candidates, Fallback
from summarizers.captions.careful.judge import Opinion
from summarizers.captions.doubts import has_warning
from summarizers.captions.echoes import only_echoes_headline
from summarizers.captions.flaws import Flaw
from summarizers.captions.judge.judge import Chances, Judge, Verdict
from summarizers.captions.judge.opening import SENTENCES_READ, Excerpt
from summarizers.captions.lengthening import LONGEST_SHORT_SLOT, completed, with_follow_ups
from summarizers.captions.passages import spans_of, spans_of_sentences
from summarizers.document import Document, Passage
from summarizers.options import Options
from summarizers.text.claims import awaits_its_source, is_called_false
from summarizers.text.words import repeats

CONFIDENCE_DECIMALS = 3
_WEIGHT_OF_A_CUT = 0.4
"""A lower weight scores better where a caption gets its whole sentence's grade, but prints more broken captions."""
_TRUST_AFTER_A_WARNING = 0.8
_LONGEST_BRIEF = 3
_WORTH_OF_A_DETAIL = 0.5
_WORTH_OF_AN_ECHO = 0.5
_WORTH_WITHOUT_A_SUBJECT = 0.5
_LEFT_TO_THE_JUDGE = Flaw.LINKED | Flaw.PRESUMES | Flaw.WEAK | Flaw.NEEDS_CONTEXT
_MOST_TRIED = 60
"""Of a long article in which nothing can be printed, this many sentences are tried."""
_MOST_SHORTENED = 8


class Captions(NamedTuple):
    """`named` and `alternatives` are None unless the options ask for them."""

    main: Passage
    named: dict[str, Passage] | None
    alternatives: tuple[Passage, ...] | None


class Picker:
    """Picks for one document, which has a sentence that may be picked.

    `verdicts` are the quick judge's for its opening, and `careful` is the other's opinion, if it was asked. With
    `own_order`, a method's sentences from best to worst, the method picks and the judges only give the confidence.
    """

    def __init__(
        self,
        document: Document,
        judge: Judge,
        verdicts: Sequence[Verdict],
        own_order: Sequence[int] | None,
        careful: Opinion | None = None,
    ) -> None:
        self._document, self._judge, self._own_order, self._careful = document, judge, own_order, careful
        self._opening = document.candidates[:SENTENCES_READ]
        self._verdicts = dict(zip(self._opening, careful.on_sentences(verdicts) if careful else verdicts, strict=True))
        self._hopes = {index: one.expected_grade * self._worth(index) for index, one in self._verdicts.items()}
        self._candidates = Candidates(document, judge, careful)

    def captions(self, options: Options) -> Captions:
        ranking = self._ranking(options.caption_chars)
        best = self._completed(next(ranking), options.caption_chars)
        others = islice(self._alternatives_to(best, ranking), options.alternatives)
        named = {name: self._passage(self._for_slot(length), options) for name, length in options.captions.items()}
        alternatives = tuple(self._passage(candidate, options) for candidate in others)
        return Captions(self._passage(best, options), named or None, alternatives if options.alternatives else None)

    def _ranking(self, max_chars: int) -> Iterator[Candidate]:
        """The best first. Only as many candidates are made as the caller reads."""
        if self._own_order is None:
            candidates, tolerated = self._by_the_judge(max_chars), _LEFT_TO_THE_JUDGE
        else:
            candidates, tolerated = self._in_order(self._own_order, max_chars), Flaw.NONE
        passed_over = []
        for candidate in islice(candidates, _MOST_TRIED):
            if candidate.fallback is Fallback.NONE and candidate.flaw in tolerated:
                yield candidate
            else:
                passed_over.append(candidate)
        yield from sorted(passed_over, key=lambda candidate: (candidate.fallback, candidate.flaw & ~tolerated))

    def _by_the_judge(self, max_chars: int) -> Iterator[Candidate]:
        """The opening's sentences by their expected grade, and then the later ones in order.

        A flaw or a shortening only ever lowers that grade. So once a candidate is better than every remaining sentence
        is as it stands, those need no look.
        """
        hopes = self._hopes
        made: list[tuple[float, int, Candidate]] = []
        for index in sorted(hopes, key=hopes.__getitem__, reverse=True):
            while made and -made[0][0] >= hopes[index]:
                yield heapq.heappop(made)[-1]
            candidate = self._candidates.make(index, max_chars)
            heapq.heappush(made, (-self._value(candidate), index, candidate))
        yield from (candidate for *_, candidate in sorted(made))
        yield from self._in_order(self._document.candidates[SENTENCES_READ:], max_chars)

    def _in_order(self, order: Sequence[int], max_chars: int) -> Iterator[Candidate]:
        """Shortening takes time, so past the first few sentences only those that fit are tried."""
        for place, index in enumerate(order):
            if place < _MOST_SHORTENED or len(self._document.sentences[index].text) <= max_chars:
                yield self._candidates.make(index, max_chars)

    def _value(self, candidate: Candidate) -> float:
        """The right sentence, cut, serves a reader better than a minor one that fits. So a cut counts only in part."""
        share_left = candidate.shortening.value / UNHARMED.value
        grade = self._chances(candidate).value * self._worth(candidate.first)
        if only_echoes_headline(candidate.text(self._document), self._document):
            grade *= _WORTH_OF_AN_ECHO
        if self._names_nobody(candidate):
            grade *= _WORTH_WITHOUT_A_SUBJECT
        return round(grade * math.pow(share_left, _WEIGHT_OF_A_CUT), 9)

    def _names_nobody(self, candidate: Candidate) -> bool:
        """A later sentence that opens on "He" can hold all the news, which the judge may prefer to a thin lead."""
        leans = candidate.first != self._opening[0] and Flaw.NEEDS_CONTEXT in candidate.flaw
        return leans and self._document.words[candidate.first][0] in self._document.rules.pronouns

    def _worth(self, index: int) -> float:
        """A news brief opens on its news. Without a headline, the judge can mistake a later detail for that."""
        is_bare_brief = len(self._document.candidates) <= _LONGEST_BRIEF and not self._document.title_words
        return _WORTH_OF_A_DETAIL if is_bare_brief and index != self._opening[0] else 1.0

    def _alternatives_to(self, best: Candidate, ranking: Iterator[Candidate]) -> Iterator[Candidate]:
        """Those that break no hard rule and say something else."""
        shown = self._words_by_sentence(best)
        for candidate in ranking:
            own = self._words_by_sentence(candidate)
            if candidate.fallback is Fallback.NONE and not any(starmap(repeats, product(own, shown))):
                shown += own
                yield candidate

    def _words_by_sentence(self, candidate: Candidate) -> list[set[str]]:
        return list(map(set, self._document.words[candidate.first : candidate.last + 1]))

    def _completed(self, best: Candidate, max_chars: int) -> Candidate:
        """A method that picks for itself keeps its one sentence."""
        if self._own_order is not None:
            return best
        return completed(best, self._chances(best), self._document, self._candidates.flaws, max_chars)

    def _for_slot(self, max_chars: int) -> Candidate:
        best = self._completed(next(self._ranking(max_chars)), max_chars)
        if max_chars <= LONGEST_SHORT_SLOT:
            return best
        return with_follow_ups(best, self._chances(best), self._document, self._candidates.flaws, max_chars)

    def _chances(self, candidate: Candidate) -> Chances:
        """Of its first sentence. One that stands past the opening is judged as if it were the opening's last."""
        index = candidate.first
        if index not in self._verdicts:
            [verdicts] = self._judge.verdicts([Excerpt(self._document, [*self._opening[:-1], index])])
            self._verdicts[index] = verdicts[-1]
        return self._judge.of_sentence(self._verdicts[index], candidate.flaw)

    def _passage(self, candidate: Candidate, options: Options) -> Passage:
        document = self._document
        quick_share = 1 - self._careful.share_in(candidate.first) if self._careful else 1
        chances = self._chances(candidate)
        confidence = self._judge.confidence(chances, candidate.shortening, document.language, quick_share)
        confidence *= candidate.follow_ups_pass
        is_mere_claim = awaits_its_source(document, candidate.last) or is_called_false(document, candidate.last)
        is_in_doubt = is_mere_claim or has_warning(document, candidate.first)
        confidence = round(confidence * _TRUST_AFTER_A_WARNING if is_in_doubt else confidence, CONFIDENCE_DECIMALS)
        whole = range(candidate.first + bool(candidate.shortened), candidate.last + 1)
        spans = spans_of(document, candidate.first, candidate.shortened.stretches) if candidate.shortened else ()
        return Passage(
            text=candidate.text(document),
            spans=spans + spans_of_sentences(document, whole),
            confidence=confidence,
            review=confidence < options.review_below,
            flags=(*candidate.flags, "caption_in_doubt") if is_in_doubt else candidate.flags,
            field=document.field_of(candidate.first),
        )

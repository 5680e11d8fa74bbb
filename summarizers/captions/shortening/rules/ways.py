"""Lists the ways to make a sentence fit."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import combinations, islice, pairwise

from summarizers.captions.shortening.meaning import keeps_meaning
from summarizers.captions.shortening.rules.endings import Ending, find_endings, may_end_before
from summarizers.captions.shortening.rules.parts import optional_details, optional_parts
from summarizers.captions.shortening.rules.sources import closing_source
from summarizers.captions.shortening.seams import joins_two_marks
from summarizers.captions.shortening.sentence import Gap, Shortening, SplitSentence
from summarizers.captions.shortening.tree import Tree

_MOST_PARTS_FOUND, _MOST_PARTS, _MOST_PARTS_AT_ONCE = 24, 6, 3
_LAST_CUTS_TRIED = 12
_ENDINGS_OF_A_KIND, _ENDINGS_AFTER_PARTS = 4, 2
_OWN_END: Ending = ()


class WayFinder:
    """Finds the ways of one sentence. Each keeps the meaning. What it finds out serves every length."""

    def __init__(self, sentence: SplitSentence, tree: Tree) -> None:
        self._sentence, self._tree = sentence, tree
        self._is_safe = cache(partial(_is_safe, sentence, tree))
        self.always = (Gap(0, sentence.first),) if sentence.first else ()
        """What goes at any length."""
        source = closing_source(sentence, tree)
        self.parts = list(filter(self._is_safe, optional_parts(sentence, tree, source)[:_MOST_PARTS_FOUND]))
        self._kinds_of_endings = [
            [(ending, sum(map(sentence.saved_by, ending))) for ending in kind]
            for kind in find_endings(sentence, tree, source)
        ]

    @cached_property
    def details(self) -> list[Gap]:
        """Further parts, whose loss does more harm."""
        found = optional_details(self._sentence, self._tree)[:_MOST_PARTS_FOUND]
        return [detail for detail in found if detail not in self.parts and self._is_safe(detail)]

    def ways(self, max_chars: int, parts: Sequence[Gap]) -> list[Shortening]:
        """Each fits. There may be none. `parts` are the parts and details that may be used, the best first."""
        sentence, ways = self._sentence, []
        for chosen in _choices(self._within_reach(parts, max_chars)):
            gaps = joined((*self.always, *chosen))
            excess = len(sentence.text) - sum(map(sentence.saved_by, gaps)) - max_chars
            smallest = min(map(sentence.saved_by, chosen), default=len(sentence.text))
            kinds = self._kinds_of_endings if excess > 0 else [[(_OWN_END, 0)]]
            for endings in kinds:
                # A part goes only where the rest would not fit with it.
                fitting = (ending for ending, saved in endings if excess <= saved < excess + smallest)
                usable = (
                    ending for ending in fitting if _are_apart(ending, chosen) and all(map(self._is_safe, ending))
                )
                most = _ENDINGS_AFTER_PARTS if chosen else _ENDINGS_OF_A_KIND
                ways += [tuple(sorted(gaps + ending)) for ending in islice(usable, most)]
        return [way for way in dict.fromkeys(ways) if way]

    def _within_reach(self, parts: Sequence[Gap], max_chars: int) -> list[Gap]:
        """The best few. Those that a caption can get to come first. A later one helps only in a closing source."""
        sentence = self._sentence

        def is_out_of_reach(part: Gap) -> bool:
            earlier = sorted(sentence.saved_by(other) for other in parts if other.end < part.start)
            return sentence.starts[part.start] - sum(earlier[-2:]) > max_chars

        return sorted(sorted(parts, key=is_out_of_reach)[:_MOST_PARTS])


def last_resort(sentence: SplitSentence, tree: Tree, max_chars: int) -> Shortening | None:
    """Any cut that keeps the meaning, or else the first words alone, which claim nothing: "The mayor…".

    None if not even one word fits.
    """
    size, stop_words = len(sentence), sentence.language.stop_words
    first_noun = next((token for token, word in enumerate(sentence.words) if word not in stop_words), size)
    cuts = [Gap(end, size, ellipsis=True) for end in range(1, size) if sentence.ends[end - 1] < max_chars]
    harmless = [cut for cut in cuts if cut.start <= first_noun + 1]
    harmless += [cut for cut in cuts[-_LAST_CUTS_TRIED:] if keeps_meaning(sentence, tree, cut)]
    outside_quotations = [cut for cut in harmless if cut.start not in sentence.enclosed] or harmless
    tidy = [cut for cut in outside_quotations if may_end_before(sentence, cut.start)] or outside_quotations
    return (tidy[-1],) if tidy else None


def joined(gaps: Sequence[Gap]) -> Shortening:
    """With those that touch made one."""
    result: list[Gap] = []
    for gap in gaps:
        if result and result[-1].end == gap.start:
            result[-1] = Gap(result[-1].start, gap.end)
        else:
            result.append(gap)
    return tuple(result)


def _is_safe(sentence: SplitSentence, tree: Tree, gap: Gap) -> bool:
    return keeps_meaning(sentence, tree, gap) and not joins_two_marks(sentence, gap)


def _choices(parts: Sequence[Gap]) -> Iterator[tuple[Gap, ...]]:
    """Every set of a few parts that do not overlap."""
    for count in range(_MOST_PARTS_AT_ONCE + 1):
        for chosen in combinations(parts, count):
            if all(one.end <= other.start for one, other in pairwise(chosen)):
                yield chosen


def _are_apart(ending: Ending, parts: Sequence[Gap]) -> bool:
    return all(part.end < gap.start or gap.end < part.start for part in parts for gap in ending)

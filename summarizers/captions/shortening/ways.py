"""Lists the ways to make a sentence fit."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations, islice, pairwise

from summarizers.captions.shortening.endings import Ending, find_endings, may_end_before
from summarizers.captions.shortening.meaning import keeps_meaning
from summarizers.captions.shortening.parts import connective, optional_parts
from summarizers.captions.shortening.sentence import MARKS, Gap, Shortening, SplitSentence

LONGEST_SENTENCE = 700
_MOST_PARTS = 4
_LAST_CUTS_TRIED = 12
_ENDINGS_OF_A_KIND = 4


def ways_to_shorten(sentence: SplitSentence, max_chars: int) -> list[Shortening]:
    """Each fits and keeps the meaning. There may be none."""
    if len(sentence.text) > LONGEST_SENTENCE:
        return []
    is_safe = cache(partial(keeps_meaning, sentence))
    always = tuple(filter(None, [connective(sentence)]))
    first = always[0].end if always else 0
    parts = list(filter(is_safe, optional_parts(sentence, first)))
    reach = max_chars + sum(_length(sentence, part) for part in (*always, *parts))
    kinds = find_endings(sentence, first, reach)

    own_end: list[Ending] = [()]

    ways = []
    for chosen in _choices([part for part in parts if sentence.starts[part.start] < reach]):
        for endings in (own_end, *kinds):
            fitting = _fitting(sentence, (*always, *chosen), endings, max_chars, is_safe)
            found = list(islice(fitting, _ENDINGS_OF_A_KIND))
            ways += [gaps for gaps, room in found if all(_length(sentence, part) > room for part in chosen)]
            if found and endings is own_end:
                break  # Leaving off these parts is enough, so the sentence keeps its end.
    return list(dict.fromkeys(ways))


def last_resort(sentence: SplitSentence, max_chars: int) -> Shortening | None:
    """Any cut that keeps the meaning, or else the first words alone, which claim nothing: "The mayor…".

    None if not even one word fits.
    """
    size, stop_words = len(sentence), sentence.language.stop_words
    first_noun = next((token for token, word in enumerate(sentence.words) if word not in stop_words), size)
    cuts = [Gap(end, size, ellipsis=True) for end in range(1, size) if sentence.ends[end - 1] < max_chars]
    harmless = [cut for cut in cuts if cut.start <= first_noun + 1]
    harmless += [cut for cut in cuts[-_LAST_CUTS_TRIED:] if keeps_meaning(sentence, cut)]
    outside_quotations = [cut for cut in harmless if cut.start not in sentence.enclosed] or harmless
    tidy = [cut for cut in outside_quotations if may_end_before(sentence, cut.start)] or outside_quotations
    return (tidy[-1],) if tidy else None


def _choices(parts: Sequence[Gap]) -> Iterator[tuple[Gap, ...]]:
    """Every set of the first few parts that do not overlap."""
    early = sorted(parts)[:_MOST_PARTS]
    for count in range(len(early) + 1):
        for chosen in combinations(early, count):
            if all(one.end <= other.start for one, other in pairwise(chosen)):
                yield chosen


def _fitting(
    sentence: SplitSentence,
    parts: Sequence[Gap],
    endings: Sequence[Ending],
    max_chars: int,
    is_safe: Callable[[Gap], bool],
) -> Iterator[tuple[Shortening, int]]:
    """The parts with each safe ending that then fits, and the characters to spare."""
    after_parts = len(sentence.text) - sum(_length(sentence, part) for part in parts)
    for ending in endings:
        if ending and parts and ending[0].start <= parts[-1].end:
            continue
        # Adding up is much cheaper than writing the text out, and is off by a mark or two at most.
        if after_parts - sum(_length(sentence, gap) for gap in ending) > max_chars + 2:
            continue
        if not all(map(is_safe, ending)):
            continue
        gaps = _joined((*parts, *ending))
        room_left = max_chars - len(sentence.wording(gaps).text)
        if room_left >= 0 and not any(_joins_two_marks(sentence, gap) for gap in gaps):
            yield gaps, room_left


def _joins_two_marks(sentence: SplitSentence, gap: Gap) -> bool:
    sides = [sentence.tokens[token] for token in (gap.start - 1, gap.end) if 0 <= token < len(sentence)]
    return all(side in MARKS - {"(", ")"} for side in sides)


def _length(sentence: SplitSentence, gap: Gap) -> int:
    """The characters that a gap saves."""
    return sentence.ends[gap.end - 1] - (sentence.ends[gap.start - 1] if gap.start else -1)


def _joined(gaps: Sequence[Gap]) -> Shortening:
    """Without empty gaps, and with those that touch made one."""
    joined: list[Gap] = []
    for gap in gaps:
        if joined and joined[-1].end == gap.start:
            joined[-1] = Gap(joined[-1].start, gap.end, joined[-1].ellipsis or gap.ellipsis)
        elif gap.start < gap.end:
            joined.append(gap)
    return tuple(joined)

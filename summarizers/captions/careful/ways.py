"""The ways to shorten a sentence, as places among an encoder's tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizers.captions.shortening.sentence import Shortening, SplitSentence
from summarizers.scoring import Ints


class Ways(NamedTuple):
    """Each array has a row for each gap. The gaps of a way follow each other."""

    gaps: Ints
    """The first token that is lost, and the one after the last."""
    sentences: Ints
    """The same for the gap's sentence."""
    kinds: Ints
    """Whether the gap has an ellipsis, opens the sentence, and closes it."""
    opens_way: Ints


def is_read_whole(sentence: SplitSentence, ends: Ints) -> bool:
    """`ends` are the window's for the tokens of this sentence."""
    return bool(ends.max() >= sentence.ends[-1])


def find_ways(sentence: SplitSentence, shortenings: Sequence[Shortening], ends: Ints, first_token: int) -> Ways:
    """Each shortening has a gap. The sentence's tokens start at `first_token`, and `ends` are the window's for them."""
    boundaries = first_token + ends[:-1].searchsorted([*sentence.starts, sentence.ends[-1]], "right")
    gaps = [gap for shortening in shortenings for gap in shortening]
    return Ways(
        gaps=boundaries[np.array([(gap.start, gap.end) for gap in gaps])],
        sentences=np.tile([first_token, first_token + len(ends)], (len(gaps), 1)),
        kinds=np.array([(gap.ellipsis, gap.start == 0, gap.end == len(sentence)) for gap in gaps], np.int64),
        opens_way=np.array([place == 0 for shortening in shortenings for place in range(len(shortening))]),
    )

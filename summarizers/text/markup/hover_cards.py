"""Finds the card that a page opens over a person's name, which a feed without tags leaves in mid-sentence.

It has the full name again, some headlines, and a link to more: `Ann LeeAnn Mary LeeLock to close MORE has resigned.`
"""

import re
from collections.abc import Iterator

from summarizers.text.letters import CAPITALS, SMALL_LETTERS
from summarizers.text.markup.edits import Edit

_LONGEST_CARD = 500
_MOST_CARDS = 100
_END_OF_CARD = "MORE"
_NAME_AGAIN = re.compile(
    rf"\b(?P<surname>[{CAPITALS}][\w'’-]{{1,25}}(?<=[{SMALL_LETTERS}]))"
    rf"(?P<card> ?(?:[{CAPITALS}(][\w.'’()]{{0,25}}+[ -]){{1,5}}(?P=surname)(?=[{CAPITALS}\d'\"‘“$]))"
)


def find_hover_cards(text: str) -> Iterator[Edit]:
    """Each edit removes one."""
    searched = 0
    for _ in range(_MOST_CARDS):
        if (end := text.find(_END_OF_CARD, searched)) < 0:
            return
        start = max(searched, end - _LONGEST_CARD, text.rfind("\n", searched, end))
        searched = end + len(_END_OF_CARD)
        if name := _NAME_AGAIN.search(text, start, searched):
            yield Edit(name.start("card"), searched)

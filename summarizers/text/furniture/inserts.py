"""Removes what a page puts inside a sentence, and a card has no use for: `(see the video below)`, or a share price."""

import re
from collections.abc import Iterator
from itertools import islice

from summarizers.text.furniture.wording import BRACKETED_CREDIT
from summarizers.text.languages.language import Language
from summarizers.text.letters import SMALL_LETTERS
from summarizers.text.markup.edits import Edit, edited
from summarizers.text.visible import Visible, region_at

_MOST_OF_A_KIND = 500
_BRACKETED = re.compile(r"\(([^()\n]{3,80}+)\)")
_GOES_ON = re.compile(rf",? [{SMALL_LETTERS}]")
_TICKER = r"(?:[A-Z]{2,12} ?: ?)?[A-Z][A-Z.]{0,6}"
_SHARE_WIDGET = re.compile(rf"{_TICKER}(?: Quick Quote{_TICKER})?(?: -?\d\d?\.\d\d%| [-–] (?:Get )?Free Report)")
_WITHOUT_BRACKETS = {
    " - Get ": re.compile(r" - Get (?<=[A-Z]\) - Get )(?:[\w.,&'’-]++ ){0,6}?Report\b"),
    "pointing triangle": re.compile(rf" {_TICKER} -?\d\d?\.\d\d% ?\w++; \w++ \w++ pointing triangle"),
    "<": re.compile(r" <[A-Z]{2}[A-Z\d]{9}\d>"),  # A security's number.
}
"""By a text that is quick to look for."""


def without_inserts(visible: Visible, language: Language) -> Visible:
    edits = [edit for edit in _inserts(visible.text, language) if not region_at(visible.code, edit.end - 1, edit.end)]
    return edited(visible, edits) if edits else visible


def _inserts(text: str, language: Language) -> Iterator[Edit]:
    for aside in islice(_BRACKETED.finditer(text), _MOST_OF_A_KIND):
        start, end = aside.span()
        is_credit_in_sentence = _GOES_ON.match(text, end) and BRACKETED_CREDIT.fullmatch(aside[0])
        if is_credit_in_sentence or language.pointer.fullmatch(aside[1]) or _SHARE_WIDGET.fullmatch(aside[1]):
            # In `Fennow Inc. (see below). Shares…`, only the second stop shows that the sentence ends.
            is_between_stops = text.endswith(". ", 0, start) and text.startswith(".", end)
            if not is_between_stops:
                yield Edit(start - text.endswith(" ", 0, start), end)
    for cue, pattern in _WITHOUT_BRACKETS.items():
        for found in islice(pattern.finditer(text), _MOST_OF_A_KIND) if cue in text else ():
            yield Edit(*found.span())
    for label in language.advert_labels:
        # A feed that strips tags glues the label between two sentences.
        for found in islice(re.finditer(rf"\.{re.escape(label)} ", text), _MOST_OF_A_KIND) if label in text else ():
            yield Edit(found.start() + 1, found.end() - 1)

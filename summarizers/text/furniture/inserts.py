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
_EXCHANGE = "N|O|OQ|K|L|PA|DE|AS|BR|MC|MI|S|SW|T|HK|SS|SZ|KS|AX|TO|NS|BO|ST|OL|CO|HE|VI|LS|SA|MX|SI|TW"
_IN_ANY_LANGUAGE = re.compile(
    rf"{_TICKER}(?: Quick Quote{_TICKER})?(?: -?\d\d?\.\d\d%| [-–] (?:Get )?Free Report)"  # A share's price.
    rf"|(?:[A-Z][A-Z\d]{{1,7}}(?:_?[a-z]{{1,2}})?|\d{{4,6}})\.(?:{_EXCHANGE})"  # A share's code: `FNWG_p.DE`.
    r"|.* (?:>>>?|→)"  # A link with its arrow.
)
_PERCENTAGE = re.compile(r"\.\d\d\d?%")
_LONGEST_PRICE = 100
"""With the name before it, and the spaces that its markup leaves."""
_PRICE = re.compile(
    r"(?<!\S)(?P<name>[A-Z\d][\w&.-]*+)(?P<after_name> ++[A-Z]{2,6}, ++[-+]\d\d?\.\d\d%)$"  # `Fennow FNW, -2.31%`
    r"|(?P<of_a_bond> ++[A-Z]{5,10}\d\d[A-Z], ++-?\d\.\d{3}%)$"  # `FNWBOND10Y, 1.406%`
    r"|\([A-Z]{2,5}\)(?P<after_bracket> ++[-+]\d\d?\.\d\d%)$"  # `(FNW) -2.31%`
)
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
        if is_credit_in_sentence or _is_an_insert(aside[1], language):
            # In `Fennow Inc. (see below). Shares…`, only the second stop shows that the sentence ends.
            is_between_stops = text.endswith(". ", 0, start) and text.startswith(".", end)
            if not is_between_stops:
                yield Edit(start - text.endswith(" ", 0, start), end)
    if "%" in text:
        yield from _live_prices(text, language)
    for cue, pattern in _WITHOUT_BRACKETS.items():
        for found in islice(pattern.finditer(text), _MOST_OF_A_KIND) if cue in text else ():
            yield Edit(*found.span())
    for label in language.advert_labels:
        # A feed that strips tags glues the label between two sentences.
        for found in islice(re.finditer(rf"\.{re.escape(label)} ", text), _MOST_OF_A_KIND) if label in text else ():
            yield Edit(found.start() + 1, found.end() - 1)


def _is_an_insert(in_brackets: str, language: Language) -> bool:
    return any(pattern.fullmatch(in_brackets) for pattern in (language.pointer, language.legal_aside, _IN_ANY_LANGUAGE))


def _live_prices(text: str, language: Language) -> Iterator[Edit]:
    """A widget's figure stands between a name and the rest of its sentence. The story's own may end a clause."""
    for percentage in islice(_PERCENTAGE.finditer(text), _MOST_OF_A_KIND):
        end = percentage.end()
        price = _PRICE.search(text, max(0, end - _LONGEST_PRICE), end)
        if not price or price["name"] in language.starters:
            continue
        if text.startswith((",", ".", ";"), end):
            continue
        if not price["after_bracket"] or language.verb.match(text[end : end + _LONGEST_PRICE].lstrip(" ")):
            yield Edit(*price.span(price.lastgroup or 0))

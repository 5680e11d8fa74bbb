"""Weighs what a page's layout suggests against where its prose is."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from summarizers.text.visible import Region, region_at

_SENTENCE_STOP = re.compile(r"[.!?。](?![a-z\d])")
_WRAPPER_SHARE = 0.8
_ARTICLE_SHARE = 0.4
_HEADED_SHARE = 0.2
_HEADLINE_SHARE = 0.6
_FEWEST_STOPS = 3


class Layout(NamedTuple):
    headlines: Sequence[int]
    around_headline: Sequence[Region]
    """On a whole page, the blocks that hold the first headline, the innermost first."""
    articles: Sequence[Region]
    mains: Sequence[Region]


def outermost(regions: Iterable[Region]) -> list[Region]:
    kept: list[Region] = []
    for region in sorted(regions, key=lambda region: (region.start, -region.end)):
        if not kept or region.start >= kept[-1].end:
            kept.append(region)
    return kept


def with_guesses(text: str, certain: Sequence[Region], guesses: Iterable[Region], layout: Layout) -> list[Region]:
    """Adds the guesses that do not wrap the article itself, and on a whole page all that lies around the article."""
    # Sentence stops measure prose better than characters do, since menus and tables have none.
    stops = _outside(certain, (match.start() for match in _SENTENCE_STOP.finditer(text)))
    landmarks = sorted([*layout.headlines, *(main.start for main in layout.mains)])

    def wraps_article(region: Region) -> bool:
        held = _count(stops, region)
        if region.kind in ("comments", "consent"):
            return held == len(stops) > 0 or (held > 1 and _count(landmarks, region) > 0)
        return held > _WRAPPER_SHARE * len(stops) or (held > 1 and _count(landmarks, region) > 0)

    furniture = outermost([*certain, *(guess for guess in guesses if not wraps_article(guess))])
    inside = _article(_outside(furniture, stops), layout)
    if not inside:
        return furniture
    edges = [0, *(edge for region in inside for edge in region[:2]), len(text)]
    around = [Region(a, b, "outside_article") for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]
    return outermost(furniture + around)


def _article(stops: Sequence[int], layout: Layout) -> Sequence[Region]:
    """Teasers are articles too, so the one with the headline comes first. Without any, the headline's block counts."""
    articles = outermost(layout.articles)
    headed = [article for article in articles if _count(layout.headlines[:1], article)]
    held = _count(stops, headed[0]) if headed else 0
    if held > _HEADLINE_SHARE * len(stops) or held >= max(_FEWEST_STOPS, _HEADED_SHARE * len(stops)):
        return headed
    largest = max((_count(stops, article) for article in articles), default=0)
    if largest < _FEWEST_STOPS and held <= _ARTICLE_SHARE * len(stops):
        enough = max(_FEWEST_STOPS, _HEADLINE_SHARE * len(stops))
        if block := next((block for block in layout.around_headline if _count(stops, block) >= enough), None):
            return [block]
    for inside in (articles, outermost(layout.mains)):
        if sum(_count(stops, region) for region in inside) > _ARTICLE_SHARE * len(stops):
            return inside
    return ()


def _outside(furniture: Sequence[Region], stops: Iterable[int]) -> list[int]:
    return [stop for stop in stops if not region_at(furniture, stop, stop + 1)]


def _count(places: Sequence[int], region: Region) -> int:
    return bisect_left(places, region.end) - bisect_left(places, region.start)

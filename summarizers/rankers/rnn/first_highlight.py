"""Keeps a sentence that opens on "She" or "But" from being the first highlight that a reader meets.

Such a sentence *dangles*: it needs the one before it. As a later highlight it may do no harm, which `clarity.py`
weighs.
"""

from summarizers.document import Document
from summarizers.highlights import fill
from summarizers.scoring import Budget
from summarizers.text.pointing import always_points_back, dangling_opening
from summarizers.text.sentences import OPENERS


def dangles(document: Document, index: int) -> bool:
    """Whether a sentence opens on words that need an earlier sentence.

    The author wrote the article's own opening to be read first. There, "It is", "This" and "I" are fine, and only a
    word like "She" or "But" counts.
    """
    rules = document.rules
    opening = dangling_opening(document.sentences[index].text.lstrip(OPENERS + " "), rules)
    if opening is None:
        return False
    return index != document.candidates[0] or always_points_back(opening.partition(" ")[0], rules)


def with_clear_first(document: Document, order: list[int], budget: Budget) -> list[int]:
    """Changes the order, if needed, so that the earliest of the highlights that it gives does not dangle."""
    picked = sorted(fill(document, order, budget))
    first = next((index for index in (*picked, *order) if not dangles(document, index)), None)
    if first is None or first == picked[0]:
        return order
    # Dangling sentences above it go last, so they are reached only by a budget that takes all the rest of the article.
    too_early = {index for index in order if index < first and dangles(document, index)}
    order = [index for index in order if index not in too_early] + sorted(too_early)
    if dangles(document, min(fill(document, order, budget))):
        order.remove(first)
        order.insert(0, first)
    return order

"""Finds a page that came back instead of the article: a robot check, an error, or a demand for consent or payment."""

from summarizers.text.furniture.marking import Marking
from summarizers.text.furniture.wording import is_pitch

WALL = "wall"

_NOTICES = ("consent", "promotion", WALL)
_LONGEST_WALL = 10
"""In sentences that no rule has excluded. A page with more has a story as well."""
_MOST_BEFORE_A_CHECK = 1
_FEWEST_NOTICES = 2


def mark_wall(marking: Marking) -> None:
    """Excludes what is left of a wall, headings included, so that the article is skipped."""
    reasons = marking.reasons
    left = [index for index, reason in enumerate(reasons) if reason is None]
    if len(left) > _LONGEST_WALL:
        return
    opens_on_check = WALL in reasons and reasons[: reasons.index(WALL)].count(None) <= _MOST_BEFORE_A_CHECK
    has_notices = WALL in reasons or sum(reason in _NOTICES for reason in reasons) >= max(_FEWEST_NOTICES, len(left))
    if not has_notices:
        return
    statements = [index for index in left if not is_pitch(marking, index)]
    if statements and not (opens_on_check and _are_about_the_wall(marking, statements)):
        return
    for index, reason in enumerate(reasons):
        if reason in (None, "fragment", "question", "title"):
            reasons[index] = WALL


def _are_about_the_wall(marking: Marking, statements: list[int]) -> bool:
    """A short story may stand below a check, or even be about one. But it has other words, or names a speaker."""
    language = marking.language
    if any(language.speech.search(marking.sentences[index].text) for index in statements):
        return False
    on_topic = sum(not language.wall_words.isdisjoint(marking.words[index]) for index in statements)
    return 2 * on_topic > len(statements)

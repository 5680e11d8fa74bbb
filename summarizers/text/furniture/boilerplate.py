"""Finds the paragraph under "About Fennow Marine" or "About the author". It reads like news, and is none."""

from summarizers.text.furniture.marking import Marking

_SHORTEST_STORY = 3
_LONGEST_BOILERPLATE = 10
"""In sentences."""
_LEAST_SHARE_OF_THE_STORY = 1 / 3


def mark_boilerplate(marking: Marking) -> None:
    """Only after a story. And only one paragraph, since the story may go on under such a box without a heading."""
    reasons = marking.reasons
    story_needed = max(_SHORTEST_STORY, _LEAST_SHARE_OF_THE_STORY * reasons.count(None))
    story_so_far = 0
    for index in range(len(reasons) - 1):
        story_so_far += reasons[index] is None
        if reasons[index] in ("heading", "fragment") and story_so_far >= story_needed:
            for below in _boilerplate_under(index, marking):
                reasons[below] = reasons[below] or "housekeeping"


def _boilerplate_under(index: int, marking: Marking) -> range:
    """Empty under another heading. "About Time" has the form, but its paragraph is not about a "Time"."""
    heading = marking.language.boilerplate_heading.fullmatch(marking.sentences[index].text)
    if not heading or not marking.starts_paragraph(index):
        return range(0)
    paragraph = marking.paragraph_of(index + 1)[:_LONGEST_BOILERPLATE]
    name = heading.groupdict().get("name") or ""
    text = " ".join(marking.sentences[below].text for below in paragraph)
    return paragraph if name in text or name.capitalize() in text else range(0)

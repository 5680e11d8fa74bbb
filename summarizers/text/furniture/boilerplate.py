"""Finds the paragraph under "About Fennow Marine" or "About the author". It reads like news, and is none."""

from summarizers.text.furniture.marking import Marking

_SHORTEST_STORY = 3
_LONGEST_BOILERPLATE = 10
"""In sentences."""


def mark_boilerplate(marking: Marking) -> None:
    """Only after a story. And only one paragraph, since the story may go on under such a box without a heading."""
    reasons, heading = marking.reasons, marking.language.boilerplate_heading
    story_so_far = 0
    for index, sentence in enumerate(marking.sentences[:-1]):
        story_so_far += reasons[index] is None
        is_heading = reasons[index] in ("heading", "fragment") and marking.starts_paragraph(index)
        if is_heading and story_so_far >= _SHORTEST_STORY and heading.fullmatch(sentence.text):
            for below in marking.paragraph_of(index + 1)[:_LONGEST_BOILERPLATE]:
                reasons[below] = reasons[below] or "housekeeping"

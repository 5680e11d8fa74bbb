"""Changes visible text while keeping its regions, and its way back to the body."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from summarizers.text.visible import Piece, Region, Visible


class Edit(NamedTuple):
    """Replaces a stretch of visible text."""

    start: int
    end: int
    text: str = ""
    has_source: bool = False
    """Whether spans include what was replaced, as for an entity. Otherwise they leave it out as markup."""


def edited(visible: Visible, edits: Iterable[Edit]) -> Visible:
    """Of two edits that overlap, the one that starts first is made."""
    parts: list[str] = []
    pieces: list[Piece] = []
    old_starts, old_ends, new_ends = [], [0], [0]
    position = length = 0
    end_of_text = Edit(len(visible.text), len(visible.text))
    for edit in (*sorted(edits, key=lambda edit: (edit.start, -edit.end)), end_of_text):
        if edit.start < position:
            continue
        if kept := visible.text[position : edit.start]:
            pieces.append(Piece(length, length + len(kept), position, edit.start))
            length += len(kept)
        if edit.has_source:
            pieces.append(Piece(length, length + len(edit.text), edit.start, edit.end))
        parts += [kept, edit.text]
        position, length = edit.end, length + len(edit.text)
        old_starts.append(edit.start)
        old_ends.append(position)
        new_ends.append(length)

    def moved(offset: int) -> int:
        done = bisect_right(old_ends, offset) - 1
        if done < len(old_starts) and offset > old_starts[done]:  # Inside an edit.
            return new_ends[done + 1]
        return new_ends[done] + offset - old_ends[done]

    def all_moved(regions: Sequence[Region]) -> list[Region]:
        shifted = (Region(moved(region.start), moved(region.end), region.kind) for region in regions)
        return [region for region in shifted if region.start < region.end]

    return visible._replace(
        text="".join(parts),
        source=visible.source.after_edits(pieces),
        furniture=all_moved(visible.furniture),
        roles=all_moved(visible.roles),
        links=all_moved(visible.links),
        bold=all_moved(visible.bold),
        code=all_moved(visible.code),
        standfirst=all_moved(visible.standfirst),
    )

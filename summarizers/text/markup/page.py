"""A body as it is laid out: its visible text, and the boxes that hold the text."""

from dataclasses import dataclass, field

from summarizers.text.markup import names
from summarizers.text.markup.elements import NOT_FURNITURE, Element, Meaning
from summarizers.text.visible import Piece, Region


@dataclass(slots=True, eq=False)
class Box:
    """A block element, or an inline one that may be furniture. `start` and `end` point into the visible text."""

    element: Element
    parent: "Box | None"
    meaning: Meaning | None
    start: int
    end: int = 0
    pictures: int = 0
    follows_picture: bool = False
    fields: int = 0
    """How many form fields it holds."""
    lists_other_stories: bool = False
    """Whether it has a heading such as "Most read", and a link for each of its paragraphs."""

    @property
    def is_furniture(self) -> bool:
        """Whether it looks like furniture. The story may overrule that."""
        return self.meaning not in NOT_FURNITURE

    @property
    def is_marked_by_tag(self) -> bool:
        """Whether its meaning is more than a guess. An element without its end tag may have swallowed the story."""
        return bool(self.meaning and not self.meaning.is_guess and self.element.is_closed)

    @property
    def is_small(self) -> bool:
        """Whether its class asks for small type."""
        return names.names_small_type(self.element.attributes.get("class", ""))

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def outwards(self, at_most: int | None = None) -> "list[Box]":
        """This box and those around it, the innermost first."""
        boxes = [self]
        while boxes[-1].parent and len(boxes) != at_most:
            boxes.append(boxes[-1].parent)
        return boxes


@dataclass(slots=True)
class Page:
    text: str = ""
    pieces: list[Piece] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    """In the order of their start tags, so each comes after its parent. The first is the whole body."""
    paragraph_starts: list[tuple[int, Box]] = field(default_factory=list)
    links: list[Region] = field(default_factory=list)
    bold: list[Region] = field(default_factory=list)
    small_print: list[Region] = field(default_factory=list)
    """Text in italics or in small type."""
    roles: list[Region] = field(default_factory=list)
    code: list[Region] = field(default_factory=list)
    picture_texts: set[str] = field(default_factory=set)
    """The longer `alt` texts of its pictures."""
    hidden: list[Element] = field(default_factory=list)
    """The hidden elements that were passed over."""
    is_truncated: bool = False

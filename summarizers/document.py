"""What goes in, what passes between the steps, and what comes out."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from summarizers.text.languages.language import Language

Format = Literal["text", "html", "markdown"]
Status = Literal["ok", "skipped", "error"]
Block = str | Sequence[str] | None
"""One item of a body that is a list: its text, its paragraphs if it has several, or None if it has no text."""


@dataclass(frozen=True, slots=True)
class Article:
    """One article. `format` and `language` are detected when they are None."""

    id: str | int
    body: str | Sequence[Block]
    title: str | None = None
    format: Format | None = None
    language: str | None = None
    publisher: str | None = None
    """Chooses the profile."""
    intro: str | None = None
    """The dek or teaser, which may become the caption."""

    def body_sha256(self) -> str:
        """What events call `body_sha256`. Spans fit only a body with this hash.

        Of a list, it covers each block's text, with a zero byte between two blocks.
        """
        text = self.body if isinstance(self.body, str) else "\0".join("".join(block or ()) for block in self.body)
        return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of the original body without markup, end exclusive, in code points and in UTF-16 units."""

    start: int
    end: int
    start_utf16: int
    end_utf16: int
    block: int | None = None
    """Only where the body is a list: the index of the block that the offsets point into."""

    def to_dict(self) -> dict[str, int]:
        offsets = {"start": self.start, "end": self.end, "start_utf16": self.start_utf16, "end_utf16": self.end_utf16}
        return offsets if self.block is None else {"block": self.block, **offsets}


@dataclass(frozen=True, slots=True)
class Passage:
    """A caption or a highlight: what a reader sees, and where it stands in the body."""

    text: str
    spans: tuple[Span, ...]
    score: float | None = None
    """Only for a highlight. The other three are only for a caption."""
    confidence: float | None = None
    """The chance that an editor would let it pass."""
    review: bool | None = None
    """Whether the confidence is below the option `review_below`."""
    flags: tuple[str, ...] = ()
    field: str | None = None
    """Only where the text is not from the body. For `intro`, the spans point into the intro."""

    def to_dict(self) -> dict[str, Any]:
        score = {} if self.score is None else {"score": self.score}
        origin = {} if self.field is None else {"field": self.field}
        spans = [span.to_dict() for span in self.spans]
        judged = {"confidence": self.confidence, "review": self.review, "flags": list(self.flags)}
        return {"text": self.text, **score, **origin, "spans": spans, **({} if self.confidence is None else judged)}


@dataclass(frozen=True, slots=True)
class Explanation:
    """One sentence as the method saw it. `excluded` says why it could not be picked."""

    text: str
    score: float
    excluded: str | None = None
    paragraph: int = 0
    field: str | None = None
    """`intro` for a sentence that is not from the body."""

    def to_dict(self) -> dict[str, Any]:
        optional = {"excluded": self.excluded, "field": self.field}
        return {"text": self.text, "score": self.score} | {name: value for name, value in optional.items() if value}


@dataclass(frozen=True, slots=True)
class Summary:
    """The result for one article. `sentences`, `captions` and `alternatives` are None unless they were asked for."""

    id: str | int
    status: Status
    reason: str | None
    language: str | None
    method: str
    model: str
    caption: Passage | None = None
    highlights: tuple[Passage, ...] = ()
    sentences: tuple[Explanation, ...] | None = None
    captions: Mapping[str, Passage | None] | None = None
    alternatives: tuple[Passage, ...] | None = None
    publisher: str | None = None

    @property
    def flags(self) -> tuple[str, ...]:
        """The parts of `reason`. An error has a message instead, and so none."""
        return tuple(self.reason.split(", ")) if self.reason and self.status != "error" else ()

    @property
    def article_flags(self) -> tuple[str, ...]:
        """Those of a captioned article that are not about its caption."""
        return tuple(flag for flag in self.flags if self.caption and flag not in self.caption.flags)

    def caption_fields(self) -> dict[str, Any]:
        """What a caption event and `to_dict` say about the captions."""
        fields: dict[str, Any] = {"caption": self.caption and self.caption.to_dict()}
        if self.captions is not None:
            fields["captions"] = {name: caption and caption.to_dict() for name, caption in self.captions.items()}
        if self.alternatives is not None:
            fields["alternatives"] = [alternative.to_dict() for alternative in self.alternatives]
        return fields

    def to_dict(self) -> dict[str, Any]:
        """The line that `standfirst summarize --json` prints."""
        result = {
            "id": self.id,
            **({} if self.publisher is None else {"publisher": self.publisher}),
            "status": self.status,
            "reason": self.reason,
            "language": self.language,
            "method": self.method,
            "model": self.model,
            **self.caption_fields(),
            "highlights": [highlight.to_dict() for highlight in self.highlights],
        }
        if self.sentences is not None:
            result["sentences"] = [sentence.to_dict() for sentence in self.sentences]
        return result


class Source(Protocol):
    """Maps an article's visible text back to its body."""

    def spans(self, start: int, end: int) -> tuple[Span, ...]: ...


class Sentence(NamedTuple):
    """`text` is what a reader sees; `start` and `end` are its place in the visible text, which `Source` maps."""

    text: str
    start: int
    end: int
    paragraph: int
    excluded: str | None = None
    """Why it may never be picked. Such a sentence is masked, not removed, so indices stay valid."""
    role: str | None = None
    """`quotation` in a block quotation and `item` in a list: prose, but not the article's own running text."""
    omits_stop: bool = False
    """Whether it ends an intro or a standfirst that was written without a full stop, as many newsrooms do."""

    @property
    def with_stop(self) -> str:
        """The text as rules and judges read it."""
        return self.text + "." if self.omits_stop else self.text


@dataclass(frozen=True, slots=True)
class Document:
    """An article split into sentences. `words[i]` holds the lower-cased words of `sentences[i]`, for scoring."""

    language: str
    """Its code, such as `nl`."""
    rules: Language
    """The words and patterns of that language."""
    sentences: Sequence[Sentence]
    words: Sequence[Sequence[str]]
    title_words: Sequence[str]
    source: Source
    flags: tuple[str, ...] = ()
    """Fallbacks and truncations, which end up in `Summary.reason`."""
    visible: str = ""
    """The text that the sentences' `start` and `end` point into."""
    intro_length: int = 0
    """How many of the sentences, the first ones, come from the intro."""
    title: str = ""
    """The headline as a reader sees it."""
    candidates: Sequence[int] = field(init=False)
    """The indices of the sentences that may be picked."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "candidates", [i for i, one in enumerate(self.sentences) if one.excluded is None])

    def field_of(self, index: int) -> str | None:
        """`intro`, or None for a sentence of the body."""
        return "intro" if index < self.intro_length else None

    def passage(self, index: int, score: float | None = None) -> Passage:
        sentence = self.sentences[index]
        return Passage(
            sentence.text, self.source.spans(sentence.start, sentence.end), score, field=self.field_of(index)
        )

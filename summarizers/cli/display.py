"""Prints summaries on a terminal. An article's text is never read as markup or as a control sequence."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from summarizers.document import Explanation, Summary

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(value: object) -> str:
    """Anyone's text on one line, with U+FFFD for its control characters."""
    return _CONTROLS.sub("\ufffd", " ".join(str(value).split()))


def safe(value: object, style: str = "") -> Text:
    """Printable text for rich, in which brackets stay brackets."""
    return Text(printable(value), style)


def card(id_: object, caption: str | None, note: str = "", others: Iterable[str] = ()) -> Panel:
    """A caption in a frame under its article's id. `note` goes into the lower edge, or stands in for no caption."""
    if caption is None:
        return Panel(safe(note), title=safe(id_), title_align="left", border_style="yellow")
    lines = Text("\n").join([safe(caption, "bold"), *map(safe, others)])
    return Panel(lines, title=safe(id_), title_align="left", subtitle=safe(note) or None, subtitle_align="right")


def verdict(caption: Mapping[str, Any]) -> str:
    """`confidence 0.62 · REVIEW`, from a caption as an event has it."""
    return f"confidence {percent(caption['confidence']) / 100:.2f}" + (" · REVIEW" if caption["review"] else "")


def percent(confidence: float) -> int:
    """Rounded down, so that a caption just under the threshold does not seem to reach it."""
    return round(confidence * 1000) // 10


def note_on(result: Mapping[str, Any]) -> str:
    """The facts that a reader wants beside a result, from a caption event or `Summary.to_dict`."""
    if result["status"] != "ok":
        return f"{result['status']}: {result['reason']}"
    return " · ".join(
        filter(None, (verdict(result["caption"]), result["language"], result["method"], result["reason"]))
    )


def other_captions(result: Mapping[str, Any]) -> list[tuple[str, Mapping[str, Any]]]:
    """The named captions and the alternatives, each with its label."""
    named = [(name, caption) for name, caption in result.get("captions", {}).items() if caption]
    return named + [(f"alternative {n}", caption) for n, caption in enumerate(result.get("alternatives", ()), 1)]


def card_for(id_: object, result: Mapping[str, Any]) -> Panel:
    others = [f"{label}: {caption['text']} ({verdict(caption)})" for label, caption in other_captions(result)]
    return card(id_, result["caption"] and result["caption"]["text"], note_on(result), others)


def paragraphs_of(summary: Summary) -> list[list[tuple[Explanation, bool]]]:
    """An explained summary's sentences by paragraph, each with whether it is a highlight."""
    waiting = [(highlight.text, highlight.score) for highlight in summary.highlights]
    paragraphs: dict[int, list[tuple[Explanation, bool]]] = {}
    for sentence in summary.sentences or ():
        picked = not sentence.excluded and (sentence.text, sentence.score) in waiting
        if picked:
            waiting.remove((sentence.text, sentence.score))
        paragraphs.setdefault(sentence.paragraph, []).append((sentence, picked))
    return list(paragraphs.values())


def print_summary(console: Console, summary: Summary, *, explain: bool = False) -> None:
    """The card, then the article with its highlights marked; with `explain`, a scored sentence a line."""
    console.print(card_for(summary.id, summary.to_dict()))
    for paragraph in paragraphs_of(summary):
        marked = [_marked(sentence, picked) for sentence, picked in paragraph]
        if explain:
            marked = [_with_score(s, text) for (s, _), text in zip(paragraph, marked, strict=True)]
        console.print(Padding(Text("\n" if explain else " ").join(marked), (0, 2, 1, 2), expand=False))


def _marked(sentence: Explanation, picked: bool) -> Text:
    """Highlights get brackets as well as colour, so that they survive a pipe."""
    if picked:
        return safe(f"⟦{sentence.text}⟧", "black on bright_yellow")
    return safe(sentence.text, "dim" if sentence.excluded else "")


def _with_score(sentence: Explanation, text: Text) -> Text:
    label = f"[{sentence.excluded}]" if sentence.excluded else f"{sentence.score:.4f}"
    return Text.assemble((label, "cyan"), " ", text)

"""Measures captions against graded sentences: their grades, and how well the confidence foretells those."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from summarizers.document import Article, Passage
from summarizers.inputs.grades import Grade, GradedArticle
from summarizers.pipeline import Summarizer
from summarizers.text.prepare import prepare

FORMAT = 1
_BATCH = 64
_BAND_EDGES = (0.0, 0.5, 0.7, 0.8, 0.9, 0.95, 1.0)
_THRESHOLDS = (0.5, 0.7, 0.8, 0.85, 0.9, 0.95)

Results = dict[str, Any]
"""What `standfirst evaluate --grades --json` writes. Shares are in percent."""
Table = list[list[str]]


class GradedCaption(NamedTuple):
    language: str
    grade: Grade
    """That of the sentence that it starts in."""
    confidence: float
    is_shortened: bool


def measure_captions(graded: Sequence[GradedArticle], summarizers: Mapping[str, Summarizer]) -> Results:
    systems = []
    for name, summarizer in summarizers.items():
        captions, options = graded_captions(graded, summarizer), summarizer.options
        languages = sorted({caption.language for caption in captions})
        systems.append(
            {
                "name": name,
                "judge": options.judge,
                "caption_chars": options.caption_chars,
                "review_below": options.review_below,
                "ungraded": len(graded) - len(captions),
                "all": _shares(captions),
                "languages": {code: _shares([one for one in captions if one.language == code]) for code in languages},
                "calibration": _calibration([caption for caption in captions if not caption.is_shortened]),
                "thresholds": [_at(threshold, captions) for threshold in sorted({*_THRESHOLDS, options.review_below})],
            }
        )
    return {"format": FORMAT, "articles": len(graded), "systems": systems}


def graded_captions(graded: Sequence[GradedArticle], summarizer: Summarizer) -> list[GradedCaption]:
    """Where an article's opening is graded, no caption or one from further down counts as unfit.

    Where only some sentences are, a caption from another one has no grade and is left out.
    """
    captions = []
    for start in range(0, len(graded), _BATCH):
        batch = graded[start : start + _BATCH]
        for one, summary in zip(batch, summarizer.summarize(one.article for one in batch), strict=True):
            caption = summary.caption
            grade = one.grade_at(_sentence_start(one.article, caption, summarizer)) if caption else None
            if grade is not None or one.graded_to:
                confidence, flags = (caption.confidence or 0, caption.flags) if caption else (0, ())
                language = summary.language or "und"
                captions.append(GradedCaption(language, grade or Grade.UNFIT, confidence, "caption_cut" in flags))
    return captions


def _sentence_start(article: Article, caption: Passage, summarizer: Summarizer) -> int:
    """A shortened caption may have lost the first words of its sentence."""
    start = caption.spans[0].start
    if "caption_cut" not in caption.flags:
        return start
    document = prepare(article, languages=summarizer.languages)
    sentences = (document.passage(index) for index in document.candidates)
    around = (one.spans for one in sentences if one.field == caption.field and one.spans[-1].end > start)
    return min(start, next(around, caption.spans)[0].start)


def _percent(count: int, total: int) -> float | None:
    return round(100 * count / total, 2) if total else None


def _shares(captions: Sequence[GradedCaption]) -> Results:
    counts = {grade.name.lower(): sum(caption.grade is grade for caption in captions) for grade in reversed(Grade)}
    counts["shortened"] = sum(caption.is_shortened for caption in captions)
    return {"captions": len(captions)} | {name: _percent(count, len(captions)) for name, count in counts.items()}


def _calibration(captions: Sequence[GradedCaption]) -> list[Results]:
    bands = []
    for low, high in pairwise(_BAND_EDGES):
        if inside := [one for one in captions if low <= one.confidence < high or one.confidence == high == 1]:
            bands.append(
                {
                    "from": low,
                    "to": high,
                    "captions": len(inside),
                    "expected_to_pass": round(100 * fmean(caption.confidence for caption in inside), 2),
                    "passed": _percent(sum(caption.grade > Grade.UNFIT for caption in inside), len(inside)),
                }
            )
    return bands


def _at(threshold: float, captions: Sequence[GradedCaption]) -> Results:
    sure = [caption for caption in captions if caption.confidence >= threshold]
    return {"review_below": threshold, "not_for_review": _percent(len(sure), len(captions)), **_shares(sure)}


def tables(system: Results) -> list[tuple[Table, str]]:
    """Three tables for one entry of `systems`, each with its caption."""

    def row(label: str, figures: Results, *names: str) -> list[str]:
        percentages = ["" if figures[name] is None else f"{figures[name]:.1f}%" for name in names]
        return [label, f"{figures['captions']:,}", *percentages]

    groups = system["languages"] | {"All": system["all"]}
    grades = [row(name, figures, "good", "fair", "unfit", "shortened") for name, figures in groups.items()]
    bands = [row(f"{b['from']:.2f} to {b['to']:.2f}", b, "expected_to_pass", "passed") for b in system["calibration"]]
    thresholds = [row(f"{t['review_below']:g}", t, "not_for_review", "good", "unfit") for t in system["thresholds"]]
    left_out = f"; {system['ungraded']:,} had no grade" if system["ungraded"] else ""
    return [
        (
            [["Language", "Captions", "Good", "Fair", "Unfit", "Shortened"], *grades],
            f"{system['name']} at {system['caption_chars']} characters, with the {system['judge']} judge."
            f" A shortened caption has its sentence's grade{left_out}.",
        ),
        (
            [["Confidence", "Captions", "Expected to pass", "Passed"], *bands],
            "Calibration of the captions that are not shortened.",
        ),
        (
            [["Review below", "Captions", "Share of all", "Good", "Unfit"], *thresholds],
            f"The captions that each threshold lets through. It is now {system['review_below']:g}.",
        ),
    ]

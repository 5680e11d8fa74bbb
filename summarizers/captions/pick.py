"""Picks the caption: the best-scoring passage that fits and can be printed on its own."""

import re
from collections.abc import Iterator, Sequence

from summarizers.captions.flaws import Flaw, Judge
from summarizers.document import Document, Passage
from summarizers.scoring import Floats
from summarizers.text.languages.language import Language
from summarizers.text.quotations import find_quotations
from summarizers.text.visible import ZERO_WIDTH

_MOST_JUDGED = 200
_PATIENCE = {Flaw.NONE: 0, Flaw.PRESUMES: 3, Flaw.WEAK: 8}
"""After this many choices a flaw is accepted: further down the ranking, a sentence is no longer about the story."""
_LONGEST_RUN = 4
_CLAUSE_SHARE = 0.6
_CLAUSE_END = re.compile(r"[,;:] | [-–—]+ |[—，；、]")

_Choice = tuple[Flaw, int, int]
"""A flaw, and the first and last sentence of the passage that has it."""


def pick_caption(document: Document, scores: Floats, max_chars: int) -> tuple[Passage, tuple[str, ...]]:
    """The best-scoring passage that stands alone, with flags for any fallback. The document has a candidate."""
    candidates = document.candidates
    order = sorted(candidates, key=scores.round(9).tolist().__getitem__, reverse=True)
    # The opening sentence was written to be read first, so it is always among those considered.
    place = order.index(candidates[0])
    order.insert(min(place, _PATIENCE[Flaw.PRESUMES] - 1), order.pop(place))
    judge = Judge(document)
    fitting = [i for i in order if len(document.sentences[i].text) <= max_chars][:_MOST_JUDGED]
    whole = _least_flawed(_whole_passages(document, judge, fitting, max_chars))
    if whole is None or whole[0] >= Flaw.MISATTRIBUTED:
        too_long = [i for i in order if len(document.sentences[i].text) > max_chars][:_MOST_JUDGED]
        cut = _least_flawed((judge.flaw(i, i), i, i) for i in too_long)
        if cut and (whole is None or cut[0] < Flaw.MISATTRIBUTED):
            return _cut(document, cut[1], max_chars), ("caption_cut", *_flags(cut[0]))
    assert whole is not None
    flaw, first, last = whole
    run = document.sentences[first : last + 1]
    spans = document.source.spans(run[0].start, run[-1].end)
    return Passage(" ".join(sentence.text for sentence in run), spans), _flags(flaw)


def _flags(flaw: Flaw) -> tuple[str, ...]:
    if flaw >= Flaw.MISATTRIBUTED:
        return ("caption_partial_quotation",)
    return ("caption_needs_context",) if flaw == Flaw.NEEDS_CONTEXT else ()


def _least_flawed(choices: Iterator[_Choice]) -> _Choice | None:
    """The earliest of the least flawed, among as many as the best one's flaw is worth looking at."""
    best = None
    for count, choice in enumerate(choices, 1):
        if best is None or choice[0] < best[0]:
            best = choice
        if count >= _PATIENCE.get(best[0], count + 1):
            break
    return best


def _whole_passages(document: Document, judge: Judge, order: Sequence[int], max_chars: int) -> Iterator[_Choice]:
    """Single sentences first; then runs, which can keep a quotation of several sentences whole."""
    for index in order:
        yield judge.flaw(index, index), index, index
    sentences = document.sentences
    for first in order:
        length = len(sentences[first].text)
        for last in range(first + 1, min(first + _LONGEST_RUN, len(sentences))):
            sentence = sentences[last]
            length += 1 + len(sentence.text)
            if length > max_chars or sentence.excluded or sentence.paragraph != sentences[first].paragraph:
                break
            yield max(Flaw.WEAK, judge.flaw(first, last)), first, last


def _cut(document: Document, index: int, max_chars: int) -> Passage:
    """Ends at a clause if that keeps most of the room, else at a word; before a quotation rather than inside it."""
    sentence = document.sentences[index]
    text, room = sentence.text, max_chars - 1
    for start, end in sorted(find_quotations(text, document.rules)):
        if 0 < start < room < end and text[:start].count(" ") > 1:
            room = start
    clauses = [match.start() for match in _CLAUSE_END.finditer(text, int(_CLAUSE_SHARE * room), room + 2)]
    end = max((clause for clause in clauses if 0 < clause <= room), default=text.rfind(" ", 0, room + 1))
    kept = _without_loose_end(text[: end if end > 0 else room], document.rules)
    raw = document.visible[sentence.start : sentence.end] or text
    return Passage(f"{kept}…", document.source.spans(sentence.start, sentence.start + _raw_length(raw, kept)))


def _without_loose_end(text: str, language: Language) -> str:
    """No ellipsis after a comma, an article or an opened bracket."""
    if text.rfind("(") > max(0, text.rfind(")")):
        text = text[: text.rfind("(")]
    loose = language.open_words | {""}
    tokens = text.split(" ")
    while len(tokens) > 1 and tokens[-1].strip(",;:-–—") in loose:
        tokens.pop()
    return " ".join(tokens).rstrip(",;:-–— ") or text


def _raw_length(raw: str, kept: str) -> int:
    """How much of a sentence's visible text, with its spare spaces, is shown as `kept`."""
    shown = [i for i, character in enumerate(raw, 1) if character not in (" ", ZERO_WIDTH)]
    return shown[len(kept) - kept.count(" ") - 1]

"""The excerpts on which the reader is coached, besides the graded ones."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from summarizers.captions.judge.opening import SENTENCES_READ, Excerpt
from summarizers.document import Article, Document
from summarizers.inputs.grades import Grade, GradedArticle
from summarizers.text.words import words
from summarizers.training.intros import opens_on, with_own_intro
from summarizers.training.job import Job
from summarizers.training.judge.excerpts import NOT_GRADED, Kind, Prepared

_NO_GRADES = GradedArticle(Article("lesson", ""), (), 0, ())
_LATER_STRETCHES = 3
_LIKELY_CAPTIONS = 3
_HEADING_WORDS = range(2, 15)
_SHARE_OF_CROSSHEADS, _SHARE_WITH_A_SPACE = 0.6, 0.8


def ungraded_lessons(job: Job, originals: Sequence[Prepared]) -> Iterator[Prepared]:
    """The corpus's articles that have a headline, with and without their intro, unless they were graded in that form.

    Other languages than the commonest have few articles. So stretches from further down serve there too.
    """
    graded_by_ending = {_ending(one.document): one for one in originals}
    [(commonest, _)] = Counter(one.document.language for one in originals).most_common(1)
    for record, document in job.documents():
        if not document.title:
            continue
        graded, forms = graded_by_ending.get(_ending(document)), [document]
        if under_intro := with_own_intro(record, document, job.languages):
            forms.append(under_intro)
        excerpts = [Excerpt.opening_of(form) for form in forms if not (graded and opens_on(graded.document, form))]
        excerpts += _further_down(document) if document.language != commonest else ()
        number = graded.number if graded else NOT_GRADED
        yield from (Prepared(_NO_GRADES, excerpt, number, Kind.UNGRADED) for excerpt in excerpts)


def glued_lessons(originals: Sequence[Prepared], seed: int) -> Iterator[Prepared]:
    """Each opening, with a heading glued to its best early sentence. The grades have too few such cases."""
    chance = random.Random(seed)
    for one in originals:
        document, grades = one.document, dict(zip(one.excerpt.indices[:_LIKELY_CAPTIONS], one.grades(), strict=False))
        best = max(grades, key=lambda index: grades[index] or Grade.UNFIT)
        if grades[best] and (heading := _heading(document, chance)):
            sentences, sentence_words = list(document.sentences), list(document.words)
            text = heading + " " * (chance.random() < _SHARE_WITH_A_SPACE) + sentences[best].text
            sentences[best], sentence_words[best] = sentences[best]._replace(text=text), words(text)
            glued = Excerpt(replace(document, sentences=sentences, words=sentence_words), one.excerpt.indices)
            span = document.passage(best).spans[0]
            graded = replace(_NO_GRADES, stretches=[((span.start, span.end), Grade.UNFIT)])
            yield Prepared(graded, glued, one.number, Kind.GLUED)


def _ending(document: Document) -> tuple[str, str]:
    """Tells an article from the others, with or without its intro."""
    return document.title, document.sentences[-1].text


def _further_down(document: Document) -> Iterator[Excerpt]:
    """Each follows the article's first sentence."""
    (first, *later), room = document.candidates, SENTENCES_READ - 1
    for start in range(room, len(later), room)[:_LATER_STRETCHES]:
        yield Excerpt(document, [first, *later[start : start + room]])


def _heading(document: Document, chance: random.Random) -> str | None:
    """One of the article's crossheads, or a part of its headline."""
    crossheads = [one.text for one in document.sentences if one.excluded == "fragment" and _is_a_heading(one.text)]
    if crossheads and chance.random() < _SHARE_OF_CROSSHEADS:
        return chance.choice(crossheads)
    part = chance.choice(document.title.rstrip(" .").partition(" - ")[0].partition(" | ")[0].split(": "))
    return part if _is_a_heading(part) else None


def _is_a_heading(text: str) -> bool:
    return len(text.split()) in _HEADING_WORDS and text[-1].isalnum()

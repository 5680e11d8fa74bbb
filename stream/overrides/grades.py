"""Turns decisions into the graded sentences that `standfirst train --grades` reads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from stream.overrides.decision import ArticleCopy, Decision
from summarizers.document import Article, Document
from summarizers.inputs.grades import Grade
from summarizers.text.bans import sentences_named_by
from summarizers.text.prepare import prepare
from summarizers.text.words import words


def graded_lines(decisions: Iterable[Decision]) -> Iterator[dict[str, object]]:
    """Takes one article's decisions, oldest first. Gives a line for each revision in which they grade a sentence."""
    by_revision: defaultdict[ArticleCopy, list[Decision]] = defaultdict(list)
    for decision in decisions:
        if decision.article:
            by_revision[decision.article].append(decision)
    for copy, about_it in by_revision.items():
        document = prepare(Article(about_it[0].article_id, copy.body, copy.title, copy.format, copy.language))
        grades = {index: grade for decision in about_it for index, grade in _grades(decision, document).items()}
        stretches = defaultdict(list)
        for index, grade in sorted(grades.items()):
            spans = document.passage(index).spans
            stretches[grade.name.lower()].append((spans[0].start, spans[-1].end))
        if stretches:
            yield {"version": 1, "id": about_it[0].article_id, **copy.model_dump(exclude_none=True), **stretches}


def _grades(decision: Decision, document: Document) -> dict[int, Grade]:
    """By the sentence's index. A sentence that the editor has said nothing about gets none."""
    named = sentences_named_by(decision.text, document)
    if decision.action == "ban":
        return dict.fromkeys(named, Grade.UNFIT)
    pinned, replaced = words(decision.text), decision.replaced or ""
    is_kept = pinned == words(replaced)
    grades = dict.fromkeys(() if is_kept else _first_of_each_run(sentences_named_by(replaced, document)), Grade.UNFIT)
    # A few words of the editor's own can stand in many sentences, and then praise none of them.
    if len(_first_of_each_run(named)) == 1:
        is_as_it_stood = is_kept or pinned == list(document.words[named[0]])
        grades[named[0]] = Grade.GOOD if is_as_it_stood and len(named) == 1 else Grade.FAIR
    return grades


def _first_of_each_run(indices: Sequence[int]) -> list[int]:
    """A caption of several sentences says nothing about how its later ones would do alone."""
    return sorted(set(indices).difference(index + 1 for index in indices))

"""Fits the two small tables of weights that stand in the code, and prints them.

python -m benchmarks.weights follow-ups benchmarks/grades/follow-ups.jsonl.xz CORPUS...
python -m benchmarks.weights highlights benchmarks/grades/highlights.jsonl.xz CORPUS...
"""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np
import typer

from summarizers.captions import follow_ups
from summarizers.captions.flaws import Flaw, FlawFinder
from summarizers.captions.judge.judge import judge_for
from summarizers.captions.judge.opening import Excerpt
from summarizers.captions.lengthening import may_follow
from summarizers.document import Document
from summarizers.inputs.grades import Grade, GradedArticle, read_grades
from summarizers.model import Model
from summarizers.rankers.rnn import risks
from summarizers.rankers.rnn.clarity import unfit_test
from summarizers.training.job import prose
from summarizers.training.judge.regression import answers, fit_weights

Example = tuple[Mapping[str, float], Grade]
"""A sentence's signs by name, and its grade."""

_PENALTY = 0.1

app = typer.Typer()


@app.command("follow-ups")
def print_for_follow_ups(grades: Path, corpora: list[Path]) -> None:
    """An article's graded sentences are follow-ups, and its caption opens on the sentence before them."""
    for name, (passes, good) in fitted(graded_follow_ups(read_grades([grades], corpora))).items():
        print(f'    "{name}": ({passes:.2f}, {good:.2f}),')


@app.command("highlights")
def print_for_highlights(grades: Path, corpora: list[Path]) -> None:
    """An article's graded sentences are one list of highlights. Those that an editor would strike are unfit."""
    for name, (passes, _) in fitted(graded_highlights(read_grades([grades], corpora))).items():
        print(f'    "{name}": {-passes:.2f},')


def graded_follow_ups(graded: Iterable[GradedArticle]) -> Iterator[Example]:
    """Those that no rule stops, and that are whole by themselves."""
    judge = judge_for(Model())
    for document, grades in _with_grades(graded):
        opening, first, flaws = Excerpt.opening_of(document), min(grades) - 1, FlawFinder(document)
        verdicts = dict(zip(opening.indices, judge.verdicts([opening])[0], strict=True))
        for index, grade in grades.items() if first in verdicts else ():
            if may_follow(document, flaws, first, index) and flaws.flaw(index, index) < Flaw.MISATTRIBUTED:
                lead = judge.of_sentence(verdicts[first], flaws.flaw(first, first))
                yield follow_ups.find_signs(document, flaws, first, index, lead.passes)._asdict(), grade


def graded_highlights(graded: Iterable[GradedArticle]) -> Iterator[Example]:
    """Those that no rule stops."""
    for document, grades in _with_grades(graded):
        signs, is_unfit = risks.find_signs(document, list(grades), np.ones((1, len(grades)))), unfit_test(document)
        for column, (index, grade) in enumerate(grades.items()):
            if not is_unfit(index):
                yield {name: sign.item(column) for name, sign in signs.items()}, grade


def fitted(examples: Iterable[Example]) -> dict[str, list[float]]:
    """Each sign's part in the log odds of passing and of being good. The first sign is always 1."""
    signs, grades = zip(*examples, strict=True)
    inputs = np.array([list(own.values()) for own in signs], np.float64)
    # Signs that are centred on zero fit in far fewer steps. The first one then takes up their means.
    means = np.append(0, inputs[:, 1:].mean(axis=0))
    weights = fit_weights(inputs - means, answers(np.array(grades)), _PENALTY, offset=np.zeros((len(inputs), 2)))
    weights[0] -= means @ weights
    return dict(zip(signs[0], weights.tolist(), strict=True))


def _with_grades(graded: Iterable[GradedArticle]) -> Iterator[tuple[Document, dict[int, Grade]]]:
    """Each article that has graded sentences, with their grades by index."""
    for one in graded:
        if document := prose(one.article):
            at_each = {index: one.grade_at(document.passage(index).spans[0].start) for index in document.candidates}
            if grades := {index: grade for index, grade in at_each.items() if grade is not None}:
                yield document, grades


if __name__ == "__main__":
    app()

"""Trains a judge as a user does, and asks it for captions."""

import random

from typer.testing import CliRunner

from summarizers import Article, Summarizer
from summarizers.cli.app import app
from tests.stories import sentences
from tests.summarizers.samples import write_lines

MARK = ", the harbour watch reports."


def house_style(count, seed):
    """A newsroom that likes only the sentence which credits its own source, wherever that stands."""
    chance, lines = random.Random(seed), []
    for _ in range(count):
        texts = sentences("en", 5, chance)
        place = chance.randrange(1, 5)
        texts[place] = texts[place].replace(".", MARK)
        body = "\n\n".join(texts)
        lines.append({"language": "en", "body": body, "good": [texts[place]], "graded_to": len(body)})
    return lines


def train_judge(folder, lines, *flags, out="model"):
    grades = write_lines(folder / "grades.jsonl", lines)
    arguments = ["train", "--grades", grades, "--out", folder / out, "--from", "bundled", *flags]
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def captions(model, lines, **options):
    articles = [Article("a", line["body"], language="en") for line in lines]
    return [summary.caption for summary in Summarizer(model=model, device="cpu", **options).summarize(articles)]

"""Trains a judge as a user does, and asks it for captions."""

from typer.testing import CliRunner

from summarizers import Article, Summarizer
from summarizers.cli.app import app
from tests.summarizers.samples import write_lines


def train_judge(folder, lines, *flags, out="model"):
    grades = write_lines(folder / "grades.jsonl", lines)
    arguments = ["train", "--grades", grades, "--out", folder / out, "--from", "bundled", *flags]
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def captions(model, lines, **options):
    articles = [Article("a", line["body"], language="en") for line in lines]
    return [summary.caption for summary in Summarizer(model=model, device="cpu", **options).summarize(articles)]

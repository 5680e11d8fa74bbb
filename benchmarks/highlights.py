"""Compares the default highlights, which have no word budget, with the same number of opening sentences.

python -m benchmarks.highlights CORPUS...
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer

from summarizers import Summarizer, Summary
from summarizers.evaluation.protocols import REFERENCE_WORDS
from summarizers.evaluation.rouge import rouge, tokens
from summarizers.evaluation.significance import half_width
from summarizers.inputs.corpora import Record, read_records, reporting_files


class Scores(NamedTuple):
    rouge1: float
    rouge1_recall: float
    rouge2: float
    words: float


def scores(sentences: list[str], record: Record) -> Scores:
    """ROUGE F and recall of the sentences, which are not cut."""
    text = " ".join(sentences)
    references = [tokens(reference, REFERENCE_WORDS) for reference in record.references]
    (recall, _, rouge1), (_, _, rouge2), _ = rouge(tokens(text), references)
    return Scores(rouge1, recall, rouge2, len(text.split()))


def opening(summary: Summary) -> list[str]:
    """As many sentences as there are highlights, from the start of the prose. Bylines and the like do not count."""
    prose = [sentence.text for sentence in summary.sentences or () if not sentence.excluded]
    return prose[: len(summary.highlights)]


def main(corpora: list[Path], model: Path | None = None) -> None:
    """Prints a Markdown table. Each CORPUS is a file, or a folder with test or validation files."""
    summarizer = Summarizer(model=model, device="cpu")
    print("| Corpus | ROUGE-1 | Gain | Recall gain | ROUGE-2 gain | Words | Words of the opening |")
    print("| --- |" + " ---: |" * 6)
    for corpus in corpora:
        records = [record for record in read_records(reporting_files([corpus])) if record.references]
        summaries = summarizer.summarize([record.articles[0] for record in records], explain=True)
        pairs = list(zip(summaries, records, strict=True))
        ours = np.array([scores([one.text for one in summary.highlights], record) for summary, record in pairs])
        first = np.array([scores(opening(summary), record) for summary, record in pairs])
        mean, opening_mean = Scores(*ours.mean(axis=0)), Scores(*first.mean(axis=0))
        gain, interval = Scores(*(ours - first).mean(axis=0)), Scores(*half_width(ours - first))
        print(
            f"| `{corpus.name}` | {mean.rouge1:.2f} | {gain.rouge1:+.2f} ±{interval.rouge1:.2f} "
            f"| {gain.rouge1_recall:+.2f} | {gain.rouge2:+.2f} | {mean.words:.0f} | {opening_mean.words:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)

"""How often the caption comes from the intro, once each article's summary is put back as its first paragraph.

python -m benchmarks.intros CORPUS...
"""

from dataclasses import replace
from pathlib import Path

import typer

from summarizers import Summarizer
from summarizers.inputs.corpora import read_records, reporting_files


def main(corpora: list[Path], model: Path | None = None) -> None:
    summarizer = Summarizer(model=model)
    for corpus in corpora:
        pairs = [
            (record.references[0], record.articles[0])
            for record in read_records(reporting_files([corpus]))
            if record.references
        ]
        summaries = summarizer.summarize(replace(a, body=f"{intro}\n\n{a.body}") for intro, a in pairs)
        hits = sum(
            summary.caption is not None and summary.caption.spans[0].start < len(intro)
            for summary, (intro, _) in zip(summaries, pairs, strict=True)
        )
        print(f"{corpus}: {hits / len(pairs):.1%} of {len(pairs):,}")


if __name__ == "__main__":
    typer.run(main)

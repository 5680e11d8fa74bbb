"""Records what the bundled model makes of the articles in this folder.

    python -m tests.golden.record

Run it after a change that is meant to alter results, and read the difference before you commit it.
"""

import json
from pathlib import Path

from summarizers import Article
from summarizers.methods import METHODS
from summarizers.options import DEFAULT_METHOD
from tests.summarizers.samples import summarizer

FOLDER = Path(__file__).parent
RESULTS = FOLDER / "results.jsonl"
RUNS = [
    *({"method": name} for name in METHODS),
    {"method": DEFAULT_METHOD, "caption_chars": 90, "highlight_words": 40},
    {"method": DEFAULT_METHOD, "caption_chars": 160, "patterns": ["million"]},
]


def read_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def results_of(run):
    """The default method's results are kept whole. Of the others it is enough to know what they picked."""
    articles = [Article(**fields) for fields in read_lines(FOLDER / "articles.jsonl")]
    summaries = summarizer(**run).summarize(articles, explain=run == {"method": DEFAULT_METHOD})
    describe = (lambda summary: summary.to_dict()) if run["method"] == DEFAULT_METHOD else _picks
    return [{"run": run, **describe(summary)} for summary in summaries]


def _picks(summary):
    return {
        "id": summary.id,
        "caption": summary.caption and [summary.caption.spans[0].start, summary.caption.spans[-1].end],
        "highlights": [[highlight.spans[0].start, highlight.score] for highlight in summary.highlights],
    }


if __name__ == "__main__":
    lines = [json.dumps(result, ensure_ascii=False) + "\n" for run in RUNS for result in results_of(run)]
    RESULTS.write_text("".join(lines), "utf-8")

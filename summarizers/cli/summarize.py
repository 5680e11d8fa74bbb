"""`standfirst summarize`: captions and highlights for files, without a broker."""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

import orjson
import typer
from rich.console import Console

from summarizers.cli.display import print_summary
from summarizers.cli.options import DeviceOption, ModelOption, clear_errors
from summarizers.document import Article, Summary
from summarizers.errors import InvalidArticleError
from summarizers.events import id_of, parse_event
from summarizers.files import Entry, read_entries, read_patterns
from summarizers.methods import DEFAULT_METHOD
from summarizers.pipeline import CAPTION_CHARS, Summarizer

BATCH = 64


def summarize(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Events (.jsonl, .json), articles (.txt, .html, .md), or - for standard input.",
            allow_dash=True,
            readable=False,
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line for each input.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Add each sentence's score or exclusion.")] = False,
    method: Annotated[
        str, typer.Option(envvar="STANDFIRST_METHOD", help="`standfirst methods` lists them.")
    ] = DEFAULT_METHOD,
    highlight_words: Annotated[
        int | None,
        typer.Option(envvar="STANDFIRST_HIGHLIGHT_WORDS", help="Words to highlight; default: suits the length."),
    ] = None,
    caption_chars: Annotated[
        int, typer.Option(envvar="STANDFIRST_CAPTION_CHARS", help="The longest caption, in characters.")
    ] = CAPTION_CHARS,
    patterns: Annotated[
        Path | None,
        typer.Option(envvar="STANDFIRST_PATTERNS", help="Regular expressions, one a line, for sentences to leave out."),
    ] = None,
    model: ModelOption = None,
    device: DeviceOption = "auto",
) -> None:
    """Pick a caption and highlights for each article in the files."""
    rejected = False
    with clear_errors():
        summarizer = Summarizer(
            method,
            model=model,
            device=device,
            highlight_words=highlight_words,
            caption_chars=caption_chars,
            patterns=read_patterns(patterns) if patterns else (),
        )
        console = Console()
        for batch in _batches(read_entries(files)):
            for _, summary in _summaries(summarizer, batch, explain or not as_json):
                rejected |= summary.status == "error"
                if as_json:
                    sys.stdout.buffer.write(orjson.dumps(summary.to_dict(), option=orjson.OPT_APPEND_NEWLINE))
                else:
                    print_summary(console, summary, explain=explain)
            sys.stdout.flush()
    raise typer.Exit(int(rejected))


def _batches(entries: Iterator[Entry]) -> Iterator[list[Entry]]:
    while batch := list(islice(entries, BATCH)):
        yield batch


def _summaries(summarizer: Summarizer, batch: Iterable[Entry], explain: bool) -> Iterator[tuple[str | None, Summary]]:
    """Each entry's title and result, in order, rejected entries included."""
    items = [_article_or_rejection(summarizer, entry, explain) for entry in batch]
    results = iter(summarizer.summarize([item for item in items if isinstance(item, Article)], explain=explain))
    for item in items:
        yield (item.title, next(results)) if isinstance(item, Article) else (None, item)


def _article_or_rejection(summarizer: Summarizer, entry: Entry, explain: bool) -> Article | Summary:
    reason = entry.error
    if reason is None:
        try:
            return parse_event(entry.event, entry.place).article
        except InvalidArticleError as error:
            reason = str(error)
    id_ = id_of(entry.event, entry.place)
    return Summary(id_, "error", reason, None, summarizer.method, summarizer.model, sentences=() if explain else None)

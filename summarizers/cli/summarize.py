"""`standfirst summarize`: captions and highlights for files, without a broker."""

import sys
from collections import Counter
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import Annotated

import orjson
import typer
from rich.console import Console

from summarizers.cli.collector import freeze_loaded_objects
from summarizers.cli.display import print_summary
from summarizers.cli.flags import clear_errors, with_settings
from summarizers.cli.outputs import refuse_to_overwrite
from summarizers.cli.settings import SummarizerSettings
from summarizers.document import Article, Summary
from summarizers.errors import ConfigurationError, InvalidArticleError
from summarizers.inputs.events import parse_event, read_id, read_publisher
from summarizers.inputs.files import Entry, read_entries
from summarizers.inputs.paths import Paths, advice_on
from summarizers.pipeline import Summarizer, rejection

BATCH = 64
_TITLE_OF_THE_PAGE = b"<title>Captions and highlights</title>"

Results = Iterator[tuple[str | None, Summary]]


@with_settings
def summarize(
    settings: SummarizerSettings,
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Events (.jsonl, .json), articles (.txt, .html, .xml, .md), or - for standard input.",
            allow_dash=True,
            readable=False,
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line for each input.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Add each sentence's score or exclusion.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a page with each card and its highlighted article.")
    ] = None,
) -> None:
    """Pick a caption and highlights for each article in the files."""
    with clear_errors():
        refuse_to_overwrite("--html", html, [*files, settings.profiles, settings.patterns])
        if html and _is_another_article(html, files):
            raise ConfigurationError(f"--html would overwrite {html}, which is no page of captions: name another file")
        summarizer = settings.summarizer()
        freeze_loaded_objects()
        if advice := advice_on(settings.fields):
            typer.echo(f"standfirst: {advice}", err=True)
        statuses: Counter[str] = Counter()
        results = _results(summarizer, files, settings.fields, explain or not as_json or html is not None, statuses)
        if as_json:
            results = _printed_as_json(results, explain)
        if html:
            _write_html(html, results, explain, statuses)
        else:
            if isinstance(sys.stdout, TextIOWrapper):
                sys.stdout.reconfigure(errors="replace")  # A terminal's encoding may lack an article's letters.
            console = Console()
            for _, summary in results:
                if not as_json:
                    print_summary(console, summary, explain=explain)
    if not statuses and not html:
        typer.echo("standfirst: the input holds no articles", err=True)
    raise typer.Exit(1 if statuses["error"] else 0)


def _is_another_article(page: Path, files: list[Path]) -> bool:
    """`--html *.html` takes the first article for the page to write."""
    if not page.is_file() or not any(file.suffix == page.suffix and file.parent == page.parent for file in files):
        return False
    content = page.read_bytes()
    return bool(content) and _TITLE_OF_THE_PAGE not in content


def _results(
    summarizer: Summarizer, files: list[Path], fields: Paths, explain: bool, statuses: Counter[str]
) -> Results:
    """Each entry's title and result, in order, rejected entries included. Counts them in `statuses`."""
    entries = read_entries(files, fields)
    while batch := list(islice(entries, BATCH)):
        items = [article_or_rejection(summarizer, entry, fields, explain) for entry in batch]
        summaries = iter(summarizer.summarize([item for item in items if isinstance(item, Article)], explain=explain))
        for item in items:
            title, summary = (item.title, next(summaries)) if isinstance(item, Article) else (None, item)
            statuses[summary.status] += 1
            yield title, summary
        sys.stdout.flush()


def _printed_as_json(results: Results, explain: bool) -> Results:
    for title, summary in results:
        line = summary.to_dict()
        if not explain:
            line.pop("sentences", None)
        sys.stdout.buffer.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
        yield title, summary


def _write_html(path: Path, results: Results, explain: bool, statuses: Counter[str]) -> None:
    from summarizers.cli.page import write_page  # Only this option needs jinja2.

    with path.open("w", encoding="utf-8") as file:
        write_page(file, results, explain=explain)
    counts = ", ".join(f"{count} {status}" for status, count in statuses.items())
    typer.echo(f"Wrote {path}: {counts or 'no articles'}", err=True)


def article_or_rejection(summarizer: Summarizer, entry: Entry, fields: Paths, explain: bool) -> Article | Summary:
    """The entry's article, or else the result that says why it has none."""
    reason = entry.error
    if reason is None:
        try:
            return parse_event(entry.event, entry.place, fields).article
        except InvalidArticleError as error:
            reason = str(error)
    if (id_ := read_id(entry.event, fields)) is None:
        id_ = entry.place
    publisher = read_publisher(entry.event, fields)
    profile = summarizer.profile_for(publisher)
    return rejection(id_, reason, profile.options, profile.resources.model.name, explain, publisher)

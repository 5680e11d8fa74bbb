"""`standfirst evaluate`."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import orjson
import typer

from summarizers.cli.flags import DeviceOption, GradesOption, LanguagesOption, clear_errors
from summarizers.cli.methods import missing_needs
from summarizers.cli.outputs import refuse_to_overwrite
from summarizers.cli.tables import print_table
from summarizers.errors import ConfigurationError
from summarizers.evaluation.captions import measure_captions, tables
from summarizers.inputs.grades import GradedArticle, read_grades
from summarizers.methods import METHODS
from summarizers.model import Model, find_folder
from summarizers.options import DEFAULT_METHOD
from summarizers.pipeline import Summarizer
from summarizers.text.languages.catalogue import Languages

THESIS_WORDS = 100
REPORT_SUFFIXES = (".png", ".svg", ".pdf")

Protocol = StrEnum("Protocol", ["thesis", "saltier"])
Measure = StrEnum("Measure", ["f", "recall", "precision"])


def evaluate(
    corpus: Annotated[
        list[Path] | None, typer.Argument(help="JSON Lines files, or folders with test or validation files.")
    ] = None,
    method: Annotated[
        list[str] | None,
        typer.Option(
            help="A method, `opening`, `oracle` or `all`; repeatable. Default: opening and the default method."
        ),
    ] = None,
    model: Annotated[
        list[Path] | None,
        typer.Option(envvar="STANDFIRST_MODEL", help="A model folder, or `bundled`; repeat it to compare models."),
    ] = None,
    protocol: Annotated[
        Protocol,
        typer.Option(case_sensitive=False, help="thesis: a word limit. saltier: shuffled, as long as the reference."),
    ] = Protocol.thesis,
    words: Annotated[int | None, typer.Option(min=1, help="The thesis protocol's word limit. Default: 100.")] = None,
    measure: Annotated[Measure, typer.Option(case_sensitive=False, help="What is shown and tested.")] = Measure.f,
    baseline: Annotated[str | None, typer.Option(help="What the others are tested against. Default: the best.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Read only this many records of each file.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the shuffling and the permutation tests.")] = 0,
    json: Annotated[Path | None, typer.Option(dir_okay=False, help="Write all figures to this file.")] = None,
    report: Annotated[Path | None, typer.Option(dir_okay=False, help="Draw a report: .png, .svg or .pdf.")] = None,
    device: DeviceOption = "auto",
    languages: LanguagesOption = None,
    grades: GradesOption = None,
    caption_chars: Annotated[int | None, typer.Option(help="With --grades: the longest caption.")] = None,
    review_below: Annotated[float | None, typer.Option(help="With --grades: a threshold to add to the table.")] = None,
    judge: Annotated[str | None, typer.Option(help="With --grades: quick (default) or careful.")] = None,
) -> None:
    """Measure highlights against reference summaries with ROUGE, or with --grades, captions against their grades."""
    given = {"caption_chars": caption_chars, "review_below": review_below, "judge": judge}
    options = {name: value for name, value in given.items() if value is not None}
    with clear_errors():
        _check(protocol, words, json, report)
        refuse_to_overwrite("--json", json, [*(corpus or ()), *(grades or ())])
        folders = {str(path): find_folder(path) for path in model or [Path("bundled")]}
        if grades:
            if words or baseline or report or limit or protocol is Protocol.saltier:
                raise ConfigurationError(
                    "--words, --protocol, --baseline, --limit and --report do not go with --grades"
                )
            graded, methods = read_grades(grades, corpus or []), method or [DEFAULT_METHOD]
            _evaluate_captions(graded, methods, folders, json, device=device, languages=languages, **options)
            return
        if options:
            raise ConfigurationError("--caption-chars, --review-below and --judge need --grades")
        if not corpus:
            raise ConfigurationError("name a corpus to measure highlights, or --grades to measure captions")
        from summarizers.inputs.corpora import read_records, reporting_files

        files = reporting_files(corpus)
        names = _expanded(method or ["opening", DEFAULT_METHOD], list(folders.values()))

        from threadpoolctl import threadpool_limits

        from summarizers.evaluation import protocols
        from summarizers.evaluation.measure import measure as run
        from summarizers.evaluation.results import describe, summarize_measurements, table
        from summarizers.evaluation.systems import find_baseline, find_systems
        from summarizers.training.job import track

        systems = find_systems(names, folders, device)
        baseline = baseline and find_baseline(baseline, systems)
        words = None if protocol is Protocol.saltier else words or THESIS_WORDS
        case_of = partial(protocols.thesis, words) if words else partial(protocols.saltier, seed)
        case = partial(case_of, languages=Languages(languages))
        # One thread, since idle ones spin and would be counted as CPU time.
        with threadpool_limits(1):
            measured = run(track(read_records(files, limit), "Measuring"), case, systems)
        results = summarize_measurements(measured, measure.value, baseline, seed)
        results |= {"corpus": list(map(str, files)), "protocol": protocol.value, "words": words, "seed": seed}
        print_table(table(results), describe(results), numbers=True)
        if json:
            _write_json(json, results)
        if report:
            from summarizers.evaluation.report import draw_report

            draw_report(results, report)
    if measured.without_reference:
        typer.echo(f"Left out {measured.without_reference:,} records without a reference.", err=True)
    for reason in measured.rejected:
        typer.echo(f"standfirst: rejected {reason}", err=True)
    raise typer.Exit(bool(measured.rejected))


def _evaluate_captions(
    graded: list[GradedArticle], methods: list[str], folders: dict[str, Path], json: Path | None, **arguments: Any
) -> None:
    summarizers = {
        name + (f" @ {label}" if len(folders) > 1 else ""): Summarizer(name, model=folder, **arguments)
        for name in methods
        for label, folder in folders.items()
    }
    results = measure_captions(graded, summarizers)
    for number, (rows, caption) in enumerate(table for system in results["systems"] for table in tables(system)):
        typer.echo("\n" if number else "", nl=False)
        print_table(rows, caption, numbers=True)
    if json:
        _write_json(json, results)


def _write_json(path: Path, results: dict[str, Any]) -> None:
    path.write_bytes(orjson.dumps(results, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


def _check(protocol: Protocol, words: int | None, json: Path | None, report: Path | None) -> None:
    """Refuses now what would otherwise fail after the whole run."""
    if words and protocol is Protocol.saltier:
        raise ConfigurationError("--words does not go with --protocol saltier, which takes the reference's length")
    if report and report.suffix.lower() not in REPORT_SUFFIXES:
        raise ConfigurationError(f"the report's name must end in one of {', '.join(REPORT_SUFFIXES)}")
    for path in (json, report):
        if path and not path.parent.is_dir():
            raise ConfigurationError(f"{path} cannot be written: {path.parent} is not a folder")


def _expanded(names: list[str], folders: list[Path]) -> list[str]:
    """`all` stands for both yardsticks and every method that has what it needs."""
    expanded = []
    for name in names:
        if name.lower() != "all":
            expanded.append(name)
            continue
        expanded.append("opening")
        for method in METHODS.values():
            if missing := [need for folder in folders for need in missing_needs(method, Model(folder))]:
                typer.echo(f"Left out {method.name}, which needs the {missing[0]}.", err=True)
            else:
                expanded.append(method.name)
        expanded.append("oracle")
    return expanded

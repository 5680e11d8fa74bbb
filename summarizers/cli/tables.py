"""Tables for the terminal."""

import sys
from collections.abc import Sequence

import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


def print_table(rows: Sequence[Sequence[str]], caption: str, *, numbers: bool = False) -> None:
    """The first row holds the headings. When piped, the table is Markdown, which no width cuts short."""
    headings, *body = rows
    if not sys.stdout.isatty():
        rule = ["---", *["---:" if numbers else "---"] * (len(headings) - 1)]
        for row in (headings, rule, *body):
            typer.echo("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |")
        typer.echo(f"\n{caption}")
        return
    table = Table(box=box.SIMPLE_HEAD, caption=Text(caption), pad_edge=False, collapse_padding=True)
    for column, heading in enumerate(headings):
        table.add_column(heading, justify="right" if numbers and column else "left", overflow="fold")
    for row in body:
        table.add_row(*map(Text, row))
    Console().print(table)

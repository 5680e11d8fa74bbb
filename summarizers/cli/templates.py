"""What every HTML page is made with, so that users' text stays text in all of them."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from summarizers.cli.display import printable


def templates_in(folder: Path) -> Environment:
    """They escape every value, and have the filter `printable`."""
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["printable"] = printable
    return environment

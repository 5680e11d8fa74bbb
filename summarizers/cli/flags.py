"""Options and error handling that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from summarizers.errors import ConfigurationError, DeviceError

ModelOption = Annotated[
    Path | None, typer.Option("--model", envvar="STANDFIRST_MODEL", help="A model folder; default: the bundled one.")
]
DeviceOption = Annotated[str, typer.Option("--device", envvar="STANDFIRST_DEVICE", help="auto, cpu, cuda or cuda:N.")]


@contextmanager
def clear_errors() -> Iterator[None]:
    """Ends the command with one line: status 2 for wrong settings, 1 for a run that failed."""
    try:
        yield
    except (ConfigurationError, DeviceError, OSError) as error:
        typer.echo(f"standfirst: {error}", err=True)
        raise typer.Exit(2 if isinstance(error, ConfigurationError) else 1) from error

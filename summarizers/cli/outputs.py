"""Keeps a command from writing its output over a file that the user needs."""

from collections.abc import Iterable
from pathlib import Path

from summarizers.errors import ConfigurationError


def refuse_to_overwrite(flag: str, output: Path | None, inputs: Iterable[Path | None]) -> None:
    """Raises ConfigurationError if the output is one of the inputs, under any name."""
    if output and output.exists() and any(file and file.exists() and file.samefile(output) for file in inputs):
        raise ConfigurationError(f"{flag} would overwrite the input {output}: name another file")

"""Flags and error handling that several commands share."""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from summarizers.cli.settings import PREFIX, Settings
from summarizers.errors import ConfigurationError, DeviceError

Command = Callable[..., None]

ModelOption = Annotated[
    Path | None, typer.Option("--model", envvar="STANDFIRST_MODEL", help="A model folder, or `bundled` (default).")
]
DeviceOption = Annotated[str, typer.Option("--device", envvar="STANDFIRST_DEVICE", help="auto, cpu, cuda or cuda:N.")]
LanguagesOption = Annotated[
    Path | None,
    typer.Option("--languages", envvar="STANDFIRST_LANGUAGES", help="A folder of further language files."),
]
GradesOption = Annotated[
    list[Path] | None,
    typer.Option("--grades", exists=True, dir_okay=False, help="Articles whose sentences are graded; repeatable."),
]


@contextmanager
def clear_errors() -> Iterator[None]:
    """Ends the command with one line: status 2 for wrong settings, 1 for a run that failed."""
    try:
        yield
    except (ConfigurationError, DeviceError, OSError) as error:
        typer.echo(f"standfirst: {error}", err=True)
        raise typer.Exit(2 if isinstance(error, ConfigurationError) else 1) from error


def with_settings(command: Command, on_errors: Callable[[], AbstractContextManager[None]] = clear_errors) -> Command:
    """Replaces a command's parameter `settings` by one flag for each field of its class.

    The settings class, not typer, reads the variables and checks the values, so flags and variables cannot drift apart.
    """
    own = dict(inspect.signature(command).parameters)
    kind: type[Settings] = own.pop("settings").annotation

    @functools.wraps(command)
    def run(**values: Any) -> None:
        given = {name: value for name, value in values.items() if name not in own and value is not None}
        with on_errors():
            settings = kind.load(**given)
        command(settings=settings, **{name: values[name] for name in own})

    # The command's own fields come first in its help, and then those that it shares with others.
    classes = [base for base in kind.__mro__ if issubclass(base, Settings)]
    declared_by = {name: base for base in classes for name in base.model_fields}
    flags = [_flag(name, base) for base in classes for name in base.model_fields if declared_by[name] is base]
    parameters = [*own.values(), *flags]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _flag(name: str, kind: type[Settings]) -> inspect.Parameter:
    field = kind.model_fields[name]
    is_switch = field.annotation is bool
    option = typer.Option(
        help=f"{field.description} {PREFIX}{name.upper()}",
        show_default=str(field.default) if field.default and not is_switch else False,
        metavar=None if is_switch else "VALUE",
        rich_help_panel=kind.help_panel,
    )
    annotation = Annotated[bool | None, option] if is_switch else Annotated[str | None, option]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)

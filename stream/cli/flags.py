"""Gives a command one flag for each field of its settings, so that flags and variables cannot drift apart."""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from pydantic.fields import FieldInfo

from stream.settings import PREFIX, ClusterSettings, ProcessingSettings
from summarizers.cli.flags import clear_errors
from summarizers.errors import ConfigurationError

_PANELS = {
    "ClusterSettings": "Cluster",
    "ProcessingSettings": "Processing",
    "WorkerSettings": "Worker",
    "ReplaySettings": "Replay",
}


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Replaces the parameter `settings` by flags. The settings class, not typer, reads variables and checks values."""
    own = dict(inspect.signature(command).parameters)
    kind: type[ClusterSettings] = own.pop("settings").annotation
    declared = [(base, name) for base in kind.__mro__ if base.__name__ in _PANELS for name in base.__annotations__]
    flags = [_flag(name, kind.model_fields[name], _PANELS[base.__name__]) for base, name in declared]

    @functools.wraps(command)
    def run(**values: Any) -> None:
        given = {name: value for name, value in values.items() if name not in own and value is not None}
        with _logged_errors() if issubclass(kind, ProcessingSettings) else clear_errors():
            settings = kind.load(**given)
        command(settings=settings, **{name: values[name] for name in own})

    parameters = [*own.values(), *flags]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


@contextmanager
def _logged_errors() -> Iterator[None]:
    """The worker and replay speak in log lines, also of the settings from which their log would be set up."""
    try:
        yield
    except ConfigurationError as error:
        from stream.monitoring import logs

        logs.configure(ClusterSettings.model_construct())
        logs.log.error("failed", error=str(error))
        raise typer.Exit(2) from error


def _flag(name: str, field: FieldInfo, panel: str) -> inspect.Parameter:
    is_switch = field.annotation is bool
    option = typer.Option(
        help=f"{field.description} {PREFIX}{name.upper()}",
        show_default=str(field.default) if field.default and not is_switch else False,
        metavar=None if is_switch else "VALUE",
        rich_help_panel=panel,
    )
    annotation = Annotated[bool | None, option] if is_switch else Annotated[str | None, option]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)

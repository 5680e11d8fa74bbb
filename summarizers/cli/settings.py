"""Settings: each field is a flag and a `STANDFIRST_*` variable, and is checked at start."""

from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from summarizers.devices.device import Device
from summarizers.errors import ConfigurationError
from summarizers.inputs.files import read_patterns
from summarizers.inputs.paths import parse_paths
from summarizers.options import PlainOptions, problems_in
from summarizers.pipeline import Summarizer

PREFIX = "STANDFIRST_"


class Settings(BaseSettings):
    """The base of every command's settings."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, frozen=True, allow_inf_nan=False, enable_decoding=False
    )

    help_panel: ClassVar[str] = "Settings"
    """The heading in `--help` of the fields that this class adds."""

    @classmethod
    def load(cls, **flags: Any) -> Self:
        """A flag overrules its variable, and a variable the default. Raises ConfigurationError."""
        try:
            return cls(**flags)
        except ValidationError as error:
            problems = [f"{spelled(name)}: {text}" if name else text for name, text in problems_in(error)]
            # Not chained: pydantic's own message quotes the values, and one may be a password.
            raise ConfigurationError("; ".join(problems)) from None


def _paths(value: object) -> object:
    return parse_paths(value) if value and isinstance(value, str) else value or {}


class ArticleSettings(Settings):
    """What every command that reads article events takes."""

    help_panel = "Articles"

    fields: Annotated[dict[str, str], BeforeValidator(_paths)] = Field(
        {}, description="Your own article schema, such as id=uuid,body=parts.*.content,intro=dek."
    )


class SummarizerSettings(ArticleSettings, PlainOptions):  # type: ignore[misc]
    """What every command that captions takes: the options of `summarizers/options.py`, and where to find things."""

    help_panel = "Captions and highlights"

    patterns: Path | None = Field(None, description="Regular expressions, one a line, for sentences to leave out.")
    model: Path | None = Field(None, description="A model folder, or `bundled` (default).")
    languages: Path | None = Field(None, description="A folder of further language files, or of replacements.")
    profiles: Path | None = Field(None, description="A TOML file with settings for each publisher.")
    device: str = Field("auto", description="auto, cpu, cuda or cuda:N.")

    def summarizer(self, device: Device | None = None) -> Summarizer:
        """Makes the summarizer that these settings describe. `device` stands in for the one that they name."""
        return Summarizer(
            model=self.model,
            device=device or self.device,
            languages=self.languages,
            profiles=self.profiles,
            patterns=read_patterns(self.patterns) if self.patterns else (),
            **{name: getattr(self, name) for name in PlainOptions.model_fields},
        )


def spelled(name: str) -> str:
    """A setting as a user writes it: `--batch-size (STANDFIRST_BATCH_SIZE)`."""
    return f"--{name.replace('_', '-')} ({PREFIX}{name.upper()})"

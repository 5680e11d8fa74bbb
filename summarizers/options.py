"""The options that shape one article's result.

Each field is an argument of `Summarizer` and a part of the fingerprint. Those of `PlainOptions` are also flags of every
command that captions, and `STANDFIRST_*` variables.
"""

import hashlib
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, Self

import orjson
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from summarizers.errors import ConfigurationError

DEFAULT_METHOD = "rnn"
CAPTION_CHARS = 300
MIN_CAPTION_CHARS = 10
REVIEW_BELOW = 0.925
MOST_NAMED_CAPTIONS = 16
MOST_ALTERNATIVES = 10

_CAPTION_NAME = re.compile(r"[\w.-]{1,40}")


class PlainOptions(BaseModel):
    """The options that are the same in Python and on a command line. `Options` has the others."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    method: str = Field(default=DEFAULT_METHOD, description="`standfirst methods` lists them.")
    highlight_words: int | None = Field(default=None, description="Words to highlight; default: suits the length.")
    caption_chars: int = Field(default=CAPTION_CHARS, description="The longest caption, in characters.")
    captions: dict[str, int] = Field(default={}, description="Further captions by name and length: push=90,card=160.")
    alternatives: int = Field(default=0, ge=0, le=MOST_ALTERNATIVES, description="How many other captions to offer.")
    judge: Literal["quick", "careful"] = Field(
        default="quick", description="quick, or careful: better captions from a transformer, which takes far longer."
    )
    review_below: float = Field(
        default=REVIEW_BELOW, ge=0, le=1, description="Mark a caption for review if its confidence is below this."
    )

    @field_validator("judge", mode="before")
    @classmethod
    def _ignore_case(cls, name: object) -> object:
        return name.strip().lower() if isinstance(name, str) else name

    @field_validator("highlight_words")
    @classmethod
    def _check_words(cls, words: int | None) -> int | None:
        if words is not None and words < 1:
            raise ValueError(f"must be 1 or more, not {words}")
        return words

    @field_validator("caption_chars")
    @classmethod
    def _check_length(cls, characters: int) -> int:
        if characters < MIN_CAPTION_CHARS:
            raise ValueError(f"must be {MIN_CAPTION_CHARS} or more, not {characters}")
        return characters

    @field_validator("captions", mode="before")
    @classmethod
    def _read_named_lengths(cls, value: object) -> object:
        if not isinstance(value, str):
            return {} if value is None else value
        pairs = [item.partition("=") for item in value.split(",") if item.strip()]
        lengths = {name.strip(): length.strip() for name, _, length in pairs}
        if len(lengths) < len(pairs) or not all(map(str.isdecimal, lengths.values())):
            raise ValueError("write name=characters, each name once and with commas between several: push=90,card=160")
        return lengths

    @field_validator("captions")
    @classmethod
    def _check_named_lengths(cls, lengths: dict[str, int]) -> dict[str, int]:
        if len(lengths) > MOST_NAMED_CAPTIONS:
            raise ValueError(f"takes {MOST_NAMED_CAPTIONS} names at most")
        if not all(map(_CAPTION_NAME.fullmatch, lengths)):
            raise ValueError("a name has 1 to 40 letters, digits, dots, hyphens or underscores")
        return {name: cls._check_length(characters) for name, characters in lengths.items()}


class Options(PlainOptions):
    """How one article is summarized. The articles of a batch may each have their own."""

    patterns: tuple[str, ...] = ()
    """Regular expressions. A sentence that matches one, in any letter case, is never picked."""
    banned: tuple[str, ...] = ()
    """Sentences that are never picked, as an editor quotes them: whole, shortened or in part."""

    @classmethod
    def checked(cls, **values: Any) -> Self:
        """Raises ConfigurationError, which names each option that is wrong."""
        try:
            return cls(**values)
        except ValidationError as error:
            raise ConfigurationError("; ".join(f"{name}: {text}" for name, text in problems_in(error))) from None

    @field_validator("patterns", mode="before")
    @classmethod
    def _refuse_one_string(cls, patterns: object) -> object:
        if isinstance(patterns, str):
            raise ValueError("must be a list of regular expressions, not one string")
        return patterns

    @field_validator("patterns")
    @classmethod
    def _check_patterns(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
        if "" in patterns:
            raise ValueError("an empty one would match every sentence")
        for pattern in patterns:
            try:
                re.compile(pattern, re.IGNORECASE)
            except (re.error, OverflowError) as error:
                raise ValueError(f"{pattern!r} is no regular expression: {error}") from error
        return patterns

    @cached_property
    def compiled_patterns(self) -> tuple[re.Pattern[str], ...]:
        return tuple(re.compile(pattern, re.IGNORECASE) for pattern in self.patterns)

    @property
    def judge_parts(self) -> tuple[str, ...]:
        """The parts of a model folder that grade the captions."""
        return ("judge", "careful-judge") if self.judge == "careful" else ("judge",)

    def fingerprint(self, method: str, model: str, checksums: Sequence[str]) -> str:
        """A hash of these options, the method's and the model's name, and the checksums of the files in use.

        Stored event ids and replay checkpoints are built on it. So the first options keep their places in the list,
        and an option that was added later counts only where it differs from its default.
        """
        facts: list[object] = [method, model, checksums, self.highlight_words, self.caption_chars, self.patterns]
        listed = {"method", "highlight_words", "caption_chars", "patterns"}
        if others := self.model_dump(mode="json", exclude=listed, exclude_defaults=True):
            facts.append(others)
        return hashlib.sha256(orjson.dumps(facts)).hexdigest()


def problems_in(error: ValidationError) -> list[tuple[str, str]]:
    """Each wrong field's name and what is wrong with it. The name is empty where several fields do not go together."""
    return [
        (str(problem["loc"][0]) if problem["loc"] else "", problem["msg"].removeprefix("Value error, "))
        for problem in error.errors()
    ]

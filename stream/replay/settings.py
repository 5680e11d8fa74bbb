"""Which articles a replay takes, and how it is split and paced."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, FilePath, NonNegativeInt, model_validator

from stream.settings import ProcessingSettings, items
from summarizers.cli.settings import spelled

OPEN_END = 2**63 - 1


def _time(value: Any) -> Any:
    try:
        time = datetime.fromisoformat(value.strip().upper()) if isinstance(value, str) else value
    except ValueError:
        raise ValueError("write a date or a time, such as 2026-03-01 or 2026-03-01T12:00+01:00") from None
    return time if time is None or time.tzinfo else time.replace(tzinfo=UTC)


def _ranges(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    ranges = []
    for item in items(value):
        match = re.fullmatch(r"(\d{1,9}):(\d{1,18})(-(\d{0,18}))?", item)
        if not match:
            raise ValueError("write partition:first-last, partition:first- or partition:offset, with commas")
        first, last = int(match[2]), int(match[4] or OPEN_END) if match[3] else int(match[2])
        if last < first:
            raise ValueError(f"{item} ends before it starts")
        ranges.append((int(match[1]), first, last))
    return ranges


Time = Annotated[datetime | None, BeforeValidator(_time)]


class ReplaySettings(ProcessingSettings):
    """An article is replayed if it meets every condition that is given."""

    help_panel = "Replay"

    since: Time = Field(None, description="Records from this time on (ISO 8601; UTC unless it says otherwise).")
    until: Time = Field(None, description="Records before this time.")
    offsets: Annotated[list[tuple[int, int, int]], BeforeValidator(_ranges)] = Field(
        [], description="Ranges, ends included, such as 0:100-199,1:5000-."
    )
    ids: Annotated[list[str], BeforeValidator(items)] = Field([], description="Article ids, with commas.")
    ids_file: FilePath | None = Field(None, description="Article ids, one a line.")
    publishers: Annotated[list[str], BeforeValidator(items)] = Field([], description="Publishers' names, with commas.")
    dead_letters: bool = Field(False, description="The records that the dead-letter topic names.")
    partitions: Annotated[list[NonNegativeInt], BeforeValidator(items)] = Field(
        [], description="Only these partitions, with commas."
    )
    shards: int = Field(1, ge=1, description="How many replays share the partitions.")
    shard: int = Field(0, ge=0, description="Which of them this is, from 0.")
    rate: float | None = Field(None, gt=0, description="The most articles a second.")
    dry_run: bool = Field(False, description="Count, and publish nothing.")
    diff: bool = Field(False, description="List the captions that would change, and publish nothing.")
    diff_format: Annotated[Literal["json", "html"], BeforeValidator(lambda value: str(value).strip().lower())] = Field(
        "json", description="Of that list: json, a line for each caption, or html, a page."
    )
    only_changed: bool = Field(False, description="Publish only the articles whose caption changes.")
    restart: bool = Field(False, description="Start over, though an equal replay was cut short.")

    @model_validator(mode="after")
    def _check_range(self) -> Self:
        if self.shard >= self.shards:
            raise ValueError(f"{spelled('shard')} counts from 0 and must be below {spelled('shards')}")
        if self.since and self.until and self.since >= self.until:
            raise ValueError(f"{spelled('since')} must be before {spelled('until')}")
        if self.diff_format != "json" and not self.diff:
            raise ValueError(f"{spelled('diff_format')} needs {spelled('diff')}")
        return self

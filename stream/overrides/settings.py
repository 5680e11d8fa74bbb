"""The settings of `standfirst override`."""

from typing import Self

from pydantic import model_validator

from stream.settings import CaptionSettings
from summarizers.cli.settings import spelled


class OverrideSettings(CaptionSettings):
    """The same as the workers', so that one set of variables serves both."""

    @model_validator(mode="after")
    def _check_topic(self) -> Self:
        if not self.override_topic:
            raise ValueError(f"name the topic that the workers take decisions from, with {spelled('override_topic')}")
        if self.override_topic in (self.article_topic, self.caption_topic, self.dead_letter_topic):
            raise ValueError(f"{spelled('override_topic')} must be a topic of its own")
        return self

    @property
    def topic(self) -> str:
        return self.override_topic or ""

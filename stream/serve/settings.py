"""The settings of `standfirst serve`."""

from pydantic import Field

from stream.settings import LogSettings
from summarizers.cli.settings import SummarizerSettings


class ServeSettings(SummarizerSettings, LogSettings):  # type: ignore[misc]
    help_panel = "Server"

    http_host: str = Field("127.0.0.1", min_length=1, description="Where to listen.")
    http_port: int = Field(6066, ge=0, lt=2**16, description="The port; 0 takes a free one.")
    max_request_bytes: int = Field(2_000_000, ge=1_000, le=100_000_000, description="The largest request body.")

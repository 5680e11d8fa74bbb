"""One real `standfirst serve` for all of these tests, on a free port of the loopback address."""

import os
import sys
from contextlib import contextmanager

import pytest

from tests.stream.rig import Process

PROFILES = """
[publishers.'Courier <b>"East"']
caption_chars = 120
captions = {alert = 60}
patterns = ["harbour dues"]
"""
SHAPING = ("--fields", "id=uuid,body=parts.*.html,intro=dek")
LIMIT = 20_000


def start(folder, *flags):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("STANDFIRST_")}
    return Process([sys.executable, "-m", "stream", "serve", *map(str, flags)], environment, folder / "serve")


@contextmanager
def running(folder, *flags):
    """The process, and the address of its page."""
    process = start(folder, "--http-port", 0, *flags)
    try:
        yield process, process.wait_for("listening")["url"]
    finally:
        process.kill()


@pytest.fixture(scope="package")
def shaping(tmp_path_factory):
    """The flags that shape the server's results."""
    profiles = tmp_path_factory.mktemp("profiles") / "profiles.toml"
    profiles.write_text(PROFILES)
    return [*SHAPING, "--profiles", str(profiles)]


@pytest.fixture(scope="package")
def url(tmp_path_factory, shaping):
    with running(tmp_path_factory.mktemp("serve"), *shaping, "--max-request-bytes", LIMIT) as (process, address):
        yield address
        assert not process.logged("request_failed")
        assert "ferry" not in process.stderr, "an article's text is in the log"

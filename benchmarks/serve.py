"""How long `standfirst serve` takes to answer, for one article at a time.

python -m benchmarks.serve CORPUS
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import orjson
import typer

from summarizers.inputs.corpora import read_records
from tests.stream.rig import Process

PASSES = 3
VARIANTS = {
    "Default": (),
    "Three named lengths and two alternatives": ("--captions", "push=90,card=160,letter=400", "--alternatives", "2"),
}


def _milliseconds(url: str, events: Sequence[bytes]) -> Iterator[float]:
    """From before each request is sent until its answer is read, on one open connection. The first counts too."""
    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        for event in events:
            started = time.perf_counter()
            connection.request("POST", "/v1/summarize", event, {"Content-Type": "application/json"})
            response = connection.getresponse()
            answer = response.read()
            yield (time.perf_counter() - started) * 1000
            if response.status != 200:
                raise RuntimeError(f"the server answered {response.status}: {answer!r}")


def _measure(flags: Sequence[str], events: Sequence[bytes]) -> list[float]:
    """The real command, without the variables that would set its options or limit its threads."""
    environment = {name: value for name, value in os.environ.items() if name in ("HOME", "PATH")}
    command = [sys.executable, "-m", "stream", "serve", "--http-port", "0", "--device", "cpu", *flags]
    with tempfile.TemporaryDirectory() as folder:
        server = Process(command, environment, Path(folder, "serve"))
        try:
            return list(_milliseconds(server.wait_for("listening")["url"], events))
        finally:
            server.stop()


def main(corpus: Path) -> None:
    """Prints a Markdown table. The events name no format and no language, so both are detected."""
    articles = [article for record in read_records([corpus]) for article in record.articles]
    events = [orjson.dumps({"id": one.id, "title": one.title, "body": one.body}) for one in articles] * PASSES
    print("| Settings | Requests | p50 | p99 | Slowest |\n| --- | ---: | ---: | ---: | ---: |")
    for name, flags in VARIANTS.items():
        times = " | ".join(f"{ms:.1f} ms" for ms in np.percentile(_measure(flags, events), [50, 99, 100]))
        print(f"| {name} | {len(events):,} | {times} |", flush=True)


if __name__ == "__main__":
    typer.run(main)

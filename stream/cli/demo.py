"""The real worker, in a process of its own, on an embedded broker: articles go in and captions are read back."""

import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO

import orjson
from rich.console import Console

from stream.cli import publish
from stream.cli.embedded import embedded_broker
from stream.errors import ServiceError
from stream.kafka.publisher import Publisher
from stream.kafka.reader import Reader
from stream.kafka.topics import Topics
from stream.processing import articles, events
from stream.records import Output, Record
from stream.settings import ProcessingSettings
from summarizers.cli.display import card, card_for
from summarizers.cli.settings import PREFIX, SummarizerSettings
from summarizers.errors import ConfigurationError
from summarizers.inputs.files import Entry

SAMPLES = Path(__file__).parents[1] / "samples.jsonl"
_LARGEST_RECORD = 4_000_000


class _Worker:
    def __init__(self, process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
        self._process, self._log = process, log

    def check(self) -> None:
        """Raises the worker's own error, once it has ended."""
        if (status := self._process.poll()) is None:
            return
        self._log.seek(0)
        last = (self._log.read().decode(errors="replace").splitlines() or [""])[-1].removeprefix("standfirst: ")
        message = orjson.loads(last).get("error", last) if last.startswith("{") else last
        raise ConfigurationError(message) if status == 2 else ServiceError(f"the worker ended ({status}): {message}")


def _as_variable(value: object) -> str:
    return ",".join(f"{name}={item}" for name, item in value.items()) if isinstance(value, dict) else str(value)


@contextmanager
def _worker(address: str, options: SummarizerSettings) -> Iterator[_Worker]:
    """Only the settings that shape captions reach it: the user's others describe their own cluster."""
    environment = {name: value for name, value in os.environ.items() if not name.upper().startswith(PREFIX)}
    ours = {"brokers": address, "http_port": 0, "log_level": "error", "max_message_bytes": _LARGEST_RECORD}
    chosen = options.model_dump(mode="json", exclude_defaults=True)
    environment |= {PREFIX + name.upper(): _as_variable(value) for name, value in (ours | chosen).items()}
    with tempfile.TemporaryFile() as log:
        # -P: a folder named `stream` in the working directory must not stand in for this package.
        command = [sys.executable, "-P", "-m", "stream", "worker"]
        with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stderr=log) as process:
            try:
                yield _Worker(process, log)
            finally:
                process.kill()


def run(entries: Iterable[Entry], options: SummarizerSettings, console: Console) -> Counter[str]:
    """Shows a card for each article, and returns how many had each status."""
    counts: Counter[str] = Counter()

    def rejected(place: str, reason: str) -> None:
        counts["rejected"] += 1
        console.print(card(place, None, f"not published: {reason}"))

    with ExitStack() as stack:
        settings = ProcessingSettings.model_construct(brokers=stack.enter_context(embedded_broker()))
        worker = stack.enter_context(_worker(settings.brokers, options))
        topic, topics = settings.article_topic, Topics(settings)
        topics.ensure([topic, *settings.output_topics])
        publisher = Publisher(settings, {topic: _LARGEST_RECORD}, timeout_s=60)
        readers = [
            stack.enter_context(closing(Reader(settings, name, "demo", dict.fromkeys(topics.partitions(name), 0))))
            for name in (settings.caption_topic, settings.dead_letter_topic)
        ]
        console.print(f"Starting a worker on an embedded broker: {topic} → {settings.caption_topic}", highlight=False)
        # A window at a time, since the embedded broker drops what it has no room for.
        for window in publish.windows(publish.to_outputs(entries, topic, _LARGEST_RECORD, options.fields, rejected)):
            publisher.wait(publisher.send(window))
            for record in _read_back(window, readers, worker):
                counts[_show(record, console)] += 1
    return counts


def _read_back(window: Sequence[Output], readers: Sequence[Reader], worker: _Worker) -> Iterator[Record]:
    """Each article's caption event or dead letter, in the order of the files."""
    arrived: defaultdict[bytes | None, deque[Record]] = defaultdict(deque)
    for article in window:
        # A dead letter without room for its key answers for any article.
        while not (answers := arrived[article.key] or arrived[None]):
            worker.check()
            for record in (record for reader in readers for record in reader.poll(0.05)):
                arrived[record.key].append(record)
        yield answers.popleft()


def _show(record: Record, console: Console) -> str:
    if letter := events.read_dead_letter(record):
        console.print(card(articles.key_text(record), None, f"dead letter: {letter.reason}"))
        return "dead letter"
    event = orjson.loads(record.value or b"")
    console.print(card_for(event["article_id"], event))
    return str(event["status"])

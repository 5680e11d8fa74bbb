"""Runs the processor: in this process, or in several that share this process's device."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue

from stream.processing.children import Child
from stream.processing.processor import Limits, Processor
from stream.records import Record, Result
from stream.settings import ProcessingSettings
from summarizers.devices.lazy_device import LazyDevice
from summarizers.methods import find_method
from summarizers.model import Model, find_folder


class Engine:
    """Warm once it is made. Raises ConfigurationError for a method, model or device that cannot work."""

    def __init__(self, settings: ProcessingSettings) -> None:
        find_method(settings.method)
        self.device = LazyDevice(settings.device, Model(find_folder(settings.model)), settings.threads)
        self._processor = Processor(settings, self.device)
        self.summarizer = self._processor.summarizer
        self._children = [Child(settings, self.device) for _ in range(settings.processes) if settings.processes > 1]
        self._idle: SimpleQueue[Child] = SimpleQueue()
        self._threads = ThreadPoolExecutor(settings.processes, "engine")
        self.slots = 2 * len(self._children) or 1
        """How many batches to keep started, so that no child waits for its next one."""
        try:
            for child in self._children:
                child.wait_until_warm(self.summarizer.fingerprint)
                self._idle.put(child)
        except BaseException:
            self.close()
            raise

    def start(self, records: Sequence[Record], limits: Limits) -> Future[Result]:
        """Processes a batch on another thread."""
        if not records:
            done: Future[Result] = Future()
            done.set_result(Result([], {}))
            return done
        return self._threads.submit(self.process, records, limits)

    def process(self, records: Sequence[Record], limits: Limits) -> Result:
        if not self._children:
            return self._processor.process(records, limits)
        child = self._idle.get()
        try:
            return child.process(records, limits)
        finally:
            self._idle.put(child)

    def check(self) -> None:
        """Raises ServiceError if a child has died, even an idle one."""
        for child in self._children:
            child.check()

    def close(self) -> None:
        for child in self._children:
            child.close()

"""Processes that run the processor, and borrow their parent's device over a pipe."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from numpy.typing import NDArray

from stream.errors import FATAL, ServiceError, describe
from stream.monitoring import logs
from stream.processing.processor import Limits, Processor
from stream.records import Record, Result
from stream.settings import ProcessingSettings
from summarizers.devices.device import Device, Kernel
from summarizers.errors import ConfigurationError

_DEVICE = threading.Lock()
"""One kernel at a time: the device's memory then has to hold one batch, however many children there are."""


class _Call(NamedTuple):
    kernel: Kernel
    arrays: tuple[NDArray[Any], ...]


class Child:
    """The parent's end. One thread at a time uses it, and runs the child's kernels while it waits."""

    def __init__(self, settings: ProcessingSettings, device: Device) -> None:
        # Spawned, since a fork would inherit torch, CUDA and the locks of running threads.
        context = multiprocessing.get_context("spawn")
        self._device = device
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, settings, device.name), daemon=True)
        self._process.start()
        theirs.close()

    def wait_until_warm(self, fingerprint: str) -> None:
        if self._exchange(None) != fingerprint:
            raise ConfigurationError("the model folder or the patterns changed while the processes were starting")

    def process(self, records: Sequence[Record], limits: Limits) -> Result:
        result: Result = self._exchange((records, limits))
        return result

    def check(self) -> None:
        if (status := self._process.exitcode) is not None:
            raise ServiceError(f"preparation process {self._process.pid} ended with status {status}")

    def _exchange(self, request: object) -> Any:
        try:
            self._pipe.send(request)
            while isinstance(message := self._pipe.recv(), _Call):
                self._pipe.send(self._run(message))
        except (EOFError, OSError) as error:
            raise ServiceError(f"preparation process {self._process.pid} ended") from error
        return _or_raise(message)

    def _run(self, call: _Call) -> NDArray[Any] | Exception:
        try:
            with _DEVICE:
                return self._device.run(call.kernel, *call.arrays)
        except Exception as error:  # noqa: BLE001 - the child's summarizer judges it, as if it had run the kernel.
            return error.with_traceback(None)

    def close(self) -> None:
        self._process.kill()
        self._process.join()


class _BorrowedDevice:
    def __init__(self, name: str, pipe: Connection) -> None:
        self.name, self._pipe = name, pipe

    def run(self, kernel: Kernel, *arrays: NDArray[Any]) -> NDArray[Any]:
        self._pipe.send(_Call(kernel, arrays))
        result: NDArray[Any] = _or_raise(self._pipe.recv())
        return result


def _or_raise(message: Any) -> Any:
    if isinstance(message, Exception):
        raise message
    return message


def _serve(pipe: Connection, settings: ProcessingSettings, device_name: str) -> None:
    # Ctrl-C and a supervisor signal the whole process group, but the parent needs its children to drain.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    logs.configure(settings)
    try:
        pipe.recv()
        processor = Processor(settings, _BorrowedDevice(device_name, pipe))
        pipe.send(processor.summarizer.fingerprint)
        while True:
            pipe.send(processor.process(*pipe.recv()))
    except (EOFError, ConnectionError):
        return
    except Exception as error:  # noqa: BLE001 - the parent reports it and ends the run.
        pipe.send(error if isinstance(error, FATAL) else ServiceError(describe(error)))
        threading.Event().wait()  # Ending now would let the parent report a dead process instead of the cause.


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

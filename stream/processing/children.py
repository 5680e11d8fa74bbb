"""Processes that run the processor, and borrow their parent's device over a pipe."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, TypeVar

import numpy as np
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

_Answer = TypeVar("_Answer")


class _Call(NamedTuple):
    """A child's request to run a kernel on the parent's device."""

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
        if self._exchange(None, str) != fingerprint:
            raise ConfigurationError("the model folder or the patterns changed while the processes were starting")

    def process(self, records: Sequence[Record], limits: Limits) -> Result:
        return self._exchange((records, limits), Result)

    def check(self) -> None:
        if (status := self._process.exitcode) is not None:
            raise ServiceError(f"preparation process {self._process.pid} ended with status {status}")

    def _exchange(self, request: object, answer_type: type[_Answer]) -> _Answer:
        """Sends a request, and runs the child's kernels until it answers."""
        try:
            self._pipe.send(request)
            while isinstance(message := self._pipe.recv(), _Call):
                self._pipe.send(self._run(message))
        except (EOFError, OSError) as error:
            raise ServiceError(f"preparation process {self._process.pid} ended") from error
        return _answer_or_error(message, answer_type)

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
        return _answer_or_error(self._pipe.recv(), np.ndarray)


def _answer_or_error(message: object, answer_type: type[_Answer]) -> _Answer:
    """The other end of the pipe sends either its answer or the error that it met."""
    if isinstance(message, answer_type):
        return message
    raise message if isinstance(message, Exception) else ServiceError(f"a process sent no {answer_type.__name__}")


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

"""Runs kernels with torch: the one place where arrays cross to the CPU or GPU and back."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from summarizers.devices.device import Forward, Kernel
from summarizers.errors import ConfigurationError, DeviceError, DeviceMemoryError
from summarizers.model import Model

_ONE_KERNEL_AT_A_TIME = Lock()
"""Torch's settings belong to the whole process, and each kernel changes them while it runs."""


class Placement(NamedTuple):
    """What a kernel is built from: the model with its weights, and where and in which precision to put them."""

    model: Model
    device: torch.device
    dtype: torch.dtype


def choose_device(name: str) -> torch.device:
    """The device for `auto`, `cpu`, `cuda` or `cuda:N`."""
    match = re.fullmatch(r"auto|cpu|cuda(?::(\d+))?", name.lower())
    if not match:
        raise ConfigurationError(f"unknown device '{name}': choose auto, cpu, cuda or cuda:N")
    if match[0] == "cpu" or (match[0] == "auto" and not torch.cuda.is_available()):
        return torch.device("cpu")
    index, found = int(match[1] or 0), torch.cuda.device_count()
    if index >= found:
        raise ConfigurationError(f"device '{name}' is not there: torch {torch.__version__} sees {found} GPUs")
    return torch.device("cuda", index)


class TorchDevice:
    """A `Device` in this process.

    The CPU computes in 64 bits: matrix products round differently for each batch shape, and in 32 bits that
    shows in the published scores. A GPU computes in 32 bits.

    Without `threads`, a small kernel takes one and a large one as many as torch is set to.
    """

    def __init__(self, name: str, model: Model, threads: int | None = None) -> None:
        self._device, self._threads = choose_device(name), threads
        self._on_gpu = self._device.type == "cuda"
        self._dtype = torch.float32 if self._on_gpu else torch.float64
        self._placement = Placement(model, self._device, self._dtype)
        self._built: dict[Kernel, Forward] = {}

    @property
    def name(self) -> str:
        return str(self._device)

    def memory_bytes(self) -> int | None:
        """The GPU memory that this process holds; None on the CPU."""
        return torch.cuda.memory_reserved(self._device) if self._on_gpu else None

    def run(self, kernel: Kernel, *arrays: NDArray[Any]) -> NDArray[Any]:
        threads = self._threads or (None if kernel.is_large else 1)
        try:
            with _ONE_KERNEL_AT_A_TIME, _with_threads(threads), self._full_precision():
                forward = self._forward(kernel)
                with torch.inference_mode():
                    result = forward(*map(self._send, arrays)).cpu().numpy()
        except torch.OutOfMemoryError as error:
            raise DeviceMemoryError(f"{self.name} is out of memory") from error
        except RuntimeError as error:
            raise DeviceError(f"kernel '{kernel.name}' failed on {self.name}: {error}") from error
        if not np.isfinite(result).all():
            raise DeviceError(f"kernel '{kernel.name}' gave numbers that are not finite on {self.name}")
        return result

    def _full_precision(self) -> AbstractContextManager[None]:
        """cuDNN runs recurrent layers in TF32 by default. That has 10 bits of precision, which shows in the scores."""
        return torch.backends.cudnn.flags(enabled=True, allow_tf32=False) if self._on_gpu else nullcontext()

    def _forward(self, kernel: Kernel) -> Forward:
        if kernel not in self._built:
            placement = self._placement._replace(model=Model(kernel.model)) if kernel.model else self._placement
            self._built[kernel] = kernel.build(placement, *kernel.arguments)
        return self._built[kernel]

    def _send(self, array: NDArray[Any]) -> torch.Tensor:
        tensor = torch.from_numpy(array)
        if tensor.is_floating_point():
            tensor = tensor.to(self._dtype)
        return (tensor.pin_memory() if self._on_gpu else tensor).to(self._device, non_blocking=True)


@contextmanager
def _with_threads(threads: int | None) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(threads or before)
    try:
        yield
    finally:
        torch.set_num_threads(before)

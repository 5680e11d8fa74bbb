"""Puts off importing torch, which takes seconds and half a gigabyte, until a method runs a network."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from summarizers.devices.device import Kernel
from summarizers.model import Model

if TYPE_CHECKING:
    from summarizers.devices.torch_device import TorchDevice


class LazyDevice:
    """A `TorchDevice` that is opened by its first kernel. Until then all work is the CPU's, and its name says so.

    A GPU that is asked for by name is opened at once, so that a wrong or missing one is an error at the start.
    """

    def __init__(self, name: str, model: Model, threads: int | None = None) -> None:
        self._name, self._model, self._threads = name, model, threads
        self.name = "cpu"
        if name.lower() not in ("auto", "cpu"):
            self.name = self._opened.name

    @cached_property
    def _opened(self) -> "TorchDevice":
        from summarizers.devices.torch_device import TorchDevice

        return TorchDevice(self._name, self._model, self._threads)

    def run(self, kernel: Kernel, *arrays: NDArray[Any]) -> NDArray[Any]:
        self.name = self._opened.name
        return self._opened.run(kernel, *arrays)

    def memory_bytes(self) -> int | None:
        """The GPU memory that this process holds; None on the CPU."""
        return None if self.name == "cpu" else self._opened.memory_bytes()

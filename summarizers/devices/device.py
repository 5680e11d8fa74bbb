"""The boundary between preparing text and the CPU or GPU: arrays go in and one array comes out.

This module does not import torch. So processes that only prepare text can share one device in another process.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from numpy.typing import NDArray

if TYPE_CHECKING:
    from torch import Tensor

Forward = Callable[..., "Tensor"]
"""A network that is ready to run. It takes a tensor for each array that was sent."""


class Kernel(NamedTuple):
    """A computation that a device can run, such as a network. `name` is for error messages.

    The device calls `build(placement, *arguments)` once, and keeps the result. A kernel travels between processes,
    so `build` must be a function at the top level of a module. It imports torch inside its body, so that only the
    process with the device pays for that.
    """

    name: str
    build: Callable[..., Forward]
    arguments: tuple[str | int | float, ...] = ()
    model: Path | None = None
    """The model folder with its weights, where that is not the one that the device was opened with."""
    is_large: bool = False
    """Whether it gains from several threads on a CPU. Around a small network they only spin while they wait."""


class Device(Protocol):
    @property
    def name(self) -> str:
        """`cpu` or `cuda:N`."""

    def run(self, kernel: Kernel, *arrays: NDArray[Any]) -> NDArray[Any]:
        """Runs a kernel. Raises DeviceMemoryError when the input is too large, else DeviceError if it fails."""


class SharedDevice:
    """A device as a further model sees it: every kernel is built from that model's weights."""

    def __init__(self, device: Device, model: Path) -> None:
        self._device, self._model = device, model

    @property
    def name(self) -> str:
        return self._device.name

    def run(self, kernel: Kernel, *arrays: NDArray[Any]) -> NDArray[Any]:
        return self._device.run(kernel._replace(model=self._model), *arrays)

"""The seam between preparing text and the device: arrays go in and one array comes out.

Nothing on this side imports torch, so processes that only prepare text can share one device in another process.
"""

from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray


class Kernel(NamedTuple):
    """Names `summarizers.kernels.<module>.build(model, device, dtype, *arguments)`, which returns what is run."""

    module: str
    arguments: tuple[str | int | float, ...] = ()


class Device(Protocol):
    @property
    def name(self) -> str:
        """`cpu` or `cuda:N`."""

    def run(self, kernel: Kernel, *arrays: NDArray[Any]) -> NDArray[Any]:
        """Runs a kernel. Raises DeviceMemoryError when the input is too large, else DeviceError if it fails."""

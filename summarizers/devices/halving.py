"""Lets a batch that is too large for the device run in halves."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from summarizers.errors import DeviceMemoryError

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_batches_that_fit(run: Callable[[Sequence[Item]], Sequence[Result]], items: Sequence[Item]) -> Sequence[Result]:
    """`run` gives a result for each item. Raises DeviceMemoryError if a single item is too large."""
    try:
        return run(items) if items else []
    except DeviceMemoryError:
        if len(items) == 1:
            raise
    # Outside the handler, whose traceback would keep the failed batch's tensors alive.
    half = len(items) // 2
    return [*in_batches_that_fit(run, items[:half]), *in_batches_that_fit(run, items[half:])]

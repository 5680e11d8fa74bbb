"""The service's own error, and how any error is told without quoting an article."""

import signal
import traceback
from pathlib import Path

from summarizers.errors import ConfigurationError, DeviceError


class ServiceError(OSError):
    """The run cannot go on: the cluster, a process or the machine failed. Nothing unconfirmed is committed."""


class NotAllowedError(ServiceError):
    """The account lacks a right."""


class InterruptedRunError(ServiceError):
    """A signal has ended a replay."""

    def __init__(self, by: signal.Signals) -> None:
        super().__init__(f"interrupted by {by.name}: run the same command again to resume")
        self.status = 128 + by if by == signal.SIGTERM else 1
        """SIGTERM's is the usual 143, so that a supervisor can tell it from a failure and start the replay again."""


FATAL = (ConfigurationError, DeviceError, MemoryError, OSError)
"""Errors that are never an article's fault, and whose messages quote no article."""


def describe(error: BaseException) -> str:
    """One line for a log or a header. An unforeseen error is named by its type and place: it may quote a body."""
    if isinstance(error, FATAL):
        return " ".join(str(error).split()) or type(error).__name__
    frames = traceback.extract_tb(error.__traceback__)[-1:]
    return type(error).__name__ + "".join(f" at {Path(frame.filename).name}:{frame.lineno}" for frame in frames)

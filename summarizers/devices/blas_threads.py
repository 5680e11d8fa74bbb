"""Keeps numpy's matrix products on one thread while articles are summarized.

They are too small to share out. Further threads only spin while they wait, which doubles the CPU time.
"""

from contextlib import ExitStack
from functools import cached_property
from threading import Lock

from threadpoolctl import ThreadpoolController


class _OneThread:
    """The setting belongs to the whole process. So the first caller to enter sets it, and the last puts it back."""

    def __init__(self) -> None:
        self._lock, self._callers, self._restore = Lock(), 0, ExitStack()

    @cached_property
    def _libraries(self) -> ThreadpoolController:
        return ThreadpoolController().select(user_api="blas")

    def __enter__(self) -> None:
        with self._lock:
            if not self._callers:
                self._restore.enter_context(self._libraries.limit(limits=1))
            self._callers += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._callers -= 1
            if not self._callers:
                self._restore.close()


one_blas_thread = _OneThread()

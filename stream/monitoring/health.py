"""The watchdog, and the HTTP server for probes and metrics."""

import faulthandler
import multiprocessing
import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Mapping
from http import HTTPStatus
from http.server import ThreadingHTTPServer

from prometheus_client import CollectorRegistry, MetricsHandler

from stream.errors import ServiceError
from stream.monitoring.logs import log

_TICK_S = 0.5


class Watchdog:
    """Ends the process when nothing has moved for `timeout_s`. Liveness fails halfway there."""

    def __init__(self, timeout_s: float) -> None:
        self._timeout_s = timeout_s
        self._moved_at = float("inf")
        self._stopped = threading.Event()

    def start(self, activity: Callable[[], str], grace_s: float = 0) -> None:
        self._moved_at = time.monotonic() + grace_s
        self._thread = threading.Thread(target=self._watch, args=(activity,), name="watchdog", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """For good. Only one watchdog of a process may run at a time, since they share the fault handler."""
        self._moved_at = float("inf")
        self._stopped.set()
        self._thread.join()
        faulthandler.cancel_dump_traceback_later()

    def progress(self, grace_s: float = 0) -> None:
        self._moved_at = time.monotonic() + grace_s

    def is_live(self) -> bool:
        return time.monotonic() - self._moved_at < self._timeout_s / 2

    def _watch(self, activity: Callable[[], str]) -> None:
        while (still := time.monotonic() - self._moved_at) < self._timeout_s:
            # Native code that never lets go of the interpreter, such as a runaway pattern, stops this thread too.
            faulthandler.dump_traceback_later(self._timeout_s + 2 * _TICK_S, exit=True, file=sys.__stderr__ or 2)
            if self._stopped.wait(_TICK_S):
                return
        log.error("stuck", seconds=round(still), activity=activity())
        for child in multiprocessing.active_children():  # One that is stuck would not notice its parent's end.
            child.kill()
        os._exit(1)


def serve(host: str, port: int, probes: Mapping[str, Callable[[], bool]], registry: CollectorRegistry) -> None:
    """Answers `/metrics` and the paths in `probes` on threads of its own, so also when the event loop is stuck."""

    class Handler(MetricsHandler.factory(registry)):  # type: ignore[misc]
        timeout = 10

        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            if path == "/metrics":
                super().do_GET()
            elif path in probes:
                self._answer(HTTPStatus.OK if probes[path]() else HTTPStatus.SERVICE_UNAVAILABLE)
            else:
                self._answer(HTTPStatus.NOT_FOUND)

        def _answer(self, status: HTTPStatus) -> None:
            self.send_response(status)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(f"{status.phrase}\n".encode())

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

        def handle_error(self, request: object, client_address: object) -> None:
            """A prober that hangs up early is no news, and the default would print a traceback into the log."""

    try:
        server = Server((host, port), Handler)
    except OSError as error:
        advice = "choose another --http-port, or 0 for none"
        raise ServiceError(f"cannot serve probes on {host}:{port}: {error.strerror}; {advice}") from error
    threading.Thread(target=server.serve_forever, name="http", daemon=True).start()

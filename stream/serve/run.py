"""Starts the server, and stops it on a signal."""

import asyncio
import signal

from aiohttp import web

from stream.errors import ServiceError
from stream.monitoring.logs import log
from stream.serve.routes import create_app
from stream.serve.settings import ServeSettings
from summarizers import Summarizer
from summarizers.cli.collector import freeze_loaded_objects

_DRAIN_S = 10
"""How long the requests in progress may still take after a signal."""


def serve_until_stopped(settings: ServeSettings) -> None:
    """The port opens only once the model is warm, so an open port means ready."""
    summarizer = settings.summarizer()
    freeze_loaded_objects()
    asyncio.run(_serve(settings, summarizer))


async def _serve(settings: ServeSettings, summarizer: Summarizer) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    # With cancellation, an article whose client has hung up gives up its place in the queue.
    runner = web.AppRunner(
        create_app(settings, summarizer), access_log=None, handler_cancellation=True, shutdown_timeout=_DRAIN_S
    )
    await runner.setup()
    try:
        url = await _listen(runner, settings.http_host, settings.http_port)
        log.info("listening", url=url, method=summarizer.method, model=summarizer.model, device=summarizer.device)
        await stop.wait()
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> str:
    """Opens the port, and gives the address of the page."""
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        advice = "choose another --http-host or --http-port"
        raise ServiceError(f"cannot listen on {host}:{port}: {error.strerror}; {advice}") from error
    host_in_url = f"[{host}]" if ":" in host else host
    return f"http://{host_in_url}:{runner.addresses[0][1]}/"

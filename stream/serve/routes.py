"""What the server answers at each path."""

import asyncio
from codecs import BOM_UTF8
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http import HTTPStatus
from typing import TypeVar

import orjson
from aiohttp import web

from stream.serve.errors import RequestError, errors_as_json, json_response
from stream.serve.preview import FOLDER, Preview
from stream.serve.settings import ServeSettings
from summarizers import Article, Summarizer, Summary
from summarizers.cli.summarize import article_or_rejection
from summarizers.inputs.files import Entry, json_entry

MOST_WAITING = 64
UPLOAD_TIMEOUT_S = 30

_FALLBACK_ID = "request"
_SWITCH = {"": True, "true": True, "1": True, "false": False, "0": False}
_FILE_TYPES = {"style.css": "text/css", "script.js": "text/javascript"}
_HEADERS = {
    # Should an article's markup ever reach the page, it can still run no script and load nothing.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

_Result = TypeVar("_Result")


def create_app(settings: ServeSettings, summarizer: Summarizer) -> web.Application:
    handlers = _Handlers(settings, summarizer)
    app = web.Application(client_max_size=settings.max_request_bytes, middlewares=[errors_as_json])
    app.add_routes(
        [
            web.post("/v1/summarize", handlers.summarize),
            web.get("/", handlers.page),
            web.post("/preview", handlers.preview),
            *(web.get(f"/{name}", partial(_page_file, name)) for name in _FILE_TYPES),
            web.get("/healthz", _probe),
            web.get("/readyz", _probe),
        ]
    )
    app.on_response_prepare.append(_add_headers)
    return app


class _Handlers:
    def __init__(self, settings: ServeSettings, summarizer: Summarizer) -> None:
        self._settings, self._summarizer, self._preview = settings, summarizer, Preview(summarizer)
        self._thread = ThreadPoolExecutor(1, "summarize")
        self._waiting = 0

    async def summarize(self, request: web.Request) -> web.Response:
        explain = _SWITCH.get(request.query.get("explain", "false").lower())
        if explain is None:
            raise RequestError(HTTPStatus.BAD_REQUEST, "'explain' is true or false")
        entry = await self._entry(request)
        summary = await self._in_turn(partial(self._summary_of, entry, explain))
        refusal = HTTPStatus.BAD_REQUEST if entry.error else HTTPStatus.UNPROCESSABLE_ENTITY
        status = refusal if summary.status == "error" else HTTPStatus.OK
        return json_response(status, orjson.dumps(summary.to_dict()))

    async def page(self, _request: web.Request) -> web.Response:
        return web.Response(text=self._preview.page(), content_type="text/html")

    async def preview(self, request: web.Request) -> web.Response:
        entry = await self._entry(request)
        return web.Response(text=await self._in_turn(partial(self._preview.result, entry)), content_type="text/html")

    def _summary_of(self, entry: Entry, explain: bool) -> Summary:
        item = article_or_rejection(self._summarizer, entry, self._settings.fields, explain)
        return self._summarizer.summarize([item], explain=explain)[0] if isinstance(item, Article) else item

    async def _entry(self, request: web.Request) -> Entry:
        """The request's body as JSON, whatever its Content-Type says."""
        limit = self._settings.max_request_bytes
        too_large = RequestError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"the request is larger than {limit} bytes")
        if (request.content_length or 0) > limit:
            raise too_large
        try:
            async with asyncio.timeout(UPLOAD_TIMEOUT_S):
                content = await request.read()
        except web.HTTPRequestEntityTooLarge:
            raise too_large from None
        except web.RequestPayloadError:
            raise RequestError(HTTPStatus.BAD_REQUEST, "the body is not encoded as its headers say") from None
        except TimeoutError:
            raise RequestError(HTTPStatus.REQUEST_TIMEOUT, f"the body took more than {UPLOAD_TIMEOUT_S} s") from None
        return json_entry(_FALLBACK_ID, content.removeprefix(BOM_UTF8))

    async def _in_turn(self, job: Callable[[], _Result]) -> _Result:
        """Runs one job at a time, on a thread of its own so that probes are answered meanwhile."""
        if self._waiting >= MOST_WAITING:
            reason = f"{MOST_WAITING} articles are waiting already: try again"
            raise RequestError(HTTPStatus.SERVICE_UNAVAILABLE, reason, {"Retry-After": "1"})
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            self._waiting -= 1


async def _page_file(name: str, _request: web.Request) -> web.Response:
    return web.Response(text=(FOLDER / name).read_text("utf-8"), content_type=_FILE_TYPES[name])


async def _probe(_request: web.Request) -> web.Response:
    return web.Response(text="OK\n")


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)

"""Every refusal has one shape: `{"status": "error", "reason": "..."}`."""

from collections.abc import Mapping
from http import HTTPStatus

import orjson
from aiohttp import web
from aiohttp.typedefs import Handler

from stream.errors import describe
from stream.monitoring.logs import log


class RequestError(Exception):
    """A request that is refused before it has a result."""

    def __init__(self, status: HTTPStatus, reason: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(reason)
        self.status, self.headers = status, headers


def json_response(status: HTTPStatus, content: bytes, headers: Mapping[str, str] | None = None) -> web.Response:
    return web.Response(status=status, body=content + b"\n", content_type="application/json", headers=headers)


@web.middleware
async def errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except RequestError as error:
        return _refusal(error.status, str(error), error.headers)
    except web.HTTPNotFound:
        return _refusal(HTTPStatus.NOT_FOUND, "there is no such path: POST an article to /v1/summarize, or open /")
    except web.HTTPMethodNotAllowed as error:
        allowed = error.headers["Allow"]
        return _refusal(HTTPStatus.METHOD_NOT_ALLOWED, f"this path takes only {allowed}", {"Allow": allowed})
    except Exception as error:  # noqa: BLE001 - one article must not end the server, and a traceback may quote it.
        log.error("request_failed", error=describe(error))
        return _refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "the server failed on this request: its log says why")


def _refusal(status: HTTPStatus, reason: str, headers: Mapping[str, str] | None = None) -> web.Response:
    return json_response(status, orjson.dumps({"status": "error", "reason": reason}), headers)

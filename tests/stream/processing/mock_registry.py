"""As much of a Schema Registry's HTTP API as serializers and deserializers use, on a free loopback port."""

import ssl
import threading
import uuid
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import orjson


class MockRegistry:
    def __init__(self, login=None, certificate=None):
        self.fault = None
        """A status and a body to answer with instead, for paths that start with `faulty_paths`."""
        self.faulty_paths = "/"
        self._schemas = []
        self._authorization = login and f"Basic {b64encode(login.encode()).decode()}"
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        # A path of its own, since a port may be used again and readers are kept by their address.
        self._prefix = f"/{uuid.uuid4().hex}"
        self.url = f"http{'s' * bool(certificate)}://127.0.0.1:{self._server.server_port}{self._prefix}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def register(self, subject, description):
        number = len(self._schemas) + 1
        self._schemas.append({"subject": subject, "version": 1, "id": number, "guid": str(uuid.uuid4())} | description)
        return self._schemas[-1]

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, path, authorization, posted):
        if self.fault and path.startswith(self.faulty_paths):
            return self.fault
        if self._authorization and authorization != self._authorization:
            return 401, {"error_code": 401, "message": "Unauthorized"}
        match path.strip("/").split("/"):
            case ["schemas", "types"]:
                return 200, ["AVRO", "JSON", "PROTOBUF"]
            case ["subjects", subject, "versions"] if posted:
                return 200, self.register(subject, orjson.loads(posted))
            case ["subjects", subject, "versions", _]:
                return self._find("subject", subject, 40401)
            case ["schemas", "ids" | "guids" as kind, name]:
                return self._find(kind.removesuffix("s"), name, 40403)
        return 404, {"error_code": 404, "message": "HTTP 404 Not Found"}

    def _find(self, field, value, code):
        found = [schema for schema in self._schemas if str(schema[field]) == value]
        return (200, found[0]) if found else (404, {"error_code": code, "message": "Not found"})

    def _handler(self):
        registry = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                posted = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                path = urlsplit(self.path).path.removeprefix(registry._prefix)
                status, body = registry._answer(path, self.headers["Authorization"], posted)
                content = body if isinstance(body, bytes) else orjson.dumps(body)
                self.send_response(status)
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        return Handler

"""Tokens that the tests' broker takes: from an OIDC provider on loopback, and from a stand-in for AWS's signer.

Run as a module, this is `standfirst` with that stand-in. Only MSK could check the real signer's tokens.
"""

import base64
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import orjson

from tests.stream.conftest import PASSWORD

TOKEN_LIFE_S = 20
"""Clients renew a token when a fifth of its life is left. On a busy machine, that fifth has to be some seconds."""


def new_token(scope):
    """The token, and its end in milliseconds."""
    now = int(time.time())
    parts = ({"alg": "none"}, {"sub": "desk", "scope": scope, "iat": now, "exp": now + TOKEN_LIFE_S})
    encoded = [base64.urlsafe_b64encode(orjson.dumps(part)).decode().rstrip("=") for part in parts]
    return ".".join([*encoded, ""]), (now + TOKEN_LIFE_S) * 1000


class _Provider(BaseHTTPRequestHandler):
    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        is_known = base64.b64decode(self.headers["Authorization"].split()[1]).decode() == f"desk:{PASSWORD}"
        answer = {"access_token": new_token(form["scope"][0])[0]} if is_known else {"error": "invalid_client"}
        self.send_response(200 if is_known else 401)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(orjson.dumps(answer))


@contextmanager
def token_server():
    """Gives the URL of its token endpoint."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Provider) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/token"
        server.shutdown()


if __name__ == "__main__":
    from aws_msk_iam_sasl_signer import MSKAuthTokenProvider

    from stream.cli.app import main

    MSKAuthTokenProvider.generate_auth_token = lambda _region: new_token("news")
    main()

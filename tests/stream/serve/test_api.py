"""`POST /v1/summarize`, as a publishing system calls it."""

import asyncio
import gzip
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import httpx
import orjson
import pytest
from aiohttp.test_utils import TestClient, TestServer
from typer.testing import CliRunner

from stream.cli.app import app
from stream.serve import routes
from stream.serve.settings import ServeSettings
from tests.stream.serve.conftest import LIMIT, running, start

NEWS = "The Wierdam ferry sails again in May after seven months in the dock."
EVENT = {"uuid": "a1", "parts": [{"url": "a.jpg"}, {"html": f"<p>😀 {NEWS}</p>"}, {"html": "The harbour dues rise."}]}
CONTENT = orjson.dumps(EVENT)


def post(url, content, path="v1/summarize", **options):
    return httpx.post(url + path, content=content, trust_env=False, timeout=60, **options)


def test_it_listens_on_loopback_unless_told_otherwise(url):
    assert url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize("explain", [False, True])
def test_the_answers_are_the_lines_of_summarize(url, shaping, explain):
    events = [
        EVENT,
        EVENT | {"publisher": 'courier <b>"east"'},
        {"uuid": 3, "dek": NEWS},
        {"uuid": "empty", "parts": []},
        {"uuid": "wrong", "parts": NEWS},
    ]
    arguments = ["summarize", "-", "--json", *shaping, *["--explain"] * explain]
    lines = CliRunner().invoke(app, arguments, input=b"\n".join(map(orjson.dumps, events))).stdout_bytes

    answers = [post(url, orjson.dumps(event), params={"explain": explain}) for event in events]

    assert [answer.content for answer in answers] == lines.splitlines(keepends=True)
    assert [answer.status_code for answer in answers] == [200, 200, 200, 200, 422]
    assert [list(answer.json().get("captions", ())) for answer in answers[:2]] == [[], ["alert"]]


@pytest.mark.parametrize(
    ("content", "headers"),
    [
        (b"\xef\xbb\xbf" + CONTENT + b"\r\n", {}),
        (CONTENT, {"Content-Type": "application/x-www-form-urlencoded"}),
        (gzip.compress(CONTENT), {"Content-Encoding": "gzip"}),
        ([CONTENT[:20], CONTENT[20:]], {}),
        (CONTENT.ljust(LIMIT), {}),
    ],
    ids=["byte-order mark", "curl's default type", "gzip", "chunks", "at the limit"],
)
def test_how_the_event_travels_changes_nothing(url, content, headers):
    assert post(url, content, headers=headers).json() == post(url, CONTENT).json()


@pytest.mark.parametrize(
    ("content", "options", "status", "reason"),
    [
        (b"", {}, 400, "invalid JSON"),
        (NEWS, {}, 400, "invalid JSON"),
        ('{"parts": "é"}'.encode("latin-1"), {}, 400, "UTF-8"),
        (CONTENT, {"params": {"explain": "maybe"}}, 400, "true or false"),
        (CONTENT, {"headers": {"Content-Encoding": "gzip"}}, 400, "not encoded as its headers say"),
        (CONTENT, {"path": "summarize"}, 404, "/v1/summarize"),
        (CONTENT, {"path": ""}, 405, "only GET"),
        (CONTENT.ljust(LIMIT + 1), {}, 413, f"larger than {LIMIT} bytes"),
        ([CONTENT, b" " * LIMIT], {}, 413, "larger than"),
        (gzip.compress(CONTENT.ljust(LIMIT * 100)), {"headers": {"Content-Encoding": "gzip"}}, 413, "larger than"),
        (b"[]", {}, 422, "not a JSON object"),
        (b"{}", {}, 422, "has no 'parts'"),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_a_bad_request_is_refused_with_its_cause(url, content, options, status, reason):
    answer = post(url, content, **options)

    assert (answer.status_code, answer.json()["status"]) == (status, "error")
    assert reason in answer.json()["reason"]


def test_clients_that_ask_at_once_each_get_their_own_answer(url):
    def ask(number):
        event = {"uuid": number, "parts": [{"html": f"Bridge number {number} opens to traffic on Monday."}]}
        result = client.post(url + "v1/summarize", json=event).json()
        return result["id"], result["caption"]["text"].split()[2]

    with httpx.Client(trust_env=False, timeout=60) as client, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(40))) == [(number, str(number)) for number in range(40)]


@pytest.mark.slow
def test_sigterm_ends_it_with_status_0_and_a_taken_port_with_status_1(tmp_path):
    (tmp_path / "second").mkdir()
    with running(tmp_path, "--method", "lead") as (first, address):
        second = start(tmp_path / "second", "--method", "lead", "--http-port", httpx.URL(address).port)

        assert second.wait() == 1
        assert "choose another --http-host or --http-port" in second.logged("failed")[0]["error"]
        assert first.stop() == 0


def with_server(scenario, before_each_article=lambda article: None):
    """Runs the scenario against a server in this process, whose summarizer can be held up or broken."""
    settings = ServeSettings.load(method="lead")
    summarizer = settings.summarizer()
    summarize = summarizer.summarize
    summarizer.summarize = lambda articles, **options: before_each_article(*articles) or summarize(articles, **options)

    async def run():
        async with TestClient(TestServer(routes.create_app(settings, summarizer))) as client:
            await scenario(client)

    asyncio.run(run())


def test_a_busy_server_answers_its_probes_and_refuses_what_cannot_wait(monkeypatch):
    monkeypatch.setattr(routes, "MOST_WAITING", 2)
    free = threading.Event()

    async def scenario(client):
        requests = [asyncio.ensure_future(client.post("/v1/summarize", json={"body": NEWS})) for _ in range(3)]
        refused = await next(asyncio.as_completed(requests))
        probes = [(await client.get(path)).status for path in ("/healthz", "/readyz")]
        free.set()
        assert (refused.status, refused.headers["Retry-After"], probes) == (503, "1", [200, 200])
        assert sorted(answer.status for answer in await asyncio.gather(*requests)) == [200, 200, 503]
        assert (await client.post("/v1/summarize", json={"body": NEWS})).status == 200

    with_server(scenario, lambda _: not free.wait(60))


def test_a_body_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(routes, "UPLOAD_TIMEOUT_S", 0.05)

    async def unfinished():
        yield b"{"
        await asyncio.Event().wait()

    async def scenario(client):
        assert (await client.post("/v1/summarize", data=unfinished())).status == 408

    with_server(scenario)


def test_a_fault_on_one_article_is_logged_without_its_text_and_the_server_goes_on(monkeypatch):
    monkeypatch.setattr("stream.serve.errors.log", log := mock.Mock())

    def fail(article):
        if article.id == "poison":
            raise ValueError(article.body)

    async def scenario(client):
        answers = [await client.post("/v1/summarize", json={"id": id_, "body": NEWS}) for id_ in ("poison", "good")]
        assert [answer.status for answer in answers] == [500, 200]
        assert NEWS not in await answers[0].text()

    with_server(scenario, fail)
    [line] = map(str, log.error.call_args_list)
    assert ("ValueError at test_api.py" in line, NEWS in line) == (True, False)

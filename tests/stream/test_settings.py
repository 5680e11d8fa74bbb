"""Flags and variables, and that the manual lists them all."""

import re
import subprocess
import sys

import orjson
import pytest
from typer.testing import CliRunner

from stream.cli.app import app
from stream.kafka.cluster import client_config
from stream.monitoring.monitor import Metrics
from stream.replay.settings import ReplaySettings
from stream.serve.settings import ServeSettings
from stream.settings import WorkerSettings
from summarizers import ConfigurationError
from tests.stream.rig import ROOT, Rig

SASL = "--security-protocol SASL_PLAINTEXT --sasl-username desk"


def test_the_defaults_are_those_that_users_rely_on():
    settings = WorkerSettings.load()

    assert (settings.brokers, settings.group, settings.session_timeout_s) == ("127.0.0.1:9092", "standfirst", 45)
    assert settings.article_topic == "articles"
    assert settings.output_topics == ("article-captions", "article-highlights", "article-dead-letters")
    assert (settings.device, settings.http_host, settings.http_port) == ("auto", "127.0.0.1", 6066)


def test_a_flag_overrules_its_variable_and_an_empty_variable_is_unset(monkeypatch):
    variables = {
        "GROUP": "night",
        "BATCH_SIZE": "7",
        "MODEL": "",
        "BROKERS": " a:1, kafka://b ,[::1]:3",
        "FIELDS": "ID=x.y",
    }
    for name, value in variables.items():
        monkeypatch.setenv(f"STANDFIRST_{name}", value)
    settings = WorkerSettings.load(group="day")

    assert (settings.group, settings.batch_size, settings.model, settings.fields) == ("day", 7, None, {"id": "x.y"})
    assert settings.brokers == "a:1,b:9092,[::1]:3"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("worker --batch-size 0", "STANDFIRST_BATCH_SIZE"),
        ("worker --http-port many", "STANDFIRST_HTTP_PORT"),
        ("worker --heartbeat-s nan", "STANDFIRST_HEARTBEAT_S"),
        ("worker --brokers host:99999", "STANDFIRST_BROKERS"),
        ("worker --caption-topic a/b", "STANDFIRST_CAPTION_TOPIC"),
        ("worker --caption-topic articles", "must all differ"),
        ("worker --fields text=body", "STANDFIRST_FIELDS"),
        ("worker --sasl-password hunter2", "no use with the security protocol PLAINTEXT"),
        (f"worker {SASL}", "STANDFIRST_SASL_PASSWORD_FILE"),
        (f"worker {SASL} --sasl-password-file absent", "STANDFIRST_SASL_PASSWORD_FILE"),
        ("worker --schema-registry-url registry:8081", "write http://host:port"),
        ("worker --schema-registry-url https://desk:hunter2@registry", "STANDFIRST_SCHEMA_REGISTRY_LOGIN_FILE"),
        (f"worker --schema-registry-login-file {sys.executable}", "needs --schema-registry-url"),
        (f"worker --schema-registry-url http://a --schema-registry-ca-file {sys.executable}", "needs https://"),
        ("serve --max-request-bytes 1MB", "STANDFIRST_MAX_REQUEST_BYTES"),
        ("serve --http-host=", "STANDFIRST_HTTP_HOST"),
        (f"worker {SASL} --sasl-password hunter2 --sasl-scope news", "no use with the SASL mechanism PLAIN"),
        (f"worker {SASL} --sasl-password hunter2 --sasl-mechanism oauthbearer", "STANDFIRST_SASL_TOKEN_URL"),
        (f"worker {SASL} --sasl-token-url https://desk:hunter2@login.example", "STANDFIRST_SASL_TOKEN_URL"),
        (f"worker {SASL} --sasl-mechanism aws_msk_iam", "no use with the SASL mechanism AWS_MSK_IAM"),
        ("worker --security-protocol SASL_SSL --sasl-mechanism aws_msk_iam", "STANDFIRST_SASL_AWS_REGION"),
        ("replay --since yesterday", "STANDFIRST_SINCE"),
        ("replay --since 2026-03-02 --until 2026-03-01", "must be before"),
        ("replay --offsets 0:9-3", "ends before it starts"),
        ("replay --ids=", "the list is empty"),
        ("replay --shards 2 --shard 2", "counts from 0"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line_with_status_2(monkeypatch, arguments, named):
    monkeypatch.setattr("stream.cli.app._run_service", lambda *_: pytest.fail("the settings were accepted"))
    result = CliRunner().invoke(app, arguments.split())

    assert result.exit_code == 2
    [line] = result.output.splitlines()
    assert named in orjson.loads(line)["error"]
    assert "hunter2" not in line


def test_a_command_without_a_log_names_a_wrong_setting_in_plain_words():
    result = CliRunner().invoke(app, ["publish", "day.jsonl", "--brokers", "host:0"])

    assert (result.exit_code, result.stderr.split(": ")[:2]) == (2, ["standfirst", "--brokers (STANDFIRST_BROKERS)"])


def test_a_wrong_method_ends_the_worker_with_status_2_before_it_looks_for_a_broker(tmp_path, dead_end):
    worker = Rig(dead_end, tmp_path).run("worker", method="guess")

    assert worker.wait() == 2
    assert "unknown method 'guess'" in worker.logged("failed")[0]["error"]


def test_a_file_that_is_no_certificate_is_a_wrong_setting(secrets):
    with pytest.raises(ConfigurationError, match="STANDFIRST_TLS_CA_FILE"):
        client_config(WorkerSettings.load(security_protocol="ssl", tls_ca_file=secrets / "password"))
    files = {"tls_cert_file": secrets / "client.pem", "tls_key_file": secrets / "client.key"}
    with pytest.raises(ConfigurationError, match="wrong password"):
        client_config(WorkerSettings.load(security_protocol="ssl", **files))


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "stream", "worker", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT).stderr

    assert " stream.cli" in imports
    assert not re.findall(r"\| +(torch|gensim|faust|confluent_kafka)$", imports, re.MULTILINE)


def first_cells(page):
    return set(re.findall(r"^\| `([^`]+)`", (ROOT / "docs" / page).read_text("utf-8"), re.MULTILINE))


def test_the_manual_lists_every_setting_and_no_other():
    names = {*WorkerSettings.model_fields, *ReplaySettings.model_fields, *ServeSettings.model_fields}

    assert set(filter(str.isupper, first_cells("settings.md"))) == {f"STANDFIRST_{name.upper()}" for name in names}


def test_the_manual_lists_every_log_event_and_metric_and_no_other():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "stream").rglob("*.py"))
    events = set(re.findall(r'\blog\.(?:debug|info|warning|error)\(\s*"(\w+)"', source))
    suffixes = {"counter": "_total", "info": "_info"}
    families = [family for family in Metrics().registry.collect() if family.name.startswith("standfirst")]
    metrics = {family.name + suffixes.get(family.type, "") for family in families}

    assert {name for name in first_cells("operations.md") if not name.startswith("/")} == events | metrics

"""What the chart renders goes through the real command line, so that chart and code cannot drift apart."""

import json
from datetime import UTC, datetime

import pytest

from stream.kafka.security import login
from stream.replay.settings import ReplaySettings
from stream.settings import WorkerSettings
from summarizers.cli.settings import PREFIX
from summarizers.inputs.files import read_patterns
from summarizers.inputs.profiles import ProfileSettings, read_profiles
from summarizers.options import Options
from tests.deploy.chart import CHART, container_of, pod_of, render, settings_of

# A restarted pod would start its replay over, and secrets belong in files.
NOT_OFFERED = {"restart", "sasl_username", "sasl_password"}


@pytest.fixture
def worker(tmp_path):
    return settings_of(render("everything"), "Deployment", tmp_path)


@pytest.mark.parametrize(
    ("variant", "kind", "protocol", "device"),
    [
        ("default", "Deployment", "PLAINTEXT", "cpu"),
        ("cpu", "Deployment", "PLAINTEXT", "cpu"),
        ("gpu", "Deployment", "PLAINTEXT", "cuda"),
        ("managed-kafka", "Deployment", "SASL_SSL", "cpu"),
        ("mutual-tls", "Deployment", "SSL", "cpu"),
        ("oidc", "Deployment", "SASL_SSL", "cpu"),
        ("msk", "Deployment", "SASL_SSL", "cpu"),
        ("replay", "Job", "PLAINTEXT", "cpu"),
        ("gpu-scaled-with-login", "Deployment", "SASL_SSL", "cuda"),
    ],
)
def test_each_variant_gives_valid_settings(variant, kind, protocol, device, tmp_path):
    settings = settings_of(render(variant), kind, tmp_path)
    assert (settings.security_protocol, settings.device) == (protocol, device)


def test_the_charts_defaults_are_the_workers_own(tmp_path):
    settings = settings_of(render("default"), "Deployment", tmp_path)
    assert settings.model_dump(exclude_defaults=True).keys() == {"brokers", "device", "http_host"}


@pytest.mark.parametrize(
    ("kind", "settings", "path"),
    [("Deployment", WorkerSettings, ["settings"]), ("Job", ReplaySettings, ["replay", "settings"])],
)
def test_the_values_offer_every_setting_and_no_other(kind, settings, path):
    schema = section = json.loads((CHART / "values.schema.json").read_text("utf-8"))
    for name in path:
        section = section["properties"][name]
    listed = {*schema["definitions"]["processingSetting"]["enum"], *section["propertyNames"]["anyOf"][1]["enum"]}
    workloads = [render("everything")[kind], render("msk")["Deployment"], render("static-oidc")["StatefulSet"]]
    variables = [entry["name"] for workload in workloads for entry in container_of(workload)["env"]]
    rendered = {variable.removeprefix(PREFIX).lower() for variable in variables}
    assert listed <= settings.model_fields.keys(), "remove these from values.schema.json"
    assert not settings.model_fields.keys() - listed - rendered - NOT_OFFERED, "add these to values.schema.json"


def test_values_reach_the_worker_as_they_were_written(worker):
    assert (worker.group, worker.article_topic) == ("no", "2026")
    assert worker.output_topics == ("news.captions", "news.highlights", "news.dead")
    assert (worker.max_message_bytes, worker.batch_wait_ms) == (20_000_000, 2.5)
    assert (worker.captions, worker.review_below) == ({"card": 160, "push": 90}, 0.8)
    assert worker.fields == {"id": "$id", "body": "content.html"}


def test_credentials_come_from_the_secrets_that_were_named(worker):
    assert login(worker) == ("login/user", "login/password")
    files = worker.tls_ca_file, worker.tls_cert_file, worker.tls_key_file, worker.tls_key_password_file
    assert [f.read_text() for f in files] == ["authority/ca.crt", "client/tls.crt", "client/tls.key", "client/1234"]


def test_the_model_and_the_patterns_are_where_the_worker_looks(worker):
    assert (worker.model.parent.is_dir(), worker.model.name) == (True, "news-2")
    assert worker.patterns.read_text("utf-8") == '^Read more: "\\w+"$\n # {{ not a template }}\nLees ook: café'
    assert read_patterns(worker.patterns)


def test_the_profiles_are_where_the_worker_looks(worker):
    [(name, profile)] = read_profiles(worker.profiles, ProfileSettings(Options(), worker.model)).items()
    assert (name, profile.options.caption_chars) == ("café.example", 160)
    assert profile.options.patterns == ("^\\{{ not a template }}",)


def test_a_replay_follows_the_same_decisions_as_the_workers(worker, tmp_path_factory):
    replay = settings_of(render("everything"), "Job", tmp_path_factory.mktemp("replay"))
    assert worker.override_topic == replay.override_topic == "news.desk"
    assert (replay.publishers, replay.only_changed) == (["courier", "café.example"], True)


def test_the_schema_registry_has_its_own_credentials(worker):
    files = worker.schema_registry_login_file, worker.schema_registry_ca_file
    assert worker.schema_registry_url == "https://registry.example:8081"
    assert [file.read_text() for file in files] == ["registry/login", "registry/ca.crt"]


def test_the_grace_period_outlasts_the_slowest_drain(worker):
    assert pod_of(render("everything")["Deployment"])["terminationGracePeriodSeconds"] > worker.stuck_timeout_s + 10


def test_the_probes_reach_the_workers_port(worker):
    container = container_of(render("everything")["Deployment"])
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    probed = {ports[container[f"{probe}Probe"]["httpGet"]["port"]] for probe in ("startup", "readiness", "liveness")}
    assert (worker.http_host, probed) == ("0.0.0.0", {worker.http_port})


def test_keda_watches_the_lag_that_the_worker_would_read(worker):
    [trigger] = render("everything")["ScaledObject"]["spec"]["triggers"]
    assert trigger["metadata"] == {
        "bootstrapServers": worker.brokers,
        "consumerGroup": worker.group,
        "topic": worker.article_topic,
        "offsetResetPolicy": "earliest",
        "lagThreshold": "1000000",
        "tls": "enable",
        "sasl": "scram_sha256",
    }


def test_keda_logs_in_as_the_worker_does(worker):
    resources = render("everything")
    [trigger], authentication = resources["ScaledObject"]["spec"]["triggers"], resources["TriggerAuthentication"]
    assert trigger["authenticationRef"]["name"] == authentication["metadata"]["name"]
    assert {ref["parameter"]: f"{ref['name']}/{ref['key']}" for ref in authentication["spec"]["secretTargetRef"]} == {
        "username": worker.sasl_username_file.read_text(),
        "password": worker.sasl_password_file.read_text(),
        "ca": worker.tls_ca_file.read_text(),
        "cert": worker.tls_cert_file.read_text(),
        "key": worker.tls_key_file.read_text(),
        "keyPassword": worker.tls_key_password_file.read_text(),
    }


def test_static_members_take_their_pods_names_and_keda_scales_them(tmp_path):
    resources = render("static-oidc")
    pods = [settings_of(resources, "StatefulSet", tmp_path, index) for index in range(2)]
    assert [pod.instance_id for pod in pods] == ["pod-0", "pod-1"]
    assert resources["ScaledObject"]["spec"]["scaleTargetRef"]["kind"] == "StatefulSet"
    assert resources["StatefulSet"]["spec"]["serviceName"] == resources["Service"]["metadata"]["name"]


def test_librdkafkas_options_come_from_the_values_and_from_a_secret(tmp_path):
    worker = settings_of(render("static-oidc"), "StatefulSet", tmp_path)
    assert worker.kafka_options.get_secret_value() == "consumer.fetch.min.bytes=2,linger.ms=5"
    assert worker.kafka_options_file.read_text() == "tuning/client.properties"


def test_keda_gets_its_token_where_the_worker_does():
    resources = render("static-oidc")
    variables = {entry["name"]: entry.get("value") for entry in container_of(resources["StatefulSet"])["env"]}
    keda = resources["TriggerAuthentication"]["spec"]
    assert resources["ScaledObject"]["spec"]["triggers"][0]["metadata"]["sasl"] == "oauthbearer"
    assert [entry["parameter"] for entry in keda["secretTargetRef"]] == ["username", "password"]
    assert {entry["parameter"]: variables[entry["name"]] for entry in keda["env"]} == {
        "oauthTokenEndpointUri": "https://login.example/oauth2/token",
        "scopes": "kafka",
        "oauthExtensions": "cluster=one,pool=two",
    }


def test_keda_signs_in_to_msk_with_a_role():
    resources = render("msk-scaled")
    [trigger] = resources["ScaledObject"]["spec"]["triggers"]
    expected = {"sasl": "oauthbearer", "saslTokenProvider": "aws_msk_iam", "awsRegion": "eu-west-1", "tls": "enable"}
    assert expected.items() <= trigger["metadata"].items()
    assert trigger["authenticationRef"]["name"] == resources["TriggerAuthentication"]["metadata"]["name"]
    assert resources["TriggerAuthentication"]["spec"] == {"podIdentity": {"provider": "aws"}}


def test_each_pod_of_a_replay_takes_its_own_shard(tmp_path):
    resources = render("everything")
    job = resources["Job"]["spec"]
    pods = [settings_of(resources, "Job", tmp_path, index) for index in range(job["completions"])]
    assert job["completionMode"] == "Indexed"
    assert [(pod.shard, pod.shards) for pod in pods] == [(0, 3), (1, 3), (2, 3)]


def test_a_replay_has_the_workers_settings_with_its_own_on_top(worker, tmp_path):
    replay = settings_of(render("everything"), "Job", tmp_path)
    assert (replay.group, replay.fields, replay.model) == (worker.group, worker.fields, worker.model)
    assert [(s.method, s.create_topics) for s in (worker, replay)] == [("textrank", True), ("lead", False)]
    assert (replay.since, replay.until) == (datetime(2026, 3, 1, tzinfo=UTC), datetime(2026, 3, 2, 12, tzinfo=UTC))
    assert (replay.offsets[0], replay.rate) == ((0, 100, 199), 0.5)
    assert replay.ids == ["12345678", "$(HOME)", "a$$b", 'it\'s: "so"']


def test_a_large_number_in_a_map_stays_a_whole_number(tmp_path):
    resources = render("default", '--set-json=settings.kafka_options={"connections.max.idle.ms":1800000}')
    options = settings_of(resources, "Deployment", tmp_path).kafka_options
    assert options.get_secret_value() == "connections.max.idle.ms=1800000"


def test_kubernetes_waits_as_long_as_the_settings_allow():
    resources = render("everything", "--set=settings.load_timeout_s=3600,replay.settings.stuck_timeout_s=900")
    startup = container_of(resources["Deployment"])["startupProbe"]
    assert startup["periodSeconds"] * startup["failureThreshold"] > 3600
    assert pod_of(resources["Job"])["terminationGracePeriodSeconds"] > 900

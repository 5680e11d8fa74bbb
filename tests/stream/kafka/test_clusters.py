"""Clusters that ask for a login, refuse things, or are not there."""

import socket
import time

import pytest
from confluent_kafka.admin import (
    AclBinding,
    AclOperation,
    AclPermissionType,
    ResourcePatternType,
    ResourceType,
    ScramCredentialInfo,
    ScramMechanism,
    UserScramCredentialUpsertion,
)

from stream.cli.demo import SAMPLES
from tests.stream.conftest import PASSWORD
from tests.stream.kafka.tokens import TOKEN_LIFE_S, token_server
from tests.stream.rig import Rig, article

RIGHTS = {
    ResourceType.TOPIC: (AclOperation.READ, AclOperation.WRITE),
    ResourceType.GROUP: (AclOperation.READ,),
    ResourceType.TRANSACTIONAL_ID: (AclOperation.WRITE,),
}


def allow(rig, resources=RIGHTS):
    """Gives the user `desk` the manual's rights: it may neither create this test's topics nor see their settings."""
    bindings = [
        AclBinding(kind, rig.group, ResourcePatternType.PREFIXED, "User:desk", "*", right, AclPermissionType.ALLOW)
        for kind in resources
        for right in RIGHTS[kind]
    ]
    for created in rig.admin.create_acls(bindings).values():
        created.result()


@pytest.fixture
def login(apache_kafka, secrets):
    return {
        "brokers": f"127.0.0.1:{apache_kafka.ports['LOGIN']}",
        "security_protocol": "sasl_ssl",
        "tls_ca_file": secrets / "ca.pem",
        "sasl_username": "desk",
        "sasl_password_file": secrets / "password",
    }


def caption_with(rig, settings):
    allow(rig)
    rig.send(map(article, range(10)))
    worker = rig.start("worker", log_level="debug", **settings)
    rig.drain(worker)
    assert PASSWORD not in worker.stderr
    assert worker.logged("started")[0]["delivery"] == "exactly-once"
    return rig.audit()


def test_sasl_plain_over_tls_serves_every_command_without_the_right_to_create_topics(rig, login):
    assert not any(caption_with(rig, login | {"sasl_password_file": "", "sasl_password": PASSWORD}))
    assert rig.run("publish", SAMPLES, **login).wait() == 0
    assert '"articles":20' in rig.run("replay", **login).stdout
    listing = rig.run("dead-letters", **login)
    assert (listing.wait(), listing.stdout.count("broken")) == (0, 1), listing.stderr


@pytest.mark.parametrize("bits", [256, 512])
def test_sasl_scram_over_tls(rig, login, bits):
    info = ScramCredentialInfo(ScramMechanism[f"SCRAM_SHA_{bits}"], 4096)
    rig.admin.alter_user_scram_credentials([UserScramCredentialUpsertion("desk", info, PASSWORD.encode())])[
        "desk"
    ].result()

    assert not any(caption_with(rig, login | {"sasl_mechanism": f"SCRAM-SHA-{bits}"}))


def test_mutual_tls_with_an_encrypted_key(rig, apache_kafka, secrets):
    files = {"ca": "ca.pem", "cert": "client.pem", "key": "client.key", "key_password": "password"}
    settings = {f"tls_{name}_file": secrets / file for name, file in files.items()}
    settings |= {"brokers": f"127.0.0.1:{apache_kafka.ports['MUTUAL']}", "security_protocol": "SSL"}

    assert not any(caption_with(rig, settings))


@pytest.fixture
def oidc(login, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with token_server() as url:
        yield login | {"sasl_mechanism": "oauthbearer", "sasl_token_url": url, "sasl_scope": "news"}


@pytest.fixture
def msk(login, monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    without_user = {name: value for name, value in login.items() if not name.startswith("sasl_")}
    return without_user | {"sasl_mechanism": "AWS_MSK_IAM", "sasl_aws_region": "eu-west-1"}


@pytest.mark.parametrize(("mechanism", "module"), [("oidc", "stream"), ("msk", "tests.stream.kafka.tokens")])
def test_a_worker_outlives_its_token(rig, request, mechanism, module):
    allow(rig)
    worker = rig.start("worker", module=module, log_level="debug", **request.getfixturevalue(mechanism))
    worker.wait_for("partitions_assigned")
    time.sleep(TOKEN_LIFE_S + 1)
    rig.send(map(article, range(10)))
    rig.drain(worker)

    assert not any(rig.audit())
    assert (len(worker.logged("partitions_assigned")), worker.logged("commit_retried")) == (1, [])
    assert PASSWORD not in worker.stderr


def test_a_client_secret_that_the_provider_refuses_gives_one_line(rig, oidc):
    worker = rig.run("worker", **oidc | {"sasl_password_file": "", "sasl_password": "hunter2"})

    assert "invalid_client" in only_line(worker)
    assert "hunter2" not in worker.stderr


def test_without_the_right_to_transactions_auto_warns_and_exactly_once_refuses(rig, login):
    allow(rig, [ResourceType.TOPIC, ResourceType.GROUP])
    rig.send(map(article, range(10)))
    strict, worker = (rig.start("worker", delivery=delivery, **login) for delivery in ("exactly-once", "auto"))
    rig.drain(worker)

    assert not any(rig.audit())
    assert worker.logged("started")[0]["delivery"] == "at-least-once"
    assert "authorization failed" in worker.logged("no_transactions")[0]["reason"]
    assert "STANDFIRST_DELIVERY" in only_line(strict)


def test_options_reach_the_clients_and_their_values_no_log(rig, login, tmp_path):
    allow(rig)
    (tmp_path / "options").write_text(f"sasl.password={PASSWORD}")
    settings = login | {"sasl_password_file": "", "sasl_password": "overruled", "rack": "east"}
    options = {"kafka_options": "consumer.client.id=night-desk", "kafka_options_file": tmp_path / "options"}
    worker = rig.start("worker", log_level="debug", instance_id="first", **settings, **options)
    worker.wait_for("partitions_assigned")

    [member] = rig.admin.describe_consumer_groups([rig.group])[rig.group].result().members
    assert (member.client_id, member.group_instance_id) == ("night-desk", "first")
    assert not [value for value in (PASSWORD, "night-desk") if value in worker.stderr]


def only_line(worker):
    assert worker.wait() == 1
    [line] = worker.logged()
    assert line["event"] == "failed"
    return line["error"]


def test_a_wrong_password_gives_one_line(rig, login):
    worker = rig.run("worker", **login | {"sasl_password_file": "", "sasl_password": "hunter2"})

    assert "Invalid username or password" in only_line(worker)
    assert "hunter2" not in worker.stderr


def test_a_broker_that_cannot_be_trusted_is_refused(rig, login, secrets):
    publish = rig.run("publish", SAMPLES, **login | {"tls_ca_file": secrets / "other-ca.pem"})

    assert publish.wait() == 1
    assert "certificate verify failed" in publish.stderr


def test_a_missing_topic_that_may_not_be_created_gives_one_line(bare_rig, login):
    allow(bare_rig)

    assert f"topic '{bare_rig.articles}' is missing and cannot be created" in only_line(bare_rig.run("worker", **login))
    assert "does not exist" in only_line(bare_rig.run("worker", "--no-create-topics"))
    assert "does not exist" in only_line(bare_rig.run("replay", "--dry-run"))


def test_a_group_that_the_user_may_not_join_ends_the_worker(rig, login):
    allow(rig, [ResourceType.TOPIC])
    worker = rig.run("worker", **login)

    assert worker.wait() == 1
    assert "Group authorization failed" in worker.logged("failed")[0]["error"]


def test_only_missing_topics_are_created(bare_rig):
    bare_rig.run("publish", SAMPLES, "--topic-partitions", 2)
    worker = bare_rig.start("worker", "--topic-partitions", 3)
    worker.wait_until_finished(10)

    assert [len(bare_rig.ends(topic)) for topic in bare_rig.topics] == [2, 3, 3, 3]


@pytest.mark.slow
def test_a_broker_that_is_not_there_gives_one_line(tmp_path, dead_end):
    assert "Connection refused" in only_line(Rig(dead_end, tmp_path).run("worker", connect_timeout_s=3))


def test_a_broker_that_advertises_a_wrong_address_gives_one_line(rig, apache_kafka, dead_end):
    worker = rig.run("worker", brokers=f"127.0.0.1:{apache_kafka.ports['ASTRAY']}", connect_timeout_s=5)

    assert dead_end in only_line(worker)


@pytest.mark.slow
def test_a_server_that_never_answers_gives_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        publish = Rig(address, tmp_path).run("publish", SAMPLES, connect_timeout_s=1)

    assert publish.wait() == 1
    assert publish.stderr == f"standfirst: cannot connect to Kafka at {address}: no answer in 1 s\n"

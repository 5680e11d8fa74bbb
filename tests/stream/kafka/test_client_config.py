"""What the clients are told, without a broker."""

import base64
import os
import sys
import time
from urllib.parse import parse_qs, urlparse

import pytest

from stream.errors import ServiceError
from stream.kafka.cluster import client_config, new_client
from stream.settings import ClusterSettings
from summarizers import ConfigurationError

MSK = {"security_protocol": "SASL_SSL", "sasl_mechanism": "AWS_MSK_IAM", "sasl_aws_region": "eu-west-1"}


def config(role="consumer", own=(), **flags):
    return client_config(ClusterSettings.load(**flags), role, dict(own))


def test_an_option_goes_to_every_client_or_to_those_that_its_prefix_names():
    options = "producer.client.id=writer, client.id = all,debug=broker,topic,linger.ms=9"
    consumer, producer = (config(role, {"linger.ms": 2}, kafka_options=options) for role in ("consumer", "producer"))

    assert (consumer["client.id"], producer["client.id"]) == ("all", "writer")
    assert (producer["debug"], producer["linger.ms"]) == ("broker,topic", "9")
    assert config(rack="east")["client.rack"] == "east"


@pytest.mark.parametrize(
    "text", ["client.id=a,b=c\nretries=1", "\ufeff# Ours\r\n\r\n Client.ID = a,b=c \r\nretries=1\r\n"], ids=repr
)
def test_the_options_file_is_read_as_people_save_it_and_the_flag_overrules_it(tmp_path, text):
    (tmp_path / "options").write_bytes(text.encode())
    found = config(kafka_options_file=tmp_path / "options", kafka_options="retries=2")

    assert (found["client.id"], found["retries"]) == ("a,b=c", "2")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("hunter2", "write name=value"),
        ("oauth_cb=hunter2", "write name=value"),
        ("logger=hunter2", "takes no text"),
        ("group.id=hunter2", "STANDFIRST_GROUP"),
        ("consumer.isolation.level=hunter2", "delivery promise"),
        ("topic.acks=hunter2", "delivery promise"),
        ("lingr.ms=hunter2", "lingr.ms"),
        ("compression.type=hunter2", "compression.codec"),
    ],
)
def test_an_option_that_cannot_work_is_named_without_its_value(options, named, dead_end):
    with pytest.raises(ConfigurationError, match=named) as raised:
        new_client(ClusterSettings.load(brokers=dead_end, kafka_options=options), "producer")

    assert "hunter2" not in str(raised.value)


@pytest.fixture
def no_aws_account(monkeypatch, tmp_path):
    pytest.importorskip("aws_msk_iam_sasl_signer")
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    for name in ("AWS_SHARED_CREDENTIALS_FILE", "AWS_CONFIG_FILE", "BOTO_CONFIG"):
        monkeypatch.setenv(name, str(tmp_path / "absent"))


def test_msk_gets_a_token_that_is_signed_for_the_region(no_aws_account, monkeypatch):
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "MADE-UP")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "made up too")
    token, ends_s = config(**MSK)["oauth_cb"](None)

    [credential] = parse_qs(urlparse(base64.urlsafe_b64decode(token + "==").decode()).query)["X-Amz-Credential"]
    assert (credential.split("/")[0], credential.split("/")[2:4]) == ("MADE-UP", ["eu-west-1", "kafka-cluster"])
    assert 600 < ends_s - time.time() <= 900


def test_msk_without_credentials_says_so(no_aws_account):
    with pytest.raises(ServiceError, match="AWS credentials: none were found"):
        config(**MSK)


def test_msk_without_its_signer_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "aws_msk_iam_sasl_signer", None)
    with pytest.raises(ConfigurationError, match=r"pip install .* '\.\[msk\]'"):
        config(**MSK)

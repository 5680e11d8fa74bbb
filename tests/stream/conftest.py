"""One Apache Kafka for all tests: plain, SASL over TLS and mutual TLS listeners, with access control on."""

import os
import socket
from contextlib import closing

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from deploy.kafka.broker import Broker, unavailable
from stream.cli.embedded import embedded_broker
from tests.stream.rig import Rig

PASSWORD = "correct horse battery"
FAULTY = "tests.stream.faulty"


@pytest.fixture(autouse=True)
def _without_the_users_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("STANDFIRST_")]:
        monkeypatch.delenv(name)


def _key(certificate, encryption):
    key = serialization.load_pem_private_key(certificate.private_key_pem.bytes(), None)
    return key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, encryption)


def _plain_authority():
    """As `openssl req -x509` makes one: without a key usage, for which Python 3.13's own checks refuse it."""
    strict = trustme.CA()
    key = serialization.load_pem_private_key(strict.private_key_pem.bytes(), None)
    old = x509.load_pem_x509_certificate(strict.cert_pem.bytes())
    extensions = [extension for extension in old.extensions if not isinstance(extension.value, x509.KeyUsage)]
    life = (old.not_valid_before_utc.replace(tzinfo=None), old.not_valid_after_utc.replace(tzinfo=None))
    plain = x509.CertificateBuilder(old.issuer, old.subject, old.public_key(), old.serial_number, *life, extensions)
    pem = plain.sign(key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)
    return trustme.CA.from_pem(pem, strict.private_key_pem.bytes())


@pytest.fixture(scope="session")
def secrets(tmp_path_factory):
    """A folder of certificates and passwords, as a Kubernetes secret would mount it."""
    folder = tmp_path_factory.mktemp("secrets")
    authority = _plain_authority()
    broker, client = authority.issue_cert("127.0.0.1"), authority.issue_cert("desk.invalid", common_name="desk")
    files = {
        "ca.pem": authority.cert_pem.bytes(),
        "other-ca.pem": trustme.CA().cert_pem.bytes(),
        "broker.pem": _key(broker, serialization.NoEncryption()) + broker.cert_chain_pems[0].bytes(),
        "client.pem": client.cert_chain_pems[0].bytes(),
        "client.key": _key(client, serialization.BestAvailableEncryption(PASSWORD.encode())),
        "password": f"\ufeff{PASSWORD}\r\n".encode(),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture(scope="session")
def dead_end():
    """An address that refuses connections, and that nothing else can take meanwhile."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{reserved.getsockname()[1]}"


def need_apache_kafka():
    if reason := unavailable():
        (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(reason)


@pytest.fixture(scope="package")
def apache_kafka(tmp_path_factory, secrets, dead_end):
    need_apache_kafka()
    scram = "org.apache.kafka.common.security.scram.ScramLoginModule required;"
    properties = {
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": (secrets / "broker.pem").as_posix(),
        "ssl.truststore.type": "PEM",
        "ssl.truststore.location": (secrets / "ca.pem").as_posix(),
        "listener.name.mutual.ssl.client.auth": "required",
        "ssl.principal.mapping.rules": "RULE:^.*CN=([a-z]+).*$/$1/,DEFAULT",
        "listener.name.login.sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER",
        "listener.name.login.plain.sasl.jaas.config": (
            f'org.apache.kafka.common.security.plain.PlainLoginModule required user_desk="{PASSWORD}";'
        ),
        "listener.name.login.scram-sha-256.sasl.jaas.config": scram,
        "listener.name.login.scram-sha-512.sasl.jaas.config": scram,
        # Kafka's validator for trials checks a token's user, scope and end, but no signature.
        "listener.name.login.oauthbearer.sasl.jaas.config": (
            "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required "
            'unsecuredLoginStringClaim_sub="broker" unsecuredValidatorRequiredScope="news";'
        ),
        "listener.name.login.oauthbearer.connections.max.reauth.ms": "60000",
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS",
        "log.cleaner.backoff.ms": "500",
        "advertised.listeners": ",".join(
            [*(f"{name}://127.0.0.1:{{{name}}}" for name in ("PLAINTEXT", "LOGIN", "MUTUAL")), f"ASTRAY://{dead_end}"]
        ),
    }
    listeners = {"LOGIN": "SASL_SSL", "MUTUAL": "SSL", "ASTRAY": "PLAINTEXT"}
    with Broker(tmp_path_factory.mktemp("kafka"), listeners=listeners, properties=properties) as broker:
        yield broker


@pytest.fixture
def bare_rig(apache_kafka, tmp_path):
    """On Apache Kafka, its topics not yet created."""
    with closing(Rig(apache_kafka.address, tmp_path)) as rig:
        yield rig


@pytest.fixture
def rig(bare_rig):
    return bare_rig.create_topics()


@pytest.fixture(params=["embedded", "apache"])
def any_rig(request, tmp_path):
    """On each broker in turn, its topics not yet created."""
    if request.param == "apache":
        yield request.getfixturevalue("bare_rig")
    else:
        with embedded_broker() as address, closing(Rig(address, tmp_path)) as rig:
            yield rig

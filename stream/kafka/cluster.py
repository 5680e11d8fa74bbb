"""The connection settings, in librdkafka's words."""

import ssl
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from confluent_kafka.admin import AdminClient

from stream.monitoring.logs import library_log
from stream.settings import ClusterSettings
from summarizers.cli.settings import spelled
from summarizers.errors import ConfigurationError

CLIENT_ID = "standfirst"
ANSWER_S = 8
"""A broker that leaves a request unanswered for so long is given up, and the client looks for its successor."""

Role = Literal["consumer", "producer", "admin"]


class Login(NamedTuple):
    username: str
    password: str


def read_secret(path: Path) -> str:
    """A file's content without the line end that editors and `echo` add."""
    try:
        secret = path.read_text("utf-8-sig").strip("\r\n")
    except (OSError, UnicodeDecodeError) as error:
        raise ConfigurationError(f"cannot read {path}: {getattr(error, 'strerror', 'not UTF-8')}") from None
    if not secret:
        raise ConfigurationError(f"{path} is empty")
    return secret


def login(settings: ClusterSettings) -> Login | None:
    if not settings.uses_sasl:
        return None
    username = read_secret(settings.sasl_username_file) if settings.sasl_username_file else settings.sasl_username
    given = settings.sasl_password.get_secret_value() if settings.sasl_password else ""
    return Login(username or "", read_secret(settings.sasl_password_file) if settings.sasl_password_file else given)


def _key_password(settings: ClusterSettings) -> str:
    """Empty rather than None, at which OpenSSL would prompt."""
    return read_secret(settings.tls_key_password_file) if settings.tls_key_password_file else ""


def _check_tls_files(settings: ClusterSettings) -> None:
    """librdkafka's own errors name neither the setting nor the cause."""
    if not settings.uses_tls:
        return
    try:
        context = ssl.create_default_context(cafile=settings.tls_ca_file)
    except OSError as error:
        raise ConfigurationError(f"{spelled('tls_ca_file')}: cannot read a PEM certificate: {error}") from error
    try:
        if settings.tls_cert_file:
            context.load_cert_chain(settings.tls_cert_file, settings.tls_key_file, _key_password(settings))
    except OSError as error:
        names = f"{spelled('tls_cert_file')} and {spelled('tls_key_file')}"
        raise ConfigurationError(f"{names}: not a PEM certificate and its key, or a wrong password: {error}") from error


def client_config(settings: ClusterSettings, role: Role = "admin", own: Mapping[str, Any] = {}) -> dict[str, Any]:
    """`own` holds what this one client needs."""
    _check_tls_files(settings)
    account = login(settings)
    config = {
        "bootstrap.servers": settings.brokers,
        "client.id": CLIENT_ID,
        "security.protocol": settings.security_protocol,
        "ssl.ca.location": settings.tls_ca_file and str(settings.tls_ca_file),
        "ssl.certificate.location": settings.tls_cert_file and str(settings.tls_cert_file),
        "ssl.key.location": settings.tls_key_file and str(settings.tls_key_file),
        "ssl.key.password": _key_password(settings) or None,
        "sasl.mechanism": account and settings.sasl_mechanism,
        "sasl.username": account and account.username,
        "sasl.password": account and account.password,
        "allow.auto.create.topics": False,
        "socket.nagle.disable": True,
        "reconnect.backoff.max.ms": 2000,
        "socket.timeout.ms": ANSWER_S * 1000,
        "socket.connection.setup.timeout.ms": ANSWER_S * 1000,
        "topic.metadata.refresh.interval.ms": 5000,  # How soon new partitions and new leaders are noticed.
        "logger": library_log,
        "log_level": 4,
        **own,
    }
    return {key: value for key, value in config.items() if value is not None}


def new_admin(settings: ClusterSettings, own: Mapping[str, Any] = {}) -> AdminClient:
    """It keeps no log: its errors come with its answers."""
    return AdminClient(client_config(settings, "admin", {"log_level": 0, **own}))

"""TLS and the login, in librdkafka's words."""

import ssl
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from stream.errors import ServiceError
from stream.settings import ClusterSettings
from summarizers.cli.settings import spelled
from summarizers.errors import ConfigurationError, missing_extra


class Login(NamedTuple):
    username: str
    password: str


def security_config(settings: ClusterSettings) -> dict[str, Any]:
    """A value is None where it is not set. Raises ConfigurationError for a file that cannot work."""
    tls = _tls_config(settings) if settings.uses_tls else {}
    sasl = _sasl_config(settings) if settings.uses_sasl else {}
    return {"security.protocol": settings.security_protocol, **tls, **sasl}


def read_secret(path: Path) -> str:
    """A file's content without the line end that editors and `echo` add."""
    try:
        secret = path.read_text("utf-8-sig").strip("\r\n")
    except (OSError, UnicodeDecodeError) as error:
        raise ConfigurationError(f"cannot read {path}: {getattr(error, 'strerror', 'not UTF-8')}") from None
    if not secret:
        raise ConfigurationError(f"{path} is empty")
    return secret


def _tls_config(settings: ClusterSettings) -> dict[str, Any]:
    key_password = read_secret(settings.tls_key_password_file) if settings.tls_key_password_file else None
    _check_tls_files(settings, key_password)
    return {
        "ssl.ca.location": settings.tls_ca_file and str(settings.tls_ca_file),
        "ssl.certificate.location": settings.tls_cert_file and str(settings.tls_cert_file),
        "ssl.key.location": settings.tls_key_file and str(settings.tls_key_file),
        "ssl.key.password": key_password,
    }


def _check_tls_files(settings: ClusterSettings, key_password: str | None) -> None:
    """librdkafka's own errors name neither the setting nor the cause."""
    try:
        context = ssl.create_default_context(cafile=settings.tls_ca_file)
    except OSError as error:
        raise ConfigurationError(f"{spelled('tls_ca_file')}: cannot read a PEM certificate: {error}") from error
    try:
        if settings.tls_cert_file:  # Without a password, not even an empty one, OpenSSL would prompt.
            context.load_cert_chain(settings.tls_cert_file, settings.tls_key_file, key_password or "")
    except OSError as error:
        names = f"{spelled('tls_cert_file')} and {spelled('tls_key_file')}"
        raise ConfigurationError(f"{names}: not a PEM certificate and its key, or a wrong password: {error}") from error


def login(settings: ClusterSettings) -> Login:
    """Both are empty where the mechanism needs neither."""
    username_file, password_file = settings.sasl_username_file, settings.sasl_password_file
    password = settings.sasl_password.get_secret_value() if settings.sasl_password else ""
    return Login(
        read_secret(username_file) if username_file else settings.sasl_username or "",
        read_secret(password_file) if password_file else password,
    )


def _sasl_config(settings: ClusterSettings) -> dict[str, Any]:
    if settings.sasl_aws_region:
        return {"sasl.mechanism": "OAUTHBEARER", "oauth_cb": _aws_signer(settings.sasl_aws_region)}
    username, password = login(settings)
    if settings.sasl_mechanism != "OAUTHBEARER":
        return {"sasl.mechanism": settings.sasl_mechanism, "sasl.username": username, "sasl.password": password}
    return {
        "sasl.mechanism": "OAUTHBEARER",
        "sasl.oauthbearer.method": "oidc",
        "sasl.oauthbearer.token.endpoint.url": settings.sasl_token_url,
        "sasl.oauthbearer.client.id": username or None,
        "sasl.oauthbearer.client.secret": password or None,
        "sasl.oauthbearer.scope": settings.sasl_scope,
        "sasl.oauthbearer.extensions": settings.sasl_extensions,
    }


def _aws_signer(region: str) -> Callable[[object], tuple[str, float]]:
    """What the client calls for a token and its end, on a thread of its own, before the last token expires."""
    try:
        from aws_msk_iam_sasl_signer import MSKAuthTokenProvider
    except ImportError:
        raise missing_extra("AWS_MSK_IAM", "msk") from None

    def sign(_config: object) -> tuple[str, float]:
        try:
            token, ends_ms = MSKAuthTokenProvider.generate_auth_token(region)
        except Exception as error:  # noqa: BLE001 - the signer has no error of its own, not even for no credentials.
            cause = "none were found" if isinstance(error, AttributeError) else type(error).__name__
            raise ServiceError(f"cannot sign in to MSK with this machine's AWS credentials: {cause}") from None
        return token, ends_ms / 1000

    sign(None)  # The client itself would only say that no token came.
    return sign

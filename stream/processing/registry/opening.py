"""Tells framed records from plain JSON, and opens the registry that the settings name, once in each process."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from stream.kafka.security import read_secret
from stream.records import Record
from stream.settings import ClusterSettings
from summarizers.cli.settings import spelled
from summarizers.errors import ConfigurationError, missing_extra

if TYPE_CHECKING:
    from stream.processing.registry.reader import RegistryReader

_MAGIC_BYTES = (b"\0", b"\1")
"""Before a schema's number, and before its GUID. JSON starts with neither."""
_SCHEMA_HEADER = "__value_schema_id"


def is_framed(record: Record) -> bool:
    """Whether the record names its schema: in its first bytes, or in a header."""
    return (record.value or b"").startswith(_MAGIC_BYTES) or any(name == _SCHEMA_HEADER for name, _ in record.headers)


def open_registry(settings: ClusterSettings) -> "RegistryReader | None":
    """None if the settings name no registry. Raises ConfigurationError, or ServiceError if it does not answer."""
    if not settings.schema_registry_url:
        return None
    return _open(
        settings.schema_registry_url,
        settings.schema_registry_login_file,
        settings.schema_registry_ca_file,
        settings.connect_timeout_s,
    )


@cache
def _open(url: str, login_file: Path | None, ca_file: Path | None, timeout_s: float) -> "RegistryReader":
    try:
        from stream.processing.registry.client import Client
        from stream.processing.registry.reader import RegistryReader
    except ImportError as error:
        raise missing_extra(spelled("schema_registry_url"), "registry") from error
    login = read_secret(login_file) if login_file else None
    if login and ":" not in login:
        raise ConfigurationError(f"{spelled('schema_registry_login_file')}: the file must hold user:password")
    try:
        client = Client(url, login, ca_file, timeout_s)
    except OSError as error:
        message = f"{spelled('schema_registry_ca_file')}: cannot read a PEM certificate: {error}"
        raise ConfigurationError(message) from error
    client.check()
    return RegistryReader(client)

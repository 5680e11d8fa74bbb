"""confluent-kafka's client of the registry, with errors that say whose fault they are."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any

from confluent_kafka.schema_registry import RegisteredSchema, Schema, SchemaRegistryClient
from confluent_kafka.schema_registry.error import SchemaRegistryError

from stream.errors import ServiceError
from summarizers.cli.settings import spelled
from summarizers.errors import InvalidArticleError

RETRIES = 3

_NO_SUCH_SCHEMA = (40401, 40402, 40403)
"""The registry's own codes for an unknown subject, version and schema. A bare 404 may come from any web server."""
_LARGEST_ID = 2**31 - 1
_CAUSE_CHARS = 200


class Client(SchemaRegistryClient):
    """The deserializers ask for schemas through the three `get_` methods, and the base class keeps the answers."""

    def __init__(self, url: str, login: str | None, ca_file: Path | None, timeout_s: float) -> None:
        optional = {"basic.auth.user.info": login, "ssl.ca.location": ca_file and str(ca_file)}
        given = {name: value for name, value in optional.items() if value}
        super().__init__({"url": url, "timeout": timeout_s, "max.retries": RETRIES, **given})
        self._url = url

    def check(self) -> None:
        """Raises ServiceError unless a registry answers."""
        with self._asking("list of formats"):
            self.get_schema_types()

    def get_schema(self, schema_id: int, *arguments: Any, **options: Any) -> Schema:
        if schema_id > _LARGEST_ID:  # A registry answers these as it does an unknown address.
            raise InvalidArticleError(f"the Schema Registry has no schema {schema_id}")
        with self._asking(f"schema {schema_id}"):
            return self._whole(super().get_schema(schema_id, *arguments, **options))

    def get_schema_by_guid(self, guid: str, *arguments: Any, **options: Any) -> Schema:
        """An older registry lacks this address. Any record that starts with a byte of 1 would then stop the worker."""
        try:
            with self._asking(f"schema {guid}"):
                return self._whole(super().get_schema_by_guid(guid, *arguments, **options))
        except ServiceError as error:
            if getattr(error.__cause__, "error_code", None) != HTTPStatus.NOT_FOUND:
                raise
        self.check()
        raise InvalidArticleError(f"the Schema Registry has no schema {guid}")

    def get_version(self, subject_name: str, *arguments: Any, **options: Any) -> RegisteredSchema:
        with self._asking(f"referenced schema '{subject_name}'"):
            version = super().get_version(subject_name, *arguments, **options)
            self._whole(version.schema)
            return version

    def _whole(self, schema: Schema) -> Schema:
        """The base class takes any JSON object for a schema, also a proxy's."""
        if not schema.schema_str:
            self.clear_caches()
            raise ValueError("the answer holds no schema")
        return schema

    @contextmanager
    def _asking(self, what: str) -> Iterator[None]:
        """Only a registry's clear word that it has no such schema counts against the record."""
        try:
            yield
        except Exception as error:
            if isinstance(error, SchemaRegistryError) and error.error_code in _NO_SUCH_SCHEMA:
                raise InvalidArticleError(f"the Schema Registry has no {what}") from error
            raise ServiceError(f"the Schema Registry at {self._url} gave no {what}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    if not isinstance(error, SchemaRegistryError):
        return f"{type(error).__name__}: {error}"[:_CAUSE_CHARS]
    is_refused = error.http_status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
    setting = "schema_registry_login_file" if is_refused else "schema_registry_url"
    return f"it answered with status {error.http_status_code}; check the registry and {spelled(setting)}"

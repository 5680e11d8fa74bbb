"""From a framed record to the event that the same article would be as plain JSON."""

from base64 import b64encode

import orjson
from confluent_kafka.schema_registry import Schema, dual_schema_id_deserializer
from confluent_kafka.schema_registry.avro import AvroDeserializer
from confluent_kafka.schema_registry.json_schema import JSONDeserializer
from confluent_kafka.schema_registry.serde import SchemaId
from confluent_kafka.serialization import MessageField, SerializationContext

from stream.errors import ServiceError, describe
from stream.processing.registry.client import Client
from stream.records import Record
from summarizers.errors import InvalidArticleError
from summarizers.inputs import exact_json


class RegistryReader:
    def __init__(self, client: Client) -> None:
        self._client = client
        # Without a subject, a schema is found by its id alone, however the producers name their subjects.
        by_id = {"subject.name.strategy": lambda _context, _name: None}
        self._avro = AvroDeserializer(client, conf=by_id)
        # Validating is the producer's job. Here it would also fetch any address that a schema refers to.
        self._json = JSONDeserializer(None, None, client, by_id | {"validate": False}, json_decode=exact_json.loads)

    def event(self, record: Record) -> object:
        """Raises InvalidArticleError, or ServiceError where the registry is at fault."""
        context = SerializationContext(record.topic, MessageField.VALUE, list(record.headers))
        try:
            return self._decode(record.value or b"", context)
        except (InvalidArticleError, ServiceError):
            raise
        except Exception as error:  # Damaged bytes set off errors of many types, which may quote the article.
            raise InvalidArticleError(f"the record cannot be read with its schema: {describe(error)}") from error

    def _decode(self, value: bytes, context: SerializationContext) -> object:
        kind = self._schema_of(value, context).schema_type or "AVRO"
        if kind == "AVRO":
            return orjson.loads(orjson.dumps(self._avro(value, context), default=_as_text))
        if kind == "JSON":
            return self._json(value, context)
        raise InvalidArticleError(f"the record's schema is {kind}, but only Avro and JSON Schema are read")

    def _schema_of(self, value: bytes, context: SerializationContext) -> Schema:
        named = SchemaId("AVRO")  # The type matters only to Protobuf, whose id is longer.
        dual_schema_id_deserializer(value, context, named)
        if named.id is None:
            return self._client.get_schema_by_guid(str(named.guid))
        return self._client.get_schema(named.id)


def _as_text(value: object) -> str:
    """For Avro's bytes and decimals, which JSON lacks. orjson itself writes times and UUIDs as text."""
    return b64encode(value).decode() if isinstance(value, bytes) else str(value)

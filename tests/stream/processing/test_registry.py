"""Records that confluent-kafka's own serializers have framed for a Schema Registry."""

import random
import sys
import uuid
from contextlib import closing
from datetime import UTC, datetime
from decimal import Decimal

import orjson
import pytest
import trustme
from confluent_kafka.schema_registry import Schema, SchemaReference, SchemaRegistryClient, header_schema_id_serializer
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

from stream.errors import ServiceError
from summarizers import ConfigurationError
from tests.stream.processing.mock_registry import MockRegistry
from tests.stream.processing.test_processor import caption, process, processor

MAPPING = "id=uuid,body=parts.*.html"
NEWS = "The Wierdam ferry sails again in May."
EVENT = {"uuid": "a1", "parts": [{"html": None}, {"html": f"<p>😀 {NEWS}</p>"}]}
PART = {"type": "record", "name": "Part", "fields": [{"name": "html", "type": ["null", "string"]}]}
JSON_SCHEMA = Schema('{"title": "Story", "type": "object", "required": ["uuid"]}', "JSON")


def record_type(name, **fields):
    return {"type": "record", "name": name, "fields": [{"name": key, "type": kind} for key, kind in fields.items()]}


def avro_schema(part=PART, references=(), **fields):
    story = record_type("Story", **({"uuid": "string", "parts": {"type": "array", "items": part}} | fields))
    return Schema(orjson.dumps(story).decode(), "AVRO", list(references))


def framed(registry, schema, event=EVENT, headers=None):
    """With a list for `headers`, the schema's id goes there instead of before the value."""
    client, conf = SchemaRegistryClient({"url": registry.url}), {"subject.name.strategy.type": "RECORD"}
    if headers is not None:
        conf["schema.id.serializer"] = header_schema_id_serializer
    kind = AvroSerializer if schema.schema_type == "AVRO" else JSONSerializer
    serializer = kind(schema_registry_client=client, schema_str=schema, conf=conf)
    return serializer(event, SerializationContext("in", MessageField.VALUE, headers))


def with_reference(registry):
    registry.register("part", {"schema": orjson.dumps(PART).decode()})
    return avro_schema("Part", [SchemaReference("Part", "part", 1)])


def reading(registry, **flags):
    return processor(schema_registry_url=registry.url, fields=MAPPING, **flags)


@pytest.fixture
def registry(monkeypatch):
    monkeypatch.setattr("stream.processing.registry.client.RETRIES", 0)
    with closing(MockRegistry()) as mock:
        yield mock


@pytest.mark.parametrize("in_header", [False, True])
@pytest.mark.parametrize("schema_in", [lambda _: avro_schema(), with_reference, lambda _: JSON_SCHEMA])
def test_a_framed_article_gives_the_event_of_plain_json(registry, schema_in, in_header):
    headers = [] if in_header else None
    value = framed(registry, schema_in(registry), headers=headers)

    event = caption(value, headers=headers or (), using=reading(registry))

    assert event == caption(EVENT, using=reading(registry))
    assert (event["article_id"], event["caption"]["spans"][0]["block"]) == ("a1", 1)


def test_avros_own_types_become_text(registry):
    time = {"type": "long", "logicalType": "timestamp-millis"}
    price = {"type": "bytes", "logicalType": "decimal", "precision": 4, "scale": 2}
    extras = record_type("Extras", price=price, digest="bytes")
    schema = avro_schema(uuid={"type": "string", "logicalType": "uuid"}, revision=time, metadata=extras)
    values = {"uuid": uuid.UUID(int=1), "revision": datetime(2026, 5, 1, tzinfo=UTC)}
    values["metadata"] = {"price": Decimal("1.50"), "digest": b"\xff"}

    event = caption(framed(registry, schema, EVENT | values), using=reading(registry))

    assert (event["article_id"], event["revision"]) == (str(uuid.UUID(int=1)), "2026-05-01T00:00:00+00:00")
    assert event["metadata"] == {"price": "1.50", "digest": "/w=="}


def test_a_record_that_can_never_be_read_is_a_dead_letter_with_its_cause(registry):
    avro, json = framed(registry, avro_schema()), framed(registry, JSON_SCHEMA)
    protobuf = registry.register("proto", {"schemaType": "PROTOBUF", "schema": "message Story {}"})["id"]
    causes = {
        b"\0": "cannot be read",
        avro[:-9]: "cannot be read",
        json[:-9]: "cannot be read",
        b"\0\0\0\0\x63" + avro[5:]: "has no schema 99",
        b"\0" + protobuf.to_bytes(4) + b"\0": "only Avro and JSON Schema",
    }
    for value, cause in causes.items():
        outcome = process(value, using=reading(registry))
        assert (outcome.status, outcome.outputs[0].value) == ("dead_letter", value)
        assert cause in outcome.reason
        assert "ferry" not in outcome.reason


@pytest.mark.parametrize(
    ("value", "paths"), [(b"\1" + b"junk" * 9, "/schemas/guids"), (b"\0\xff" + b"junk", "/schemas/ids")]
)
def test_junk_that_a_registry_has_no_address_for_is_a_dead_letter(registry, value, paths):
    using = reading(registry)
    registry.fault, registry.faulty_paths = (404, {"error_code": 404, "message": "HTTP 404 Not Found"}), paths
    assert "has no schema" in process(value, using=using).reason


def test_a_server_that_knows_no_address_at_all_makes_no_dead_letter(registry):
    using = reading(registry)
    registry.fault = 404, {"error_code": 404, "message": "HTTP 404 Not Found"}
    with pytest.raises(ServiceError, match="the Schema Registry at"):
        process(b"\1" + b"junk" * 9, using=using)


def test_no_damage_to_a_record_stops_the_batch(registry):
    value, chance = framed(registry, avro_schema()), random.Random(1)
    places = [chance.randrange(5, len(value)) for _ in range(150)]
    damaged = [value[:place] + chance.randbytes(chance.randrange(9)) + value[place + 1 :] for place in places]

    assert "dead_letter" in {process(one, using=reading(registry)).status for one in damaged}


def test_without_a_registry_the_dead_letter_names_the_setting(registry):
    assert "--schema-registry-url" in process(framed(registry, avro_schema())).reason


@pytest.mark.parametrize("paths", ["/schemas", "/subjects"])
@pytest.mark.parametrize(
    "fault",
    [(503, b""), (401, {"error_code": 401}), (404, b"<h1>Not found</h1>"), (200, b"<h1>Log in</h1>"), (200, {})],
    ids=str,
)
def test_a_registry_in_trouble_never_makes_a_dead_letter(registry, fault, paths):
    value, using = framed(registry, with_reference(registry)), reading(registry)
    registry.fault, registry.faulty_paths = fault, paths
    with pytest.raises(ServiceError, match="the Schema Registry at"):
        process(value, using=using)

    registry.fault = None
    assert process(value, using=using).status == "ok"


def test_an_outage_shows_only_at_the_start_and_at_a_new_schema(registry):
    known, new = framed(registry, avro_schema()), framed(registry, avro_schema(title="null"), EVENT | {"title": None})
    process(known, using=reading(registry))
    registry.close()

    assert [process(value, using=reading(registry)).status for value in (known, EVENT)] == ["ok", "ok"]
    with pytest.raises(ServiceError, match="gave no schema 2: ConnectError"):
        process(new, using=reading(registry))
    with pytest.raises(ServiceError, match="ConnectError"):
        reading(registry, connect_timeout_s=3)


@pytest.mark.usefixtures("registry")
def test_the_login_and_the_certificate_are_checked_at_start(tmp_path):
    for name, content in {"right": "\ufeffdesk:a:b\r\n", "wrong": "desk:hunter2", "half": "hunter2"}.items():
        (tmp_path / name).write_text(content, "utf-8")
    authority = trustme.CA()  # Not the broker's, which lacks the key usage that Python 3.13 asks for.
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "registry.pem")
    trustme.CA().cert_pem.write_to_path(tmp_path / "other-ca.pem")

    with closing(MockRegistry("desk:a:b", tmp_path / "registry.pem")) as guarded:

        def start(login, ca):
            reading(guarded, schema_registry_login_file=tmp_path / login, schema_registry_ca_file=tmp_path / ca)

        start("right", "ca.pem")
        for login, ca, kind, cause in [
            ("wrong", "ca.pem", ServiceError, "401; check .* --schema-registry-login-file"),
            ("half", "ca.pem", ConfigurationError, "must hold user:password"),
            ("right", "other-ca.pem", ServiceError, "CERTIFICATE_VERIFY_FAILED"),
            ("right", "half", ConfigurationError, "cannot read a PEM certificate"),
        ]:
            with pytest.raises(kind, match=cause) as raised:
                start(login, ca)
            assert "hunter2" not in str(raised.value)


def test_a_missing_extra_is_named_with_its_install_command(registry, monkeypatch):
    monkeypatch.setitem(sys.modules, "stream.processing.registry.reader", None)
    with pytest.raises(ConfigurationError, match=r"pip install .*\[registry\]"):
        reading(registry)


def test_a_worker_that_loses_its_registry_loses_no_article_and_replay_finds_them_by_id(rig, registry):
    flags = {"schema_registry_url": registry.url, "fields": MAPPING}
    schemas = {"avro": avro_schema(), "json": JSON_SCHEMA}
    rig.send([(None, framed(registry, schema, EVENT | {"uuid": id_})) for id_, schema in schemas.items()])

    registry.fault, registry.faulty_paths = (403, {"error_code": 40301}), "/schemas/ids"
    refused = rig.run("worker", processes=2, **flags)
    assert (refused.wait(), any(rig.committed().values())) == (1, False)
    assert "the Schema Registry at" in refused.logged("failed")[0]["error"]

    registry.fault = None
    rig.drain(rig.start("worker", **flags))
    assert rig.run("replay", ids="avro", **flags).wait() == 0
    assert sorted(event["article_id"] for event in rig.events(rig.captions)) == ["avro", "avro", "json"]
    assert not rig.read(rig.dead_letters)

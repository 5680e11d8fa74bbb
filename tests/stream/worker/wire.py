"""Kafka's record batches, byte by byte: for what no client would write, and what none shows."""

import socket
import struct
import time
from contextlib import suppress

from aiokafka.record.util import calc_crc32c

_CONTROL = 0x20


def _small(number):
    """A variable-length integer below 8192."""
    doubled = number * 2
    return bytes([doubled]) if doubled < 128 else bytes([doubled & 127 | 128, doubled >> 7])


def _sized(data):
    return _small(len(data)) + data


def send_with_header_name(address, topic, key, value, name):
    """Puts one record on partition 0. `name` is bytes, and need not be UTF-8."""
    record = _sized(b"\0\0\0" + _sized(key) + _sized(value) + _small(1) + _sized(name) + _sized(b"value"))
    now = round(time.time() * 1000)
    checked = struct.pack(">hiqqqhii", 0, 0, now, now, -1, -1, -1, 1) + record
    batch = struct.pack(">qiibI", 0, len(checked) + 9, -1, 2, calc_crc32c(checked)) + checked
    header = struct.pack(">hhih", 0, 3, 1, -1)  # Produce, version 3.
    request = header + struct.pack(">hhiih", -1, -1, 30_000, 1, len(topic)) + topic.encode()
    request += struct.pack(">iii", 1, 0, len(batch)) + batch
    host, port = address.split(":")
    with socket.create_connection((host, int(port)), timeout=60) as broker, broker.makefile("rb") as answer:
        broker.sendall(struct.pack(">i", len(request)) + request)
        [error] = struct.unpack(">h", answer.read(24 + len(topic))[-2:])
    assert error == 0


def has_empty_marker(partition_folder):
    """Whether the broker's files hold a transaction's marker whose one record is gone."""
    with suppress(FileNotFoundError, struct.error):  # The broker is rewriting them.
        for segment in partition_folder.glob("*.log"):
            rest = segment.read_bytes()
            while rest:
                length, attributes, records = struct.unpack_from(">8xi9xh34xi", rest)
                if attributes & _CONTROL and not records:
                    return True
                rest = rest[12 + length :]
    return False

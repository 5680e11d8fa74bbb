"""The librdkafka settings that a user passes on. Any value may be a secret, so no message quotes one."""

import re
from collections.abc import Iterator
from typing import Literal, get_args

from stream.kafka.security import read_secret
from stream.settings import ClusterSettings
from summarizers.cli.settings import spelled
from summarizers.errors import ConfigurationError

Role = Literal["consumer", "producer", "admin"]

_NAME = r"[a-z][a-z0-9]*(?:\.[a-z0-9_]+)*"
_OPTION = re.compile(rf"\s*(?P<name>{_NAME})\s*=\s*(?P<value>.*?)\s*", re.IGNORECASE | re.DOTALL)
_COMMA_BEFORE_OPTION = re.compile(rf",(?=\s*{_NAME}\s*=)", re.IGNORECASE)

_HAVE_A_SETTING = {
    "bootstrap.servers": "brokers",
    "metadata.broker.list": "brokers",
    "client.rack": "rack",
    "group.id": "group",
    "group.instance.id": "instance_id",
    "security.protocol": "security_protocol",
    "session.timeout.ms": "session_timeout_s",
}
_KEEP_THE_PROMISE = {
    *("acks", "request.required.acks", "enable.idempotence", "transactional.id"),
    *("message.timeout.ms", "delivery.timeout.ms", "delivery.report.only.error"),
    *("auto.offset.reset", "enable.auto.commit", "auto.commit.enable", "enable.auto.offset.store"),
    *("enable.partition.eof", "isolation.level", "group.protocol", "partition.assignment.strategy"),
}


def users_options(settings: ClusterSettings, role: Role) -> dict[str, str]:
    """Those for every client, and over them those with the role as a prefix. Raises ConfigurationError."""
    by_role: dict[str, dict[str, str]] = {name: {} for name in ("", *get_args(Role))}
    for place, text in _written(settings):
        if not (option := _OPTION.fullmatch(text)):
            raise ConfigurationError(f"{place}: write name=value, with a name of librdkafka's such as linger.ms")
        name = option["name"].lower()
        prefix, _, rest = name.partition(".")
        prefix, name = (prefix, rest) if prefix in by_role else ("", name)
        _check(place, name.removeprefix("topic."))
        by_role[prefix][name] = option["value"]
    return by_role[""] | by_role[role]


def _written(settings: ClusterSettings) -> Iterator[tuple[str, str]]:
    """Each option's place and text. The flag's come last, so that they overrule the file's."""
    if settings.kafka_options_file:
        for number, line in enumerate(read_secret(settings.kafka_options_file).splitlines(), 1):
            if line.strip() and not line.lstrip().startswith("#"):
                yield f"{spelled('kafka_options_file')}, line {number}", line
    if settings.kafka_options:
        for text in _COMMA_BEFORE_OPTION.split(settings.kafka_options.get_secret_value()):
            yield spelled("kafka_options"), text


def _check(place: str, name: str) -> None:
    if name in _HAVE_A_SETTING:
        raise ConfigurationError(f"{place}: use {spelled(_HAVE_A_SETTING[name])} for {name}")
    if name in ("logger", "default.topic.config"):
        raise ConfigurationError(f"{place}: {name} is the Python client's own, and takes no text")
    if name in _KEEP_THE_PROMISE:
        raise ConfigurationError(f"{place}: {name} cannot be changed, since the delivery promise rests on it")

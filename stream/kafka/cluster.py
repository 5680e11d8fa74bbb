"""Makes the Kafka clients. All of them reach the cluster in the same way."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from confluent_kafka import Consumer, KafkaError, KafkaException, Producer
from confluent_kafka.admin import AdminClient

from stream.kafka.options import Role, users_options
from stream.kafka.security import security_config
from stream.monitoring.logs import library_log
from stream.settings import ClusterSettings
from summarizers.cli.settings import spelled
from summarizers.errors import ConfigurationError

CLIENT_ID = "standfirst"
ANSWER_S = 8
"""A broker that leaves a request unanswered for so long is given up, and the client looks for its successor."""

_CLIENTS: dict[Role, Callable[[dict[str, Any]], Any]] = {
    "consumer": Consumer,
    "producer": Producer,
    "admin": AdminClient,
}
_QUOTED_VALUE = re.compile(r'(?<=value )".*"(?= for )', re.DOTALL)


def client_config(settings: ClusterSettings, role: Role = "admin", own: Mapping[str, Any] = {}) -> dict[str, Any]:
    """`own` holds what this one client needs. The user's options have the last word."""
    config = {
        "bootstrap.servers": settings.brokers,
        "client.id": CLIENT_ID,
        "client.rack": settings.rack,
        **security_config(settings),
        "allow.auto.create.topics": False,
        "socket.nagle.disable": True,
        "reconnect.backoff.max.ms": 2000,
        "socket.timeout.ms": ANSWER_S * 1000,
        "socket.connection.setup.timeout.ms": ANSWER_S * 1000,
        "topic.metadata.refresh.interval.ms": 5000,  # How soon new partitions and new leaders are noticed.
        "logger": library_log,
        "log_level": 4,
        **own,
        **users_options(settings, role),
    }
    return {key: value for key, value in config.items() if value is not None}


def new_client(settings: ClusterSettings, role: Role, own: Mapping[str, Any] = {}) -> Any:
    """Raises ConfigurationError for a setting that librdkafka refuses."""
    try:
        return _CLIENTS[role](client_config(settings, role, own))
    except KafkaException as exception:
        if (error := exception.args[0]).code() != KafkaError._INVALID_ARG:
            raise
        cause = _QUOTED_VALUE.sub("given", error.str())
        raise ConfigurationError(
            f"the Kafka {role} refuses a setting: {cause}; see {spelled('kafka_options')}"
        ) from None


def new_admin(settings: ClusterSettings, own: Mapping[str, Any] = {}) -> AdminClient:
    """It keeps no log: its errors come with its answers."""
    admin: AdminClient = new_client(settings, "admin", {"log_level": 0, **own})
    return admin

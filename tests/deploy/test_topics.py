"""deploy/topics.sh on Apache Kafka."""

import shlex

from confluent_kafka.admin import AdminClient, ConfigResource

from deploy.kafka.broker import Broker, java, unavailable
from stream.settings import WorkerSettings
from tests.deploy.tools import missing, run, tool, without_settings


def test_the_script_creates_the_workers_topics_with_room_for_any_dead_letter(tmp_path):
    if reason := unavailable():
        missing(reason)
    settings, program = WorkerSettings.model_construct(), tmp_path / "kafka-topics.sh"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(java("org.apache.kafka.tools.TopicCommand"))} "$@"\n')
    program.chmod(0o755)
    variables = without_settings() | {"KAFKA_TOPICS": str(program), "PARTITIONS": "2", "REPLICAS": "1"}
    variables |= {"STANDFIRST_OVERRIDE_TOPIC": "decisions"}
    with Broker(tmp_path) as broker:
        run(tool("bash"), "deploy/topics.sh", "--bootstrap-server", broker.address, env=variables)
        admin = AdminClient({"bootstrap.servers": broker.address, "log_level": 0})
        topics = [ConfigResource("topic", name) for name in (settings.article_topic, *settings.output_topics)]
        answers = admin.describe_configs(topics)
        decisions = ConfigResource("topic", "decisions")
        assert admin.describe_configs([decisions])[decisions].result()["cleanup.policy"].value == "compact"
        configs = [answers[topic].result() for topic in topics]
    assert [config["cleanup.policy"].value for config in configs] == ["compact", "compact", "compact", "delete"]
    article_bytes, *output_bytes = (int(config["max.message.bytes"].value) for config in configs)
    assert article_bytes < min(output_bytes)
    assert configs[0]["compression.type"].value == "uncompressed"

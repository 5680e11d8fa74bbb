"""Runs `standfirst override` on a rig's topics. It stays in the tests' process, which saves a second each time."""

import structlog
from confluent_kafka.admin import NewTopic
from typer.testing import CliRunner

from stream.cli.app import app
from tests.stream.rig import PATIENCE_S


def topic_of(rig):
    return f"{rig.group}-overrides"


def create_override_topic(rig, partitions=1):
    topic = NewTopic(topic_of(rig), partitions, config={"cleanup.policy": "compact"})
    rig.admin.create_topics([topic])[topic.topic].result()


def override(rig, action, *arguments, wait_s=PATIENCE_S, status=0, **variables):
    """Returns what it printed. Keyword arguments become `STANDFIRST_*` variables."""
    settings = {"brokers": rig.address, "group": rig.group, "override_topic": topic_of(rig)}
    settings |= {"article_topic": rig.articles, "caption_topic": rig.captions} | variables
    waiting = () if action in ("list", "export") else ("--wait-s", wait_s)
    try:
        result = CliRunner().invoke(
            app,
            ["override", action, *map(str, (*waiting, *arguments))],
            env={f"STANDFIRST_{name.upper()}": str(value) for name, value in settings.items()},
            catch_exceptions=False,
        )
    finally:
        structlog.reset_defaults()
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


def caption_text(event):
    return event["caption"] and event["caption"]["text"]

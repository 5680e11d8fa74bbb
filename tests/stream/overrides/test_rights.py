"""Each command works with no more rights than its row in docs/settings.md gives."""

from confluent_kafka.admin import AclBinding, AclOperation, AclPermissionType, ResourcePatternType, ResourceType

from tests.stream.editor import caption_text, create_override_topic, override, topic_of
from tests.stream.rig import PATIENCE_S, article

PIN = "The bridge is done."


def grant(rig, resource, operation, *names, pattern=ResourcePatternType.LITERAL):
    kind, right = ResourceType[resource], AclOperation[operation]
    bindings = [AclBinding(kind, name, pattern, "User:desk", "*", right, AclPermissionType.ALLOW) for name in names]
    for created in rig.admin.create_acls(bindings).values():
        created.result(PATIENCE_S)


def test_replay_override_and_worker_need_only_the_manuals_rights(rig, apache_kafka, secrets):
    login = {"brokers": f"127.0.0.1:{apache_kafka.ports['LOGIN']}", "security_protocol": "sasl_ssl"}
    login |= {"tls_ca_file": secrets / "ca.pem", "sasl_username": "desk", "sasl_password_file": secrets / "password"}
    prefix = {"pattern": ResourcePatternType.PREFIXED}
    rig.send([article(1)])
    producer = rig.producer()
    producer.produce(rig.captions, None, "an-earlier-event")
    producer.flush()

    grant(rig, "TOPIC", "READ", rig.articles)
    grant(rig, "TOPIC", "WRITE", rig.captions, rig.highlights, rig.dead_letters)
    grant(rig, "GROUP", "READ", f"{rig.group}-replay-", **prefix)
    grant(rig, "TRANSACTIONAL_ID", "WRITE", f"{rig.group}-replay-", **prefix)
    with_the_rights_of_release_1 = rig.run("replay", **login)
    assert with_the_rights_of_release_1.wait() == 0, with_the_rights_of_release_1.stderr
    assert with_the_rights_of_release_1.logged("settings_not_compared")

    create_override_topic(rig)
    grant(rig, "TOPIC", "READ", rig.captions, topic_of(rig))
    diff = rig.run("replay", "--diff", override_topic=topic_of(rig), **login)
    assert diff.wait() == 0, diff.stderr

    grant(rig, "TOPIC", "WRITE", topic_of(rig))
    grant(rig, "GROUP", "DESCRIBE", rig.group)
    assert "has not come yet" in override(rig, "pin", "a1", PIN, wait_s=0, **login)

    grant(rig, "GROUP", "READ", rig.group)
    grant(rig, "TRANSACTIONAL_ID", "WRITE", f"{rig.group}-", **prefix)
    worker = rig.start("worker", override_topic=topic_of(rig), **login)
    rig.drain(worker)
    assert caption_text(rig.latest(rig.captions)["a1"]) == PIN
    assert "no caption" in override(rig, "suppress", "a1", **login)

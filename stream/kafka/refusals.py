"""Which of the broker's errors mean what. Any error that is not named here may pass, as those of a failover do."""

from confluent_kafka import KafkaError, KafkaException

from summarizers.cli.settings import spelled

NOT_ALLOWED = frozenset(
    {
        KafkaError._AUTHENTICATION,
        KafkaError.CLUSTER_AUTHORIZATION_FAILED,
        KafkaError.GROUP_AUTHORIZATION_FAILED,
        KafkaError.TOPIC_AUTHORIZATION_FAILED,
        KafkaError.TRANSACTIONAL_ID_AUTHORIZATION_FAILED,
    }
)

FOR_GOOD = NOT_ALLOWED | {
    KafkaError._UNKNOWN_TOPIC,
    KafkaError._UNSUPPORTED_FEATURE,
    KafkaError.FENCED_INSTANCE_ID,
    KafkaError.INCONSISTENT_GROUP_PROTOCOL,
    KafkaError.INVALID_RECORD,
    KafkaError.INVALID_SESSION_TIMEOUT,
    KafkaError.INVALID_TIMESTAMP,
    KafkaError.INVALID_TRANSACTION_TIMEOUT,
    KafkaError.MSG_SIZE_TOO_LARGE,
    KafkaError.OFFSET_METADATA_TOO_LARGE,
    KafkaError.POLICY_VIOLATION,
    KafkaError.RECORD_LIST_TOO_LARGE,
    KafkaError.UNSUPPORTED_FOR_MESSAGE_FORMAT,
    KafkaError.UNSUPPORTED_VERSION,
}
"""Trying again cannot help."""

CLAIM_IS_OUTDATED = frozenset(
    {KafkaError._ASSIGNMENT_LOST, KafkaError.ILLEGAL_GENERATION, KafkaError.UNKNOWN_MEMBER_ID}
)
"""The group has moved on without this member."""

_ADVICE = {
    KafkaError.MSG_SIZE_TOO_LARGE: f"set {spelled('max_message_bytes')} to the topic's limit",
    KafkaError.INVALID_SESSION_TIMEOUT: f"set {spelled('session_timeout_s')} within the broker's bounds",
    KafkaError.FENCED_INSTANCE_ID: f"give each worker its own {spelled('instance_id')}",
}


def reason(error: KafkaException) -> str:
    """The client's own words."""
    return str(error.args[0].str())


def explain(error: KafkaError) -> str:
    """The client's own words, and the setting that helps if there is one."""
    # A consumer reports what has shut it down under one code, and gives the cause only in words.
    is_fenced = error.code() == KafkaError._FATAL and "group.instance.id" in error.str()
    advice = _ADVICE.get(KafkaError.FENCED_INSTANCE_ID if is_fenced else error.code())
    return f"{error.str()}; {advice}" if advice else error.str()

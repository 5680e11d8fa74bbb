"""The Faust agent: it hands raw records to the batcher, which acks them once their outputs are confirmed."""

from collections.abc import Sequence

import faust

from stream.kafka import cluster
from stream.processing.batcher import Batcher
from stream.records import Record
from stream.settings import WorkerSettings
from stream.worker.consumer import LedgerApp

COMMIT_INTERVAL_S = 1.0


def create_app(settings: WorkerSettings, batcher: Batcher) -> LedgerApp:
    session = settings.session_timeout_s
    app = LedgerApp(
        settings.group,
        env={},  # Faust would let variables such as BROKER_URL overrule our settings.
        id_format="{id}",
        broker=[f"kafka://{address}" for address in settings.brokers.split(",")],
        broker_client_id=cluster.CLIENT_ID,
        broker_credentials=_credentials(settings),
        broker_commit_interval=COMMIT_INTERVAL_S,
        broker_session_timeout=session,
        broker_heartbeat_interval=min(session / 6, 3),
        broker_rebalance_timeout=max(session, 60),
        broker_request_timeout=max(session, 60) + 5,  # A request to join is answered when the rebalance ends.
        consumer_auto_offset_reset="earliest",
        stream_recovery_delay=0,
        table_standby_replicas=0,  # Selects the round-robin assignor, which other Kafka clients know too.
        topic_allow_declare=False,
        topic_disable_leader=True,
        web_enabled=False,
    )

    async def summarize(stream: faust.StreamT[Sequence[Record]]) -> None:
        # `take` and plain iteration ack in a `finally`, also for work that failed.
        async for records in stream.noack():  # type: ignore[attr-defined]
            batcher.add(records)

    app.agent(app.topic(settings.article_topic, value_serializer="raw"))(summarize)
    return app


def _credentials(settings: WorkerSettings) -> faust.SASLCredentials | faust.SSLCredentials | None:
    context = cluster.tls_context(settings)
    if account := cluster.login(settings):
        return faust.SASLCredentials(**account._asdict(), ssl_context=context, mechanism=settings.sasl_mechanism)
    return faust.SSLCredentials(context) if context else None

"""The Faust agent: the way of a batch through the worker."""

import faust

from stream.kafka.commit import Committer
from stream.processing.batcher import Batch
from stream.processing.engine import Engine
from stream.processing.outbox import Outbox
from stream.settings import WorkerSettings
from stream.worker.member import Member
from stream.worker.transport import App


def create_app(settings: WorkerSettings, member: Member, engine: Engine, committer: Committer, outbox: Outbox) -> App:
    app = App(settings.group, member)

    async def summarize(batches: faust.StreamT[Batch]) -> None:
        # 1. Batch. The member fills one whenever the engine has room. An idle worker gets an empty one twice a second.
        async for event in batches.noack().events():  # type: ignore[attr-defined]
            batch: Batch = event.value
            if batch.positions:
                # 2. Process: decode, summarize and encode, on another thread or in a child process.
                result = engine.start(batch.records, committer.limits)
                # 3. Publish the outputs and commit the positions as one, after those of the batch before.
                outbox.commit_when_done(batch, result)
            # 4. Ask for the next batch. This moves no offset.
            event.ack()

    app.agent(app.topic(settings.article_topic, acks=False))(summarize)
    return app

"""A Faust transport on confluent-kafka's consumer. The only file that knows how Faust works inside.

Faust's own drivers ack work that failed, stall at gaps in the offsets, and publish outside any transaction. So this
one leaves offsets to the outbox. Faust's dispatch costs a good part of what an article does, so an event is a batch.
"""

import asyncio
from collections.abc import Iterable
from typing import Any

import faust
from faust.app.base import BootStrategy
from faust.transport.base import Transport
from faust.types import TP, ConsumerMessage, EventT, Message
from mode import Service, ServiceT

from stream.processing.batcher import Batch
from stream.worker.member import Member


class Consumer(Service):
    """Hands the member's batches to the agent, each once the agent has acked the one before."""

    def __init__(self, app: "App", **options: Any) -> None:
        super().__init__(**options)
        self._app = app
        self._acked: asyncio.Future[None] | None = None
        # Streams look this up, the compiled ones by its private name. With `acks=False` it stays empty.
        self.unacked = self._unacked_messages = set[Message]()

    async def feed_agent(self) -> None:
        """Until the member has left its group. Raises the member's error, or the agent's."""
        self._app.flow_control.resume()
        while not len(self._app.topics):
            await asyncio.sleep(0.01)  # The agent has yet to open its stream.
        [channel] = self._app.topics
        while batch := await asyncio.to_thread(self._app.member.next_batch):
            self._acked = asyncio.get_running_loop().create_future()
            await channel.put(self._event(batch))
            await self._acked

    def _event(self, batch: Batch) -> EventT[Any]:
        generation = self._app.consumer_generation_id
        message = ConsumerMessage(batch.claim.topic, 0, 0, 0, 0, None, None, None, None, generation_id=generation)
        message.incref()
        return self._app.create_event(None, batch, None, message)

    def ack(self, message: Message) -> bool:
        if self._acked:
            self._acked.set_result(None)
        return True

    async def on_task_error(self, error: BaseException) -> None:
        """Faust would start the agent again, and go on without the batch."""
        if self._acked and not self._acked.done():
            self._acked.set_exception(error)

    def assignment(self) -> set[TP]:
        """None that Faust has to manage."""
        return set()


class _Transport(Transport):
    driver_version = "confluent-kafka"

    def create_consumer(self, callback: Any, **options: Any) -> Any:
        app: Any = self.app
        return Consumer(app, beacon=options["beacon"])


class _Boot(BootStrategy):
    def server(self) -> Iterable[ServiceT]:
        """No producer, tables or web server."""
        return [self.app.consumer, *self.agents()]


class App(faust.App):
    """A Faust app that gets its batches from `member`."""

    BootStrategy = _Boot

    def __init__(self, group: str, member: Member) -> None:
        # Without `env`, Faust would let variables such as BROKER_URL have a say.
        super().__init__(group, env={}, id_format="{id}", web_enabled=False)
        self.member = member
        self.transport = _Transport([], self)

    async def on_first_start(self) -> None:
        """Faust would make folders for tables, and the root file system may be read-only."""

    async def run(self) -> None:
        """Returns when the member has left its group."""
        await self.start()
        consumer: Any = self.consumer
        await consumer.feed_agent()

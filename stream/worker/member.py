"""The worker as a member of its group: it takes partitions, reads them into batches, and gives them back."""

import time
from typing import Any

from confluent_kafka import KafkaError, Message, TopicPartition

from stream.errors import ServiceError
from stream.kafka.asking import kafka_errors
from stream.kafka.claim import Claim, Position, stored_positions
from stream.kafka.cluster import new_client
from stream.kafka.receiver import FETCH_OPTIONS, READ_OPTIONS
from stream.kafka.refusals import FOR_GOOD, explain
from stream.monitoring.health import Watchdog
from stream.monitoring.logs import library_log, log
from stream.processing.batcher import Batch
from stream.processing.outbox import Outbox
from stream.settings import WorkerSettings
from stream.worker.assignment import Assignment
from stream.worker.identity import TopicIdentity
from stream.worker.offset_relay import OffsetRelay
from stream.worker.revisits import Revisits
from stream.worker.waiting_room import WaitingRoom

_IDLE_BATCH_S = 0.5
"""How often a batch goes out without records. It commits past transaction markers, which would look like lag."""
_POLL_S = 0.1
_BUSY_POLL_S = 0.005
"""While a commit is under way: it may need the consumer, which a poll holds."""


def _new_consumer(settings: WorkerSettings) -> Any:
    session_ms = round(settings.session_timeout_s * 1000)
    options = {
        "group.id": settings.group,
        "group.instance.id": settings.instance_id,
        "partition.assignment.strategy": "roundrobin",  # The one that workers of release 1.0.0 know.
        "session.timeout.ms": session_ms,
        "heartbeat.interval.ms": min(session_ms // 6, 3000),
        "max.poll.interval.ms": session_ms + round(settings.stuck_timeout_s * 1000),  # The watchdog comes first.
    }
    return new_client(settings, "consumer", FETCH_OPTIONS | READ_OPTIONS | options)


class Member:
    """One thread at a time calls `next_batch`, and all work with the consumer happens in that call."""

    def __init__(
        self,
        settings: WorkerSettings,
        identity: TopicIdentity,
        outbox: Outbox,
        watchdog: Watchdog,
        revisits: Revisits | None = None,
    ) -> None:
        self._settings, self._identity, self._outbox, self._watchdog = settings, identity, outbox, watchdog
        self._topic, self._revisits = settings.article_topic, revisits
        self._consumer = _new_consumer(settings)
        self._waiting = WaitingRoom(self._consumer, settings, self._on_error)
        self._relay = OffsetRelay(self._consumer, outbox.wake)
        self._leaving = False
        self.assignment: Assignment | None = None
        """None during a rebalance."""
        self.has_joined = False
        self.lag: dict[int, int] = {}
        """For each partition, the offsets between its last commit and its end."""
        self._lag_at = 0.0
        self._consumer.subscribe([self._topic], self._on_assigned, self._on_revoked, self._on_lost)

    def next_batch(self) -> Batch | None:
        """Waits until the outbox has room and a batch is due. After `leave`, it drains and returns None."""
        idle_at = time.monotonic() + _IDLE_BATCH_S
        with kafka_errors(f"consume in group '{self._settings.group}'"):
            while not self._leaving:
                self._waiting.receive()
                self._outbox.check()
                self._relay.serve()
                self._check_assignment()
                is_due = self._waiting.is_batch_due() or time.monotonic() >= idle_at
                has_revisits = self.assignment and self._revisits and self._revisits.look(self.assignment)
                if self.assignment and (is_due or has_revisits) and self._outbox.has_room():
                    return self._fill_batch(self.assignment)
                self._wait()
            self._finish_batches()
            self.close()
        return None

    def close(self) -> None:
        """Leaves the group, unless it is a static member. Only for when `next_batch` is not running."""
        self._consumer.close()

    def leave(self) -> None:
        """Safe to call from a signal handler."""
        self._leaving = True

    def _fill_batch(self, assignment: Assignment) -> Batch:
        records, offsets = self._waiting.take_batch()
        if not self._revisits:
            return Batch(records, assignment.hand_on(offsets), assignment.claim)
        new = self._revisits.applied_to(records)
        old = self._revisits.take()
        positions = assignment.hand_on(offsets, {record.partition for record in old}, self._revisits.note)
        return Batch([*old, *new], positions, assignment.claim)

    def _wait(self) -> None:
        """For room in the outbox, or else for a record."""
        if not self._outbox.has_room():
            self._outbox.wait_for(lambda: self._relay.has_requests() or self._outbox.has_room(), _POLL_S)
        else:
            self._waiting.wait_for_record(_POLL_S if self._outbox.is_empty() else _BUSY_POLL_S)

    def _check_assignment(self) -> None:
        """Starts over from the stored positions if the claim is lost. Keeps the watchdog and the lag up to date."""
        is_in_touch = self._identity.look(has_records=self._waiting.has_records())
        if not (assignment := self.assignment):
            return
        if self._identity.id != assignment.topic_id:
            if assignment.topic_id:  # Else the cluster has only now told the id, and the positions have to carry it.
                log.error("topic_recreated", topic=self._topic)
            assignment.claim.lost = True
        if assignment.claim.lost:
            # If the group has moved on, the same generation is refused again until the rebalance arrives.
            self._finish_batches()
            self._start_reading(assignment.partitions, assignment.claim.generation)
        elif is_in_touch and self._outbox.is_empty():
            self._watchdog.progress()
        if time.monotonic() - self._lag_at >= _POLL_S:
            self.lag, self._lag_at = self._measure_lag(assignment), time.monotonic()

    def _measure_lag(self, assignment: Assignment) -> dict[int, int]:
        lag = {}
        for partition in assignment.partitions:
            first, end = self._consumer.get_watermark_offsets(TopicPartition(self._topic, partition), cached=True)
            if end >= 0:
                lag[partition] = max(end - assignment.claim.stored.get(partition, Position(max(first, 0))).offset, 0)
        return lag

    def _on_assigned(self, _consumer: object, assigned: list[TopicPartition]) -> None:
        partitions = sorted(entry.partition for entry in assigned)
        # Taken now: later the client may give the next generation, or one that the broker does not check.
        self._start_reading(partitions, self._consumer.consumer_group_metadata())
        self._watchdog.progress()
        self.has_joined = True
        log.info("partitions_assigned", partitions=partitions)

    def _start_reading(self, partitions: list[int], generation: object) -> None:
        """From the positions that the group has stored."""
        group = self._settings.group
        stored = stored_positions(self._consumer, group, self._topic, partitions)
        self._identity.look(now=True)
        claim = Claim(group, self._topic, generation, self._relay.store, stored)
        self.assignment = Assignment(partitions, claim, self._identity.id)
        self._waiting.start_at(self.assignment.handed_on)
        if self._revisits:
            self._revisits.start(self.assignment)
        elif any(self.assignment.stored_note(partition).get("decided_up_to") for partition in partitions):
            log.error("decisions_ignored")

    def _on_revoked(self, _consumer: object, revoked: list[TopicPartition]) -> None:
        self._finish_batches()
        # The group may wait a whole session for a member that has died.
        self._watchdog.progress(grace_s=self._settings.session_timeout_s)
        if revoked:
            log.info("partitions_revoked", partitions=sorted(entry.partition for entry in revoked))

    def _on_lost(self, consumer: object, lost: list[TopicPartition]) -> None:
        if self.assignment:
            self.assignment.claim.lost = True
        self._on_revoked(consumer, lost)

    def _finish_batches(self) -> None:
        """Waits for the batches under way, and forgets the records on which no work has begun."""
        self._waiting.clear()
        while not self._outbox.is_empty():
            self._outbox.wait_for(lambda: self._relay.has_requests() or self._outbox.is_empty())
            self._relay.serve()
        self.assignment, self.lag = None, {}

    def _on_error(self, message: Message) -> None:
        error: Any = message.error()
        partition: Any = message.partition()
        if error.code() == KafkaError._AUTO_OFFSET_RESET and partition in self._waiting.received_up_to:
            log.error("offset_out_of_range", partition=partition, offset=self._waiting.received_up_to[partition])
            self._identity.look(now=True)
            self._waiting.rewind(partition)
        elif error.fatal() or error.code() in FOR_GOOD | {KafkaError._FATAL}:
            raise ServiceError(f"group '{self._settings.group}' cannot consume: {explain(error)}")
        else:
            library_log.warning("%s", error.str())

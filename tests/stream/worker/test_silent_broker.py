"""One broker of three keeps its connections open, and answers on none."""

import signal
from contextlib import closing

import pytest
from confluent_kafka.admin import NewTopic

from deploy.kafka.broker import three_brokers
from tests.stream.conftest import need_apache_kafka
from tests.stream.rig import Rig, article, wait_for


@pytest.mark.slow
def test_a_silent_coordinator_holds_up_only_the_partition_that_it_alone_has(tmp_path):
    need_apache_kafka()
    with three_brokers(tmp_path) as brokers, closing(Rig(",".join(b.address for b in brokers), tmp_path)) as rig:
        one_on_each = NewTopic(rig.articles, 3, replica_assignment=[[0], [1], [2]])
        rig.admin.create_topics([one_on_each])[rig.articles].result()
        worker = rig.start("worker", delivery="exactly-once", session_timeout_s=45, connect_timeout_s=60)
        rig.send(map(article, range(30)))
        worker.wait_until_finished(30)
        silent = rig.admin.describe_consumer_groups([rig.group])[rig.group].result().coordinator.id
        answering = {0, 1, 2} - {silent}
        rig.connect(",".join(brokers[node].address for node in answering))
        brokers[silent].process.send_signal(signal.SIGSTOP)
        for partition in answering:
            rig.send([article(100 + partition)], partition=partition)
        wait_for(lambda: worker.check() or worker.finished() == 32, "the others' articles", timeout_s=90)
        brokers[silent].process.send_signal(signal.SIGCONT)
        rig.send([article(100 + silent)], partition=silent)
        rig.drain(worker)

        assert not any(rig.audit())

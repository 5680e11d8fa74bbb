"""What an operator sees of a worker: its log, probes and metrics, and how it ends when it cannot work."""

import os
import signal
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from deploy.kafka.broker import free_port
from tests.stream.conftest import FAULTY
from tests.stream.rig import article, proc_bytes, wait_for

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def get(port, path):
    """The status and the body; None while nothing listens."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"http://127.0.0.1:{port}{path}", timeout=30) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, ""
    except OSError:
        return None


def metrics(port):
    families = text_string_to_metric_families(get(port, "/metrics")[1])
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_readiness_waits_for_a_warm_model(rig, tmp_path):
    port, cold = free_port(), tmp_path / "cold"
    cold.touch()
    worker = rig.start("worker", module=FAULTY, http_port=port, fault_cold=cold)

    assert wait_for(lambda: worker.check() or get(port, "/readyz"), "the probes")[0] == 503
    assert get(port, "/healthz")[0] == 200
    cold.unlink()
    wait_for(lambda: worker.check() or get(port, "/readyz")[0] == 200, "readiness")


def test_a_worker_that_hangs_while_loading_its_model_is_not_live_and_exits(rig, tmp_path):
    port, cold = free_port(), tmp_path / "cold"
    cold.touch()
    worker = rig.start("worker", module=FAULTY, http_port=port, fault_cold=cold, load_timeout_s=6)
    wait_for(lambda: worker.check() or get(port, "/healthz") == (503, ""), "liveness to fail")

    assert worker.wait() == 1
    assert worker.logged("stuck")[0]["activity"] == "loading the model"


def test_the_log_and_the_metrics_tell_the_same_story(rig):
    rig.send([*map(article, range(20)), article(20, body=""), ("bad", b"Bridge number"), ("a1", None)])
    port = free_port()
    worker = rig.start("worker", http_port=port, heartbeat_s=0.5, log_level="debug", heartbeet_s=1)
    rig.drain(worker)
    idle = {"per_second": 0, "p99_ms": None, "lag": dict.fromkeys("0123", 0), "total": 23}
    wait_for(lambda: any(idle.items() <= line.items() for line in worker.logged("heartbeat")), "an idle heartbeat")

    assert (get(port, "/readyz")[0], get(port, "/router/")[0]) == (200, 404)
    expected = {"ok": 20, "skipped": 1, "dead_letter": 1, "tombstone": 1}
    figures = metrics(port)
    for status, count in expected.items():
        assert sum(line["status"][status] for line in worker.logged("batch")) == count
        assert sum(line["status"][status] for line in worker.logged("heartbeat")) == count
        assert sum(v for key, v in figures.items() if key[0] == "standfirst_articles_total" and status in key) == count
    assert figures["standfirst_exactly_once",] == 1
    assert figures["standfirst_articles_total", "en", "ok"] == 20
    assert (figures["standfirst_latency_seconds_count",], figures["standfirst_committed_lag", "0"]) == (23, 0)
    assert any(
        line["language"].get("en") and line["p99_ms"] >= line["p50_ms"] > 0 for line in worker.logged("heartbeat")
    )
    assert worker.logged("batch")[0]["ms"].keys() == {"decode", "text", "device", "encode", "deliver"}
    assert [line["article_id"] for line in worker.logged("skipped") + worker.logged("dead_letter")] == ["a20", "bad"]
    assert worker.logged("unknown_setting")[0]["did_you_mean"] == "STANDFIRST_HEARTBEAT_S"
    [started] = worker.logged("started")
    assert (started["device"], started["method"], started["settings"]["group"]) == ("cpu", "lead", rig.group)
    assert "Bridge number" not in worker.stderr


def test_a_stuck_worker_fails_liveness_and_then_exits_unacked(rig):
    port = free_port()
    worker = rig.start("worker", module=FAULTY, http_port=port, stuck_timeout_s=12, session_timeout_s=45)
    worker.wait_for("partitions_assigned")
    rig.send([article(1, title="hang")], partition=3)
    wait_for(lambda: worker.check() or get(port, "/healthz") == (503, ""), "liveness to fail")

    assert worker.wait() == 1
    assert "partition 3, offset 0" in worker.logged("stuck")[0]["activity"]
    assert not any(rig.committed().values())


def test_a_worker_exits_even_if_stuck_code_never_yields_the_interpreter(rig):
    rig.send([article(1, title="spin")])
    worker = rig.run("worker", module=FAULTY, stuck_timeout_s=5, session_timeout_s=45)

    assert worker.wait() == 1
    assert "faulty.py" in worker.stderr
    assert not any(rig.committed().values())


@needs_proc
def test_a_stuck_child_does_not_outlive_its_worker(rig, tmp_path):
    (tmp_path / "patterns.txt").write_text("(z+)+b")
    worker = rig.start("worker", processes=2, patterns=tmp_path / "patterns.txt", stuck_timeout_s=8)
    worker.wait_for("partitions_assigned")
    children = worker.children()
    rig.send([article(1, body=f"The bridge is {'z' * 64} today.")])

    assert (worker.wait(), len(children)) == (1, 2)
    wait_for(lambda: not any(map(is_running, children)), "the children to end")


def test_an_idle_worker_and_a_spare_one_are_not_stuck(bare_rig):
    rig = bare_rig.create_topics(partitions=1)
    workers = [rig.start("worker", stuck_timeout_s=8, session_timeout_s=45, heartbeat_s=1) for _ in range(2)]
    wait_for(lambda: all(w.check() or len(w.logged("heartbeat")) > 14 for w in workers), "the timeout to pass")

    assert sorted(w.logged("partitions_assigned")[-1]["partitions"] for w in workers) == [[], [0]]


@needs_proc
def test_memory_stays_bounded_while_a_backlog_drains(rig):
    worker = rig.start("worker", module=FAULTY, fault_delay_s=0.05)
    rig.send(map(article, range(100)))
    rig.drain(worker)
    before = proc_bytes(worker.popen.pid)
    worker.popen.send_signal(signal.SIGSTOP)
    rig.send(article(number, unused="x" * 100_000) for number in range(3000))
    worker.popen.send_signal(signal.SIGCONT)
    rig.drain(worker)

    assert proc_bytes(worker.popen.pid, "VmHWM") - before < 100_000_000
    assert not rig.audit().faults


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


@needs_proc
def test_children_load_no_torch_and_die_with_a_killed_parent(rig):
    worker = rig.start("worker", processes=2, method="")
    rig.send(map(article, range(300)))
    rig.drain(worker)
    pids = worker.children()

    assert ["libtorch" in Path(f"/proc/{pid}/maps").read_text() for pid in pids] == [False, False]
    worker.kill()
    wait_for(lambda: not any(map(is_running, pids)), "the children to end")


@needs_proc
def test_the_death_of_an_idle_child_ends_the_worker(rig):
    worker = rig.start("worker", processes=2)
    worker.wait_for("partitions_assigned")
    os.kill(worker.children()[0], signal.SIGKILL)

    assert worker.wait() == 1
    assert "preparation process" in worker.logged("failed")[0]["error"]


def test_a_last_heartbeat_counts_the_articles_of_a_short_run(rig):
    rig.send([article(1), article(2)])
    worker = rig.start("worker")
    rig.drain(worker)

    assert worker.stop() == 0
    assert sum(line["status"]["ok"] for line in worker.logged("heartbeat")) == 2

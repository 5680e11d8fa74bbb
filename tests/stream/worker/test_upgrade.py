"""Workers of release 1.0.0 and today's in one group, as during a rolling upgrade and a rollback."""

import tarfile

from tests.stream.rig import ROOT, wait_for
from tests.stream.worker.test_faults import revisions

RELEASE = ROOT / "tests" / "released" / "1.0.0"


def test_old_and_new_workers_share_a_group_and_go_on_from_each_others_offsets(rig, tmp_path):
    with tarfile.open(RELEASE / "source.tar.xz") as archive:
        archive.extractall(tmp_path / "old", filter="data")

    def start(source):
        return rig.start("worker", source=source, model=RELEASE / "model", session_timeout_s=20)

    def work_together(*workers):
        shares = [4 // len(workers)] * len(workers)
        wait_for(lambda: [len(w.check() or w.partitions() or ()) for w in workers] == shares, "even shares")
        before = [worker.finished() for worker in workers]
        rig.send(revisions(200))
        rig.drain(*workers)
        for worker, finished in zip(workers, before, strict=True):
            worker.wait_until_finished(finished + 1)
        rig.send(revisions(200))  # To be under way during the next change.

    old = start(tmp_path / "old")
    work_together(old)
    new = start(ROOT)
    work_together(old, new)  # The old one leads the group.
    assert old.stop() == 0
    work_together(new)
    old_again = start(tmp_path / "old")
    work_together(new, old_again)  # The new one leads it.
    assert new.stop() == 0
    rig.drain(old_again)

    assert [worker.logged("started")[0].get("delivery") for worker in (old, new)] == [None, "exactly-once"]
    assert not any(rig.audit())
    old_id, new_id = (worker.logged("started")[0]["fingerprint"] for worker in (old, new))
    assert old_id != new_id, "results differ between the releases, so event ids must"

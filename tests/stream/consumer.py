"""Runs the consumer that docs/events.md prints."""

import re
import subprocess
import sys

from tests.stream.rig import ROOT, wait_for


def printed_by_the_manuals_consumer(rig, last_key):
    """What it has printed by the time that it comes to this key."""
    [program] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "events.md").read_text("utf-8"), re.DOTALL)
    printed = rig.folder / "printed"
    command = [sys.executable, "-c", program, rig.address, rig.captions]
    with printed.open("w") as stdout, subprocess.Popen(command, cwd=rig.folder, stdout=stdout) as consumer:
        try:
            wait_for(lambda: f"\n{last_key} " in printed.read_text() or consumer.poll(), "the last event")
        finally:
            consumer.kill()
    return printed.read_text()

"""`standfirst` with a `lead` method that uses the device, and fails on cue.

The cue is a word in an article's title. `STANDFIRST_FAULT_DELAY_S` slows every batch down, and the model
stays cold while the file `STANDFIRST_FAULT_COLD` exists.
"""

import dataclasses
import os
import re
import time
from pathlib import Path

import numpy as np

from summarizers.devices.device import Kernel
from summarizers.errors import DeviceError, DeviceMemoryError
from summarizers.methods import METHODS

DEVICE_HOLDS = 3
_lead = METHODS["lead"]
_spoilt, _waited = [], []


def _wait_until_gone(path):
    while Path(path).exists():
        time.sleep(0.05)


def _score(documents, resources):
    if cold := os.environ.get("STANDFIRST_FAULT_COLD"):
        _wait_until_gone(cold)
    cues = {word for document in documents for word in document.title_words}
    time.sleep(float(os.environ.get("STANDFIRST_FAULT_DELAY_S", "0")))
    if "spoil" in cues:
        _spoilt.append(True)
    if "poison" in cues or _spoilt:
        raise ValueError(f"cannot rank {documents[0].sentences[0].text}")
    if "exhaust" in cues:
        raise MemoryError
    if "hang" in cues:
        time.sleep(3600)
    if "wait" in cues and not _waited:  # Only once: a batch whose commit is refused comes again.
        _waited.append(True)
        gate = Path(os.environ["STANDFIRST_FAULT_GATE"])
        gate.touch()
        _wait_until_gone(gate)
    if "spin" in cues:
        re.match(r"(a+)+b", "a" * 64)
    if "die" in cues:
        os._exit(9)
    for cue in cues & {"heavy", "unplug"}:
        resources.device.run(Kernel(cue, build=object), np.zeros(len(documents)))
    return _lead.score(documents, resources)


def _run(_device, kernel, batch):
    if kernel.name == "unplug":
        raise DeviceError("the device fell off the bus")
    if len(batch) > DEVICE_HOLDS:
        raise DeviceMemoryError("the device is out of memory")
    return batch


# Preparation processes import this module too, but only the parent has the device.
METHODS["lead"] = dataclasses.replace(_lead, score=_score)

if __name__ == "__main__":
    from stream.cli.app import main
    from summarizers.devices.lazy_device import LazyDevice

    LazyDevice.run = _run
    main()

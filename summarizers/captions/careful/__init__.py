"""The careful judge: a pretrained transformer reads the opening, and a small network grades what it found.

| File | Job |
| --- | --- |
| `judge.py` | What picking a caption uses. Start here. |
| `windows.py`, `ways.py` | Turn an opening, and the ways to shorten a sentence, into arrays. |
| `kernels.py` | Sends those to the device. |
| `encoder.py`, `network.py` | The two networks. Only these import torch. |
"""

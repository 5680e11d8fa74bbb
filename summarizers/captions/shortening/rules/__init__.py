"""Finds ways to shorten a sentence by rule, where the network has no good draft or has not learned to draft.

`parts.py` finds what the sentence can do without (`asides.py`, `phrases.py`, `titles.py`, `details.py`), and
`endings.py` where it can stop, keeping its source (`sources.py`). `ways.py` combines those until it fits, and
`proposer.py` chooses the parts that are worth combining.
"""

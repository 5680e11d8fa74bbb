"""Shortens a sentence by leaving words off. No word is added or moved.

1. `sentence.py` splits it into words and marks, and notes what the language knows about each.
2. `parts.py` finds what it can do without, `endings.py` where it can stop, and `ways.py` combines those until it fits.
3. `meaning.py` refuses a way that loses a negation, a condition, a hedge or a source.
4. `clues.py` describes the remaining ways to `network.py`, which grades them as an editor would.
"""

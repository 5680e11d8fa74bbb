"""Shortens a sentence by leaving words off. No word is added or moved. `shortener.py` takes these steps:

1. `sentence.py` splits it into words and marks, and notes what the language knows about each.
2. `clues.py` describes those to `network.py`, which guesses how the sentence is built (`tree.py`).
3. `parts.py` finds what it can do without (`asides.py`, `phrases.py`, `titles.py`, `details.py`), and `endings.py`
   where it can stop. `ways.py` combines those until it fits.
4. `meaning.py` refuses a way that loses a negation, a condition, a hedge or a source (`sources.py`).
5. The network grades the remaining ways as an editor would.
"""

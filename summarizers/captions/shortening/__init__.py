"""Shortens a sentence by leaving words off. No word is added or moved. `shortener.py` takes these steps:

1. `sentence.py` splits it into words and marks, and notes what the language knows about each.
2. `clues.py` describes those to `network.py`, which guesses how the sentence is built (`tree.py`).
3. `gap_scores.py` scores each stretch that could go, and `drafts.py` finds the best-scoring ways that fit. If none of
   them is likely to pass, `rules/` proposes others.
4. `meaning.py` refuses a way that loses a negation, a condition, a hedge or a source. A draft must also get past
   `scope.py` and `seams.py`.
5. The network grades the remaining ways as an editor would.
"""

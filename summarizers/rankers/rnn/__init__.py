"""The default ranker, `rnn`. `scorer.py` takes a batch through the other files, in this order:

1. `index.py` turns documents into whole numbers, with `vocabulary.py` and `word_keys.py`.
2. `features.py` computes what the network reads, with `statistics.py`. A new feature is one line there.
3. `network.py` scores the sentences, and forecasts which words a summary would use.
4. `forecast.py` values every set of the best sentences, and `selector.py` picks one set.
5. `clarity.py` keeps out what would mislead there, and `first_highlight.py` an opening on "She" or "But".

Three words have a fixed meaning in this folder:

- A *token* is a word at one place in the text. "The ferry left the quay" has five tokens.
- A *word* is a distinct word of one article. The same sentence has four words.
- A *stem group* is the words of one article that start alike, such as "search" and "searching".

All articles of a batch share each array, one after the other. `summarizers/ragged.py` has the helpers for that.
"""

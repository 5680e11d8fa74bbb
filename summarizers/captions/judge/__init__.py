"""The learned caption judge: the part `judge` of a model folder.

It reads an article's headline and opening sentences, and gives each sentence the chances that an editor would grade it
good, or at least let it pass.

1. `tokens.py` splits the text into words and marks.
2. `opening.py` notes how each word relates to the headline and to the sentences around it.
3. `features.py` turns that into numbers for each sentence, and `phrases.py` lists its short phrases.
4. `network.py` weighs both.
5. `reader.py` reads the tokens in order, with the `clues.py` of each, and gives a second opinion.
6. `judge.py` takes the mean of the two.

It uses numpy alone and no other part of the model, so it serves every method.
"""

"""The default ranker, `rnn`. An article passes through index, features, network, forecast and selector."""

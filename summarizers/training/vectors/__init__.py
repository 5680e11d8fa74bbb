"""Trains word vectors and paragraph vectors with gensim."""

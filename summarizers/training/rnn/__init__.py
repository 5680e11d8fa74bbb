"""Trains the default ranker."""

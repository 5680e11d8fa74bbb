"""Scorers: one score for each sentence."""

"""Scores sentences, and says in which order they become highlights."""

"""Chooses an article's caption."""

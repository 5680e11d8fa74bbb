"""Reads articles from events, files and corpora."""

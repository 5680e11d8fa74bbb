"""Reads HTML and Markdown into the text that a reader sees."""

"""Selectors: from scores to highlights and a caption."""

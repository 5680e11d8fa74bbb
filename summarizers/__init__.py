"""Captions and highlights for news articles."""

from summarizers.document import Article, Explanation, Passage, Span, Summary
from summarizers.errors import ConfigurationError
from summarizers.pipeline import Summarizer

__all__ = ["Article", "ConfigurationError", "Explanation", "Passage", "Span", "Summarizer", "Summary"]

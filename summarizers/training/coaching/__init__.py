"""The careful judge coaches the quick one, on sentences and on shortenings. That needs articles, and no more grades."""

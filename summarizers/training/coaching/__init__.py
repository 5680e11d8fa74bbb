"""The careful judge coaches the quick one in grading shortenings. That needs articles, but no further grades."""

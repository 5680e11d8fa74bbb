"""Measures methods against reference summaries."""

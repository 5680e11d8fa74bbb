"""Trains the caption judge from graded sentences."""

"""Trains the parts of a model folder."""

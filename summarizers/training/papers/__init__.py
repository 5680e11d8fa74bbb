"""Trains the networks of the two papers."""

"""Trains the careful judge."""

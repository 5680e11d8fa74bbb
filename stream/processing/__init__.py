"""Turns batches of records into events. The worker and replay share it."""

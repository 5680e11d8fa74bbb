"""Runs networks on the CPU or a GPU."""

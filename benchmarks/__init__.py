"""Benchmarks of speed, memory and quality. They take a corpus, and are no part of the package."""

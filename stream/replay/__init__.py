"""Backfills a range of the article topic, beside the live workers."""

"""Finds what a page carries besides its story: bylines, datelines, notices and the like."""

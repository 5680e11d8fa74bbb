"""Editors' decisions: how they are stored, made and followed."""

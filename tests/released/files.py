"""Reads what a release wrote."""

import json


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def without_additions(new, old):
    """`new` with only the fields that `old` has, at any depth. A release may add fields."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: without_additions(new[name], old[name]) for name in old if name in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_additions, new, old))
    return new

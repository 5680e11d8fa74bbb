"""Reads JSON so that its numbers can be written again digit for digit."""

import json

import orjson

_WHOLE_NUMBERS = range(-(2**63), 2**64)
"""orjson reads any other as a float."""
_MOST_DIGITS = 20
_DEEPEST_FRAGMENT = 56
"""orjson 3.13 writes past its buffer, and aborts the process, if more than 64 brackets close right after a fragment."""


def loads(content: bytes | str) -> object:
    """As `orjson.loads`, but a number that would be a float is an `orjson.Fragment` of its text."""
    value = orjson.loads(content)
    if not (depth := _deepest_float(value)):
        return value
    if depth > _DEEPEST_FRAGMENT:
        raise orjson.JSONDecodeError("a decimal number is nested too deeply", "", 0)
    try:
        return json.loads(content, parse_float=orjson.Fragment, parse_int=_whole_number)
    except RecursionError:
        raise orjson.JSONDecodeError("nested too deeply", "", 0) from None


def _whole_number(text: str) -> int | orjson.Fragment:
    return int(text) if len(text) <= _MOST_DIGITS and int(text) in _WHOLE_NUMBERS else orjson.Fragment(text)


def _deepest_float(value: object) -> int:
    """The level of the float that is nested most deeply, counted from 1. 0 if there is none."""
    deepest, depth, level = 0, 0, [value]
    while level:
        depth, below = depth + 1, list[object]()
        for item in level:
            match item:
                case float():
                    deepest = depth
                case dict():
                    below += item.values()
                case list():
                    below += item
        level = below
    return deepest

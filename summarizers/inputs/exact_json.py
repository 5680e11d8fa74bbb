"""Reads JSON so that its numbers can be written again digit for digit."""

import json

import orjson

_WHOLE_NUMBERS = range(-(2**63), 2**64)
"""orjson reads any other as a float."""
_MOST_DIGITS = 20


def loads(content: bytes | str) -> object:
    """As `orjson.loads`, but a number that would be a float is an `orjson.Fragment` of its text."""
    value = orjson.loads(content)
    if not _holds_a_float(value):
        return value
    try:
        return json.loads(content, parse_float=orjson.Fragment, parse_int=_whole_number)
    except RecursionError:
        raise orjson.JSONDecodeError("nested too deeply", "", 0) from None


def _whole_number(text: str) -> int | orjson.Fragment:
    return int(text) if len(text) <= _MOST_DIGITS and int(text) in _WHOLE_NUMBERS else orjson.Fragment(text)


def _holds_a_float(value: object) -> bool:
    unseen = [value]
    while unseen:
        match unseen.pop():
            case float():
                return True
            case dict() as fields:
                unseen.extend(fields.values())
            case list() as items:
                unseen.extend(items)
    return False

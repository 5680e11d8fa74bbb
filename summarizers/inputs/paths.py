"""Field paths: where an article's fields stand in the user's own schema, such as `body=story.parts.*.html`."""

import re
from collections.abc import Mapping, Sequence
from itertools import permutations

FIELDS = ("id", "body", "title", "intro", "format", "language", "publisher", "revision", "metadata")
EVERY_ITEM = "*"

Paths = Mapping[str, str]
"""The mapped fields, such as `{"body": "content.html"}`. The others keep their names, except `intro`."""

_ANY_VALUE = ("revision", "metadata")
_BRACKETS = re.compile(r"\[[\d*]*\]")


def parse_paths(text: str) -> dict[str, str]:
    """Reads `id=uuid,body=content.html`. Raises ValueError, also for a path that no event can ever match."""
    pairs = [item.partition("=") for item in text.split(",") if item.strip()]
    paths = {field.strip().lower(): path.strip() for field, _, path in pairs}
    is_well_formed = all(field in FIELDS and all(path.split(".")) for field, path in paths.items())
    if not paths or len(paths) < len(pairs) or not is_well_formed:
        raise ValueError(f"write field=dotted.path, with commas between several, once for any of {', '.join(FIELDS)}")
    for field, path in paths.items():
        if fault := _fault_in(field, path.split(".")):
            raise ValueError(f"{field}={path} can never match: {fault}")
    for (field, path), (other_field, other) in permutations(paths.items(), 2):
        if _leads_into(other, field, path):
            raise ValueError(f"{other_field}={other} can never match: {field}={path} makes '{path}' a text")
    return paths


def advice_on(paths: Paths) -> str | None:
    """A warning for a mapping that works, but probably reads less than its author wants."""
    steps = paths.get("body", "body").split(".")
    numbers = [place for place, step in enumerate(steps) if step.isdecimal()]
    if not numbers or EVERY_ITEM in steps:
        return None
    steps[numbers[-1]] = EVERY_ITEM
    return f"body={paths['body']} reads only one item of a list; body={'.'.join(steps)} reads all of them"


def follow(value: object, steps: Sequence[str]) -> object:
    """None where the steps lead nowhere. A number is an index into a list."""
    for step in steps:
        if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def as_event(values: Mapping[str, object], paths: Paths) -> object:
    """An event in the user's schema with these fields: `{"body": "Hi"}` and `body=a.*` give `{"a": ["Hi"]}`."""
    event: object = {}
    for field, value in values.items():
        event = _with_value(event, paths.get(field, field).split("."), value)
    return event


def _with_value(container: object, steps: Sequence[str], value: object) -> object:
    if not steps:
        return value
    step, rest = steps[0], steps[1:]
    if step == EVERY_ITEM:
        return [_with_value(None, rest, value)]
    fields = container if isinstance(container, dict) else {}
    return fields | {step: _with_value(fields.get(step), rest, value)}


def _fault_in(field: str, steps: Sequence[str]) -> str | None:
    if steps[0] == "$" or any(map(_BRACKETS.search, steps)):
        return "write it with dots only, such as parts.*.content"
    if any(EVERY_ITEM in step and step != EVERY_ITEM for step in steps):
        return "* stands alone between dots, for every item of a list"
    if any(re.fullmatch(r"-\d+", step) for step in steps):
        return "the items of a list are counted from 0"
    if steps[0] == EVERY_ITEM:
        return "an event is an object, not a list"
    if EVERY_ITEM in steps and field != "body":
        return "only the body can have many parts; pick one item by its number"
    return None


def _leads_into(other: str, field: str, path: str) -> bool:
    """Whether a path asks for a part of a field that has none. Only a body's blocks can be picked, by number."""
    if field in _ANY_VALUE or not other.startswith(f"{path}."):
        return False
    return not (field == "body" and other.removeprefix(f"{path}.").isdecimal())

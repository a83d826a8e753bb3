"""Carries a test's arguments and results to the pupil's code and back as JSON, with their types."""

import sys
from collections import Counter, OrderedDict, deque
from typing import Any

from .words import words

MOST_PARTS = 200_000

_CONTAINERS: dict[str, type] = {kind.__name__: kind for kind in (list, tuple, set, frozenset, deque)}
_MAPPINGS: dict[str, type] = {kind.__name__: kind for kind in (Counter, OrderedDict, dict)}
# These are rebuilt from their text. Their modules are imported only if needed.
_BY_TEXT = {"Fraction": "fractions", "Decimal": "decimal", "complex": "builtins"}
_BY_ISO_TEXT = ("date", "time", "datetime")


class CannotCross(Exception):
    """Its text is a sentence that says why."""


def encode(value: object) -> Any:
    parts_left = MOST_PARTS

    def one(value: Any) -> Any:
        nonlocal parts_left
        parts_left -= 1
        kind = type(value)
        if parts_left < 0:
            raise CannotCross(words()["too_big"].format(kind=kind.__name__))
        if value is None or kind in (bool, float, str):
            return value
        if kind is int:
            return ["int", hex(value)]  # Python refuses to write a long number in decimal
        if kind is bytes:
            return ["bytes", value.hex()]
        if kind is range:
            return ["range", [value.start, value.stop, value.step]]
        if _BY_TEXT.get(kind.__name__) == kind.__module__:
            return [kind.__name__, str(value)]
        if kind.__module__ == "datetime" and kind.__name__ in _BY_ISO_TEXT:
            return [kind.__name__, value.isoformat()]
        # A subclass, such as a defaultdict or a named tuple, crosses as its base unless it has its own idea of equal.
        for name, base in (_MAPPINGS | _CONTAINERS).items():
            if issubclass(kind, base) and kind.__eq__ is base.__eq__:
                if name in _MAPPINGS:
                    return [name, [[one(key), one(item)] for key, item in value.items()]]
                return [name, [one(item) for item in value]]
        raise CannotCross(words()["cannot_cross"].format(kind=kind.__name__))

    try:
        return one(value)
    except RecursionError:
        raise CannotCross(words()["too_deep"]) from None


def decode(data: Any) -> Any:
    if not isinstance(data, list):
        return data
    name, content = data
    if name in _CONTAINERS:
        return _CONTAINERS[name](map(decode, content))
    if name in _MAPPINGS:
        return _MAPPINGS[name]({decode(key): decode(value) for key, value in content})
    if name in _BY_TEXT:
        return _type(_BY_TEXT[name], name)(content)
    if name in _BY_ISO_TEXT:
        return _type("datetime", name).fromisoformat(content)
    if name == "range":
        return range(*content)
    return bytes.fromhex(content) if name == "bytes" else int(content, 16)


def _type(module: str, name: str) -> Any:
    __import__(module)
    return getattr(sys.modules[module], name)

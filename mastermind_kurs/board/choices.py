"""Tables that pupils choose from by typing a name."""

from collections.abc import Mapping
from typing import Any, TypeVar

from ..language import Name

T = TypeVar("T")


def chosen(options: Mapping[Any, T], typed: object) -> T | None:
    """A `Name` is understood in every language."""
    for key, option in options.items():
        if typed in (key.in_every_language() if isinstance(key, Name) else [key]):
            return option
    return None


def listed(options: Mapping[Any, object]) -> str:
    return ", ".join(map(str, options))

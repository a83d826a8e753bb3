"""Finds what might be the secret among the variables of a game that waits for input."""

from types import FrameType
from typing import Any

from .records import is_pupils


def _digit(value: object) -> str:
    text = str(value) if type(value) is str or type(value) is int and 0 <= value <= 9 else ""
    return text if len(text) == 1 and text in "0123456789" else ""


def _digits(value: object) -> str:
    if isinstance(value, list | tuple) and 0 < len(value) <= 8:
        digits = [_digit(item) for item in value]
        return "".join(digits) if all(digits) else ""
    text = str(value) if type(value) is str or type(value) is int and 0 < value < 10**6 else ""
    return text if 3 <= len(text) <= 6 and text.isascii() and text.isdigit() else ""


def code_like(frame: FrameType | None, extra: dict[str, Any]) -> dict[str, str]:
    """Variables that hold a few digits, and runs of four variables that hold one each."""
    variables = dict(extra)
    while frame:
        if is_pupils(frame.f_globals):
            variables |= {name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals}
            if frame.f_locals is not frame.f_globals:
                variables |= frame.f_locals
        elif frame.f_globals["__name__"].endswith("guard"):
            break
        frame = frame.f_back
    for name, value in list(variables.items()):
        inner = getattr(value, "__dict__", None) if type(value).__module__ == "__main__" else value
        if type(inner) is dict and len(inner) < 20:
            variables |= {f"{name}.{key}": item for key, item in inner.items()}
    found = {name: digits for name, value in variables.items() if (digits := _digits(value))}
    singles = {name: digit for name, value in variables.items() if (digit := _digit(value))}
    names = list(singles)
    for start in range(len(names) - 3):
        run = names[start : start + 4]
        found[",".join(run)] = "".join(singles[name] for name in run)
    return found

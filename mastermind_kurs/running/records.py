"""What a run leaves behind. Every record survives a trip through JSON."""

import linecache
import sys
from collections.abc import Sequence
from enum import StrEnum
from types import TracebackType
from typing import Any, NamedTuple

from .words import words

MOST_ITEMS = 2000
PUPILS = "__main__"  # the module that all of a pupil's code lives in
SCRIPT = "Zelle der Antwort"  # in place of a function's name, for an answer cell that is run as a whole. Never shown
ORIGIN = "__lektion__"  # in the namespace of a function that was brought in: the lesson that it is from


class CrashKind(StrEnum):
    """Why a run ended, where no exception's name says it. JSON makes these plain texts, so compare with `==`."""

    ENDLESS = "Endless"  # it ran out of lines or of time
    INPUT = "Input"  # it asked for input, and there was none
    EXIT = "Exit"  # it called `exit()`
    BORROWED = "Borrowed"  # it had the course's own code do the scoring
    BLOCKED = "Blocked"  # it reached for something outside the sandbox
    LOST = "Lost"  # the sandbox's Python broke down
    FLOOD = "Flood"  # it gave back more than the grader takes
    UNTESTABLE = "Untestable"  # a whole program cannot be put into this situation
    REJECTED = "Rejected"  # a whole program refused the guess


OWN_KINDS = tuple(CrashKind)  # before Python 3.12, `in` does not take a plain text and the enum itself
# After one of these, no further call is tried.
FATAL = (CrashKind.ENDLESS, CrashKind.BLOCKED, CrashKind.LOST, CrashKind.FLOOD, "MemoryError", "RecursionError")


class Crash(NamedTuple):
    kind: str  # an exception's name, or a CrashKind
    text: str = ""
    number: int = 0  # of the pupil's line, within its cell
    line: str = ""
    names: tuple[str, ...] = ()  # what a misspelt name might have meant, or the variables that might hide a function
    within: str = ""  # the function that the line is in, and
    lesson: str = ""  # the lesson, if it was brought in from another


class Outcome(NamedTuple):
    """One call."""

    value: Any = None
    shown: str = ""  # the value as Python writes it
    after: list[Any] | None = None  # the arguments, if the call changed them
    printed: str = ""
    crash: Crash | None = None


class Invocation(NamedTuple):
    """One call by a teacher's test. Unlike the calls of a batch, it keeps every type, and the state that it leaves."""

    name: str
    values: Any  # as `values.py` encodes them: the arguments, the named ones, and variables to set
    seed: int
    typed: Sequence[str]
    variables: Sequence[str]  # to report
    is_fresh: bool  # it starts from the state that the code had when it was loaded


class Invoked(NamedTuple):
    outcome: Outcome
    values: Any = None  # encoded: the result, then the three of the Invocation as they are now
    raised: Sequence[str] = ()  # the exception's type and its bases
    lines_read: int = 0
    uncrossable: str = ""  # why a value could not be encoded, if one could not


class Script(NamedTuple):
    """How to play one game. A site is a place in the code that calls `input()`."""

    seed: int
    keys: Sequence[str]  # what to type, one after the other
    roles: dict[str, str | None] | None = None  # by site: its fixed answer, or None for the next key. None: all keys
    watch: Sequence[str] | None = None  # the variables to report; None for all
    fresh: bool = True  # False keeps what the game before left in global variables


class Turn(NamedTuple):
    """What a game did up to an `input()`, or up to its end."""

    printed: str
    prompt: str
    site: str  # empty at the game's end
    typed: str | None  # None if the script had no answer
    variables: dict[str, str]  # those that hold digits
    names: dict[str, list[str]]  # those that hold four or six letters or words
    drew: bool  # those have changed, and it has used random numbers since they last did


class Play(NamedTuple):
    """One game. Turn 0 comes before the first input, turn n after input n."""

    turns: list[Turn]
    crash: Crash | None = None


class Step(NamedTuple):
    """The state just before a line runs."""

    file: str
    number: int
    variables: dict[str, tuple[Any, str]]  # name -> value, as written
    function: str = ""


def plain(value: object, depth: int = 0) -> Any:
    """A copy made of JSON's types. A foreign object keeps only its type's name, so it equals nothing."""
    kind = type(value)
    if value is None or kind is bool or kind is float:
        return value
    if kind is int:
        return value if -(10**18) < value < 10**18 else {"object": words()["huge_number"]}  # type: ignore[operator]
    if kind is str:
        return value[:MOST_ITEMS]  # type: ignore[index]
    if depth < 3 and isinstance(value, list | tuple):
        return [v if type(v) is int and -99 < v < 99 else plain(v, depth + 1) for v in value[:MOST_ITEMS]]
    if depth < 3 and isinstance(value, dict):
        return {"dict": plain(list(value.items()), depth - 1 if depth == 0 else depth)}
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        return plain(value.tolist(), depth + 1)
    return {"object": kind.__name__}


def show(value: object, copy: Any) -> str:
    """The value as Python writes it, given its plain copy. It holds no memory address, so it is repeatable."""
    if isinstance(value, tuple) and isinstance(copy, list):
        text = repr(tuple(copy))
    elif isinstance(copy, dict):
        text = repr(value) if isinstance(value, dict | set | range) else f"<{copy['object']}>"
    else:
        text = repr(copy)
    return text if len(text) <= 120 else text[:117] + " …"


def is_pupils(namespace: dict[str, Any]) -> bool:
    return namespace.get("__name__", PUPILS) == PUPILS


def _comes_from_a_refusal(error: BaseException | None, depth: int = 20) -> bool:
    """In the sandbox, whatever needs the system fails. A library, or the pupil, may answer that with another error."""
    if error is None or not depth:
        return False
    is_refused = isinstance(error, OSError) and sys.platform == "wasi"
    return is_refused or _comes_from_a_refusal(error.__cause__ or error.__context__, depth - 1)


def describe(error: BaseException, kind: str = "") -> Crash:
    """An exception as plain data, with the innermost line that the pupil wrote."""
    kind = kind or (CrashKind.BLOCKED if _comes_from_a_refusal(error) else type(error).__name__)
    if isinstance(error, SyntaxError):
        line = error.text or linecache.getline(error.filename or "", error.lineno or 0)
        return Crash(kind, error.msg, error.lineno or 0, line.strip()[:200])
    own: TracebackType | None = None
    link = error.__traceback__
    while link:
        own = link if is_pupils(link.tb_frame.f_globals) else own
        link = link.tb_next
    text = str(error)[:300]
    if own is None:
        return Crash(kind, text)
    frame, number = own.tb_frame, own.tb_lineno or 0
    known: list[str] = []
    if isinstance(error, NameError):
        known = [*frame.f_code.co_varnames, *frame.f_globals, *frame.f_builtins]
    elif isinstance(error, AttributeError):
        known = dir(error.obj)
    elif "not callable" in text:
        known = [name for name, value in {**frame.f_globals, **frame.f_locals}.items() if not callable(value)]
    names = tuple(name for name in known if not name.startswith("_"))[:400]
    line = linecache.getline(frame.f_code.co_filename, number).strip()[:200]
    return Crash(kind, text, number, line, names, frame.f_code.co_name, frame.f_globals.get(ORIGIN, ""))

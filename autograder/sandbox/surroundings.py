"""What ordinary code expects to find, in a Python where any call to the system would end the run.

None of this confines anything. Code that gets around it meets that trap.
"""

import builtins
import importlib
import io
import os
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from types import ModuleType
from typing import Any, NoReturn

from mastermind_kurs.running.words import words

# These act when they are imported, need files, or are big tools for Python's own developers.
_LEFT_OUT = {"antigravity", "this", "idlelib", "turtledemo", "pydoc_data", "ensurepip", "venv", "zoneinfo", "_zoneinfo"}
# The library imports these only when they are first needed, or not with their package.
_LATE = (
    "collections.abc", "concurrent.futures", "html.parser", "importlib.util", "urllib.parse",
    "unittest.mock", "string.templatelib", "encodings.ascii", "encodings.latin_1", "encodings.cp1252",
    "encodings.utf_8_sig", "encodings.utf_16", "encodings.unicode_escape", "encodings.raw_unicode_escape",
)  # fmt: skip
_NOON = 1_767_268_800  # on 1 January 2026
_TICK = 1 / 64  # seconds from one look at the clock to the next, so that waiting for it ends; exact as a float


def _no_file(*_: object, **__: object) -> NoReturn:
    """So a game that looks for its list of high scores goes on as at its first start."""
    raise FileNotFoundError(2, words()["no_file"])


class HTML:
    def __init__(self, data: object = "") -> None:
        self.data = data


def _stand_in_for_ipython() -> None:
    """Games clear the screen and display things; neither needs a kernel."""
    shown: Any = ModuleType("IPython.display")
    shown.clear_output, shown.display = lambda wait=False: None, lambda *things: None  # the stage replaces both
    shown.HTML, shown.Markdown = HTML, HTML
    package: Any = ModuleType("IPython")
    package.display = shown
    sys.modules.update({"IPython": package, "IPython.display": shown})


def _stand_in_for_the_clock() -> None:
    ticks = count()

    def now() -> float:
        return _NOON + next(ticks) * _TICK

    def or_now(function: Callable[..., Any], given: int, default: Callable[[], object]) -> Callable[..., Any]:
        return lambda *values: function(*values) if len(values) > given else function(*values, default())

    for name in ("time", "monotonic", "perf_counter", "process_time"):
        vars(time).update({name: now, f"{name}_ns": lambda: int(now() * 10**9)})
    vars(time).update({name: or_now(getattr(time, name), 0, now) for name in ("localtime", "gmtime", "ctime")})
    time.asctime, time.strftime = or_now(time.asctime, 0, time.gmtime), or_now(time.strftime, 1, time.gmtime)
    sys.modules["_datetime"] = None  # type: ignore[assignment]  # the version in Python asks `time`
    sys.modules.pop("datetime", None)


def arrange() -> None:
    """Later, no file can be read, so the whole library is imported now."""
    warnings.simplefilter("ignore")
    _stand_in_for_the_clock()
    for name in [*sorted(sys.stdlib_module_names - _LEFT_OUT), *_LATE]:
        with suppress(ImportError):  # it needs a terminal, a window or another system
            importlib.import_module(name)
    _stand_in_for_ipython()
    os.environ.clear()
    sys.stdout = sys.stderr = io.StringIO()
    builtins.open = io.open = _no_file
    vars(os).update(dict.fromkeys(("open", "stat", "lstat", "listdir", "scandir", "mkdir"), _no_file))
    sys.modules["getpass"].getpass = lambda prompt="", *_, **__: input(prompt)  # type: ignore[attr-defined]


def end_imports() -> None:
    """The builder needs them to the last. Now the course is a module that is not there, like any other."""
    sys.meta_path.remove(importlib.machinery.PathFinder)
    for name in [name for name in sys.modules if name.partition(".")[0] in ("mastermind_kurs", "autograder")]:
        del sys.modules[name]

"""Explains in German the error of any cell."""

import re
import sys
from typing import Any

from ..errors import explain, located
from ..running.records import Crash, describe

# By function name: its latest cell, if a syntax error kept that from running. The kernel still holds the older version.
broken_definitions: dict[str, tuple[str, Crash]] = {}


def install(shell: Any) -> None:
    shell.InteractiveTB.set_mode("Minimal")  # one line, not a traceback; `%xmode Context` brings that back
    shell.events.register("post_run_cell", _after_cell)
    show_traceback = shell.showtraceback

    def show_and_explain(exc_tuple: Any = None, *args: Any, **kwargs: Any) -> None:
        show_traceback(exc_tuple, *args, **kwargs)
        if exc_tuple and sys._getframe(1).f_globals["__name__"].startswith("ipywidgets"):  # a button's code is no cell
            _explain(describe(exc_tuple[1]))

    shell.showtraceback = show_and_explain


def _explain(crash: Crash) -> None:
    from .frame import say  # ipywidgets takes a moment to import

    say("open" if crash.kind == "KeyboardInterrupt" else "bad", "Was ist passiert?", located(crash), explain(crash)[1])


def _after_cell(result: Any) -> None:
    if result is None:
        return
    names = re.findall(r"(?m)^\s*def\s+(\w+)", result.info.raw_cell or "")
    for name in names:
        broken_definitions.pop(name, None)
    error = result.error_before_exec or result.error_in_exec
    if error is None or isinstance(error, SystemExit):
        return
    crash = describe(error)
    if isinstance(error, SyntaxError):
        if not crash.line and crash.number:
            crash = crash._replace(line="".join(result.info.raw_cell.split("\n")[crash.number - 1 :][:1]).strip())
        broken_definitions.update(dict.fromkeys(names, (result.info.raw_cell, crash)))
    _explain(crash)

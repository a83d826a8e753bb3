"""What importing the package changes in the pupil's kernel: loops end, `stopp` ends a cell, errors are explained."""

import ast
import builtins
import re
import sys
from collections.abc import Callable
from typing import Any

from IPython import get_ipython

from ..language import Name, tr
from ..loops.marks import Marker, lifts_the_limit
from ..loops.watch import Watch
from ..source.statements import without_await
from . import cell_errors, cells
from .output import LINES_OF_A_DISPLAY, Output, Stream

STOP = Name("stopp")
# On the site a browser ends the wait for an answer after a few minutes, and `input` returns None. Then we ask again,
# but not for ever: the page may have lost its connection to Python.
MOST_WAITS = 300

watch = Watch()
output = Output(watch)


class _Input:
    """On the site, no button can end a cell that waits for input."""

    def __init__(self, ask: Callable[[object], str | None]) -> None:
        self._ask = ask

    def __call__(self, prompt: object = "") -> str:
        output.send()
        answers = (self._ask(prompt) for _ in range(MOST_WAITS))
        text = next((answer for answer in answers if answer is not None), STOP.german)
        watch.start_afresh()
        if text.strip().lower() in STOP.in_every_language():
            watch.stop(cell_errors.Stopped(tr("Du hast «stopp» eingegeben.")))
        return text


class _CellMarker(Marker):
    def visit_Module(self, cell: ast.Module) -> ast.AST:
        return cell if watch.is_lifted else self.generic_visit(cell)


def install(shell: Any) -> None:
    watch.install()
    sys.stdout, sys.stderr = Stream(sys.stdout, output), Stream(sys.stderr, output)
    shell.input_transformers_post.append(lambda lines: without_await("".join(lines)).splitlines(keepends=True))
    shell.ast_transformers.append(_CellMarker())
    shell.events.register("pre_run_cell", _before_cell)
    shell.events.register("post_run_cell", _after_cell)
    for text in shell.user_ns.get("In", ()):
        cells.remember(text, None)
    # A game ends with `exit()`, as in any Python. IPython's own lets it run on, and then shuts the kernel down.
    for name in ("exit", "quit"):
        shell.user_ns.pop(name, None)
        vars(builtins)[name] = shell.builtin_trap.auto_builtins[name] = sys.exit
    cell_errors.install(shell, explained=watch.start_afresh)
    shell.display_pub.publish = output.counted(shell.display_pub.publish, LINES_OF_A_DISPLAY)
    shell.display_pub.clear_output = output.counted(shell.display_pub.clear_output, 0)
    begin_value = shell.displayhook.start_displayhook  # that of a cell's last line comes after what it has printed

    def send_and_begin_value() -> None:
        output.send()
        begin_value()

    shell.displayhook.start_displayhook = send_and_begin_value


def _before_cell(info: Any) -> None:
    cells.remember(info.raw_cell or "", info.cell_id)
    if re.search(r"\b(while|for|input)\b", info.raw_cell or ""):  # it may be stopped before any import has run
        from .. import course  # noqa: F401  # it knows the folder's language, and takes a moment to import
    watch.is_lifted = lifts_the_limit(info.raw_cell or "")
    watch.start_afresh()
    output.may_hold = sys.platform == "emscripten"  # only in a cell, whose end sends what is left
    if not isinstance(builtins.input, _Input):  # ipykernel puts its own there for each cell
        builtins.input = _Input(builtins.input)
    if "on_click" in (info.raw_cell or ""):
        _one_handler_for_each_name()


def _after_cell(result: Any) -> None:
    output.may_hold = False
    output.send()
    watch.is_lifted = False
    watch.start_afresh()
    if result is not None:
        cell_errors.explain_cell(result)
        if result.error_in_exec:
            cells.remember_error(result.error_in_exec, get_ipython().user_ns)
        _lend_helpers(result.info.raw_cell or "", get_ipython().user_ns)


def _lend_helpers(cell: str, namespace: dict[str, Any]) -> None:
    """Those that the self-check lends are there as well when the pupil calls the function."""
    missing = {name for name in re.findall(r"(?<![.\w])(\w+)\(", cell) if name not in namespace} - set(vars(builtins))
    if missing and (defined := re.findall(r"(?m)^def (\w+)", cell)):
        from ..saved.lending import helpers_for  # it takes a moment, and most cells need none
        from .frame import say

        for name, stand_in in helpers_for(defined, missing).items():
            namespace[name] = stand_in
            say("info", tr("`{name}` ist hier geliehen, wie im Selbsttest.", name=name))


def _one_handler_for_each_name() -> None:
    """Running a cell again makes a new function of the same name, and a button would call the old one as well."""
    from ipywidgets import Button

    register = Button.on_click
    if register.__module__ == __name__:
        return

    def on_click(button: Any, callback: Any, remove: bool = False) -> None:
        if getattr(callback, "__module__", None) == "__main__" and not remove:
            for old in list(button._click_handlers.callbacks):
                if getattr(old, "__qualname__", None) == callback.__qualname__:
                    register(button, old, remove=True)
        register(button, callback, remove)

    Button.on_click = on_click

"""Explains the error of any cell in the pupil's words."""

import sys
import warnings
from collections.abc import Callable
from typing import Any

from ..checks.errors import explain, located
from ..language import Name, Phrase, tr
from ..loops.watch import EndlessLoop, NamedError
from ..running.records import Crash, describe

_LIFT = Phrase("Soll sie wirklich so lange laufen? Dann schreibe `# ohne Limit` zuoberst in die Zelle.")


class Stopped(NamedError):
    called = Name("Gestoppt")


def install(shell: Any, explained: Callable[[], None]) -> None:
    shell.InteractiveTB.set_mode("Minimal")  # one line, not a traceback; `%xmode Context` brings that back
    warnings.filterwarnings("ignore", "To exit", module="IPython")
    show_traceback = shell.showtraceback

    def show_and_explain(exc_tuple: Any = None, *args: Any, **kwargs: Any) -> None:
        if isinstance(error := (exc_tuple or sys.exc_info())[1], SystemExit):  # the program's own end is no error
            return print(error.code) if isinstance(error.code, str) else None
        show_traceback(exc_tuple, *args, **kwargs)
        if error and sys._getframe(1).f_globals["__name__"].startswith("ipywidgets"):  # a button's code is no cell
            _explain(error, describe(error))
            explained()

    shell.showtraceback = show_and_explain


def _explain(error: BaseException, crash: Crash) -> None:
    from .. import course  # noqa: F401  # tells `explain` the exercises' functions. Both take a moment to import
    from .frame import say

    if isinstance(error, EndlessLoop):
        # Where it cannot end, that would only lead a beginner into the next dead end.
        lift = str(_LIFT) if error.cause.may_end else ""
        say("bad", tr("Diese Schleife hört nicht auf. Wir haben sie angehalten."), error.place, error.cause.text, lift)
    elif isinstance(error, Stopped | KeyboardInterrupt):
        say("open", tr("Du hast die Zelle gestoppt."), tr("Du kannst sie ändern und neu ausführen."))
    else:
        say("bad", tr("Was ist passiert?"), located(crash), explain(crash)[1])


def explain_cell(result: Any) -> None:
    error = result.error_before_exec or result.error_in_exec
    if error is None or isinstance(error, SystemExit):
        return
    crash = describe(error)
    if isinstance(error, SyntaxError) and not crash.line and crash.number:
        crash = crash._replace(line="".join(result.info.raw_cell.split("\n")[crash.number - 1 :][:1]).strip())
    _explain(error, crash)

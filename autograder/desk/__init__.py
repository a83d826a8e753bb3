"""The teacher's desk: grading, and every decision after it, in one notebook."""

from pathlib import Path

import ipywidgets as w

from mastermind_kurs.views.frame import box, show

from ..files import Refusal, explain_os_error
from .app import App


def bewerten() -> None:
    """Zeigt das Pult der Lehrperson."""
    try:
        show(App(Path.cwd()))
    except Refusal as refusal:
        show(w.HTML(box("bad", str(refusal))))
    except OSError as error:
        show(w.HTML(box("bad", explain_os_error(error))))

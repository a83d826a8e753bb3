"""The teacher's desk: grading, and every decision after it, in one notebook."""

from pathlib import Path

import ipywidgets as w

from mastermind_kurs.language import use
from mastermind_kurs.views.frame import box, show

from .. import collect_garbage_rarely
from ..files import Refusal, explain_os_error
from ..model.editions import language_of
from ..publish import classes
from .app import App
from .my_classes import classes_page
from .parts import CSS


def bewerten() -> None:
    """Zeigt das Pult der Lehrperson."""
    collect_garbage_rarely()
    use(language_of(Path.cwd()))
    show(desk_for(Path.cwd()))


def desk_for(folder: Path) -> w.Widget:
    """Without a class that opens, the teacher can still choose another."""
    try:
        if folder.resolve() != classes.home():
            return App(folder)
        fault = ""
    except Refusal as refusal:
        fault = box("bad", *str(refusal).splitlines())
    except OSError as error:
        fault = box("bad", explain_os_error(error))
    return w.VBox([w.HTML(CSS + fault), *classes_page(folder)]).add_class("mm-desk")

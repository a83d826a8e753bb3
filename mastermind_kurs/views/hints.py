"""`hinweis`: help in stages, then a puzzle, and last the slip that the self-check has found."""

from functools import partial
from random import Random

import ipywidgets as w

from .. import drawing, exercises
from ..slips.search import Slip
from .frame import box, button, friendly, show

_STAGES = ("Eine Frage", "Die Idee", "Die Schritte")
found_slips: dict[str, list[Slip]] = {}  # by exercise, from its latest self-check


@friendly
def hinweis(uebung: str) -> None:
    """Hilft dir in Stufen weiter, zum Beispiel `hinweis("code_1")`."""
    exercise = exercises.find(uebung)
    stages = [w.HTML(box("info", title, text)) for title, text in zip(_STAGES, exercise.hints, strict=True)]
    stages += [Puzzle(exercise.puzzle)] if exercise.puzzle else []
    if slips := found_slips.get(exercise.id):
        edits = "".join(drawing.slip(slip.title, slip.changes) for slip in slips)
        stages.append(w.HTML(box("info", "Die Änderung", html=edits)))
    shown = w.VBox(stages[:1])

    def reveal() -> None:
        shown.children = stages[: len(shown.children) + 1]
        label()

    def label() -> None:
        more.description = f"Nächster Hinweis ({len(shown.children) + 1} von {len(stages)})"
        more.layout.display = "none" if len(shown.children) == len(stages) else None

    more = button("", reveal)
    label()
    show(shown, w.HBox([more]))


class Puzzle(w.VBox):
    """Tap the steps in the right order."""

    def __init__(self, lines: tuple[str, ...]) -> None:
        self.lines, self.placed = lines, 0
        mixed = sorted(lines, key=lambda line: Random(line).random())
        self.options = {line: button(line.strip(), partial(self.pick, line)).add_class("mm-line") for line in mixed}
        self.plan, self.message = w.HTML(), w.HTML()
        title = w.HTML(box("info", "Das Puzzle", "Tippe die Schritte in der richtigen Reihenfolge an."))
        super().__init__([title, self.plan, *self.options.values(), self.message])

    def pick(self, line: str) -> None:
        if line != self.lines[self.placed]:
            self.message.value = box("bad", "Dieser Schritt kommt später.", "Was muss vorher schon passiert sein?")
            return
        self.placed += 1
        self.options[line].layout.display = "none"
        self.plan.value = '<pre style="margin:6px 14px">{}</pre>'.format("\n".join(self.lines[: self.placed]))
        done = box("good", "Der Plan steht.", "Übersetze ihn jetzt Zeile für Zeile in Python.")
        self.message.value = done if self.placed == len(self.lines) else ""

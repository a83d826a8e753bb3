"""`hinweis`: help in stages, a puzzle and the slip that the self-check has found; then a simpler exercise."""

from functools import partial
from html import escape
from random import Random

import ipywidgets as w

from .. import course
from ..board import drawing
from ..course.exercise import Exercise
from ..language import Phrase, tr, tr_name
from ..saved import counts
from ..saved.copies import course_folder
from ..slips.search import Slip
from .frame import box, button, friendly, say, set_visible, show, spoken
from .signatures import with_help

_STAGES = (Phrase("Eine Frage"), Phrase("Die Idee"), Phrase("Die Schritte"))
found_slips: dict[str, list[Slip]] = {}  # by exercise, from its latest self-check


@with_help(Phrase('Hilft dir in Stufen weiter, zum Beispiel `hinweis("code_1")`.'))
@friendly
def hinweis(uebung: str) -> None:
    exercise = course.find(uebung)
    hints, puzzle = (tuple(map(exercise.with_tries, texts)) for texts in (exercise.hints, exercise.puzzle))
    count = len(hints)
    numbered = [tr("Hinweis {number}", number=number + 1) for number in range(count)]
    titles = map(str, _STAGES) if count == len(_STAGES) else numbered
    stages = [w.HTML(box("info", title, text)) for title, text in zip(titles, hints, strict=True)]
    stages += [Puzzle(puzzle)] if puzzle else []
    if slips := found_slips.get(exercise.id):
        edits = "".join(drawing.slip(slip.title, slip.changes) for slip in slips)
        stages.append(w.HTML(box("info", tr("Die Änderung"), html=edits)))
    if not stages and exercise.id not in course.SIMPLER:
        return say("info", tr("Zu dieser Übung gibt es keine Hinweise."))
    show(Hints(exercise.id, stages))


class Hints(w.VBox):
    """Shows one more stage at each click. The simpler exercise is not counted as a hint: it follows the last."""

    def __init__(self, id: str, stages: list[w.Widget]) -> None:
        self.id, self.hints, self.shown, simpler = id, len(stages), 0, course.SIMPLER.get(id)
        self.stages = [*stages, w.HTML(_offer(simpler))] if simpler else stages
        self.more = button("", self.reveal)
        self.seen = w.VBox()  # a box of their own: what follows a new child is drawn anew, and would lose the focus
        super().__init__([self.seen, w.HBox([self.more])])
        self.reveal()

    def reveal(self) -> None:
        self.shown += 1
        if self.shown < self.hints:
            self.more.description = tr("Nächster Hinweis ({shown} von {hints})", shown=self.shown + 1, hints=self.hints)
        else:
            self.more.description = tr("Zeig mir eine einfachere Übung")
        self.seen.children = self.stages[: self.shown]
        set_visible(self.more, self.shown < len(self.stages))
        counts.raise_to(course_folder(), {self.id: counts.Count(hints=min(self.shown, self.hints))})


def _offer(simpler: Exercise) -> str:
    """No notebook has a cell for it, so this says how to make one."""
    name, self_check, hint = simpler.id, tr_name("selbsttest"), tr_name("hinweis")
    in_code = f"<code>{hint}</code>"
    add_a_cell = tr(
        "Klicke in die Zelle mit {hint} und dann oben in der Leiste mit ▶ auf {plus}. "
        "Darunter entsteht eine neue Zelle.",
        hint=in_code,
        plus="<b>+</b>",
    )
    write = tr("Schreibe deine Funktion hinein und führe die Zelle aus. Die erste Zeile heisst:")
    check, then = tr("Prüfe sie in einer zweiten neuen Zelle:"), tr("Und danach?")
    ask = tr("Brauchst du Hinweise dazu? Schreibe in eine dritte Zelle:")
    steps = (
        f"<div style='margin-top:8px'>1. {add_a_cell}</div>",
        f"<div>2. {write}</div>",
        _code(f"def {simpler.function}({simpler.parameters}):"),
        f"<div>3. {check}</div>",
        _code(f'from mastermind_kurs import {self_check}\n{self_check}("{name}")'),
        f"<div>4. {ask}</div>",
        _code(f'{hint}("{name}")'),
        f"<div style='margin-top:8px'><b>{then}</b> {drawing.markup(simpler.way_back)}</div>",
    )
    return box("info", tr("Eine einfachere Übung (ohne Punkte)"), simpler.task, html="".join(steps))


def _code(text: str) -> str:
    return f'<pre style="margin:6px 14px;line-height:1.45">{escape(text, quote=False)}</pre>'


class Puzzle(w.VBox):
    """Tap the steps in the right order."""

    def __init__(self, lines: tuple[str, ...]) -> None:
        self.lines, self.placed = lines, 0
        mixed = sorted(lines, key=lambda line: Random(line).random())
        self.options = {line: button(line.strip(), partial(self.pick, line)).add_class("mm-line") for line in mixed}
        self.plan, self.message = w.HTML(), w.HTML()
        title = w.HTML(box("info", tr("Das Puzzle"), tr("Klicke die Schritte in der richtigen Reihenfolge an.")))
        super().__init__([title, self.plan, *self.options.values(), self.message])

    def pick(self, line: str) -> None:
        if line in self.lines[: self.placed]:  # the second half of a double click
            return
        self.message.value = ""  # so that the same message is read out again
        if line != self.lines[self.placed]:
            self.message.value = box(
                "bad", tr("Dieser Schritt kommt später."), tr("Was muss vorher schon passiert sein?")
            )
            return
        self.placed += 1
        self.options[line].layout.display = "none"
        self.plan.value = _code("\n".join(self.lines[: self.placed]))
        done = box("good", tr("Der Plan steht."), tr("Übersetze ihn jetzt Zeile für Zeile in Python."))
        self.message.value = (
            done if self.placed == len(self.lines) else spoken(tr("Richtig: {line}", line=line.strip()))
        )

"""Views of the pupil's saved lessons: earlier functions, progress, handing in and restoring."""

import sys
from base64 import b64encode
from collections.abc import Callable
from html import escape
from typing import Any, NoReturn

import ipywidgets as w
from IPython.display import HTML, display

from .. import exercises, handin
from ..drawing import markup
from ..exercises.exercise import Exercise
from ..own_work import course_folder, load, saved_answer
from .frame import box, button, friendly, row, say, show

_UNSAVED = "Hier zählt nur, was gespeichert ist. Speichere vorher jede offene Lektion mit Ctrl + S (Mac: Cmd + S)."
_TOGETHER = "Hast du mit jemandem zusammengearbeitet? Schreibe alle Vor- und Nachnamen, verbunden mit «und»."
_STATES = {"passed": "✓ richtig", "failed": "✗ noch nicht richtig", "review": "? liess sich nicht prüfen"}


class FehltNoch(Exception):
    """Pupils read this name."""


def _absent(message: str) -> Callable[..., NoReturn]:
    def function(*_: object) -> NoReturn:
        raise FehltNoch(message)

    return function


def _bring(name: str, exercise: Exercise, namespace: dict[str, Any]) -> tuple[bool, str]:
    """Put one saved function into the namespace. Returns whether it is right, and a line about it."""
    answer = saved_answer(exercise, course_folder())
    verdict, loaded = load(exercise, answer)
    what = f"`{name}` aus Lektion {exercise.number}"
    if exercise.function not in loaded:
        cause = "hat einen Syntaxfehler" if answer.syntax else "fehlt noch"
        message = f"{what} {cause}. Löse die Übung dort und speichere. Führe dann hier die oberste Zelle nochmals aus."
        namespace.setdefault(name, _absent(message))
        return False, f"<div>○ {markup(message)}</div>"
    loaded.update(
        {helper: namespace[helper] for helper in exercise.given if helper in namespace and helper not in loaded}
    )
    namespace[name], right = loaded[exercise.function], verdict.status == "passed"
    state = f"✓ {what} ist da." if right else f"✗ {what} ist da, besteht aber den Selbsttest noch nicht."
    return right, f"<details><summary>{markup(state)}</summary><pre>{escape(answer.source)}</pre></details>"


@friendly
def meine_funktionen(*uebungen: str, **umbenannt: str) -> None:
    """Holt deine Funktionen aus früheren Lektionen. Mit `alt="bewerte_1"` heisst die Funktion hier `alt`."""
    namespace = sys._getframe(2).f_globals
    wanted = [(exercises.find(id).function, id) for id in uebungen] + list(umbenannt.items())
    brought = [_bring(name, exercises.find(id), namespace) for name, id in wanted]
    lines = "".join(line for _, line in brought)
    how = "Klicke auf eine Zeile, um deinen Code zu sehen." if "<details>" in lines else ""
    say("good" if all(right for right, _ in brought) else "open", "Deine Funktionen", how, html=lines)


def _progress() -> str:
    rows, solved = [], []
    for exercise in exercises.EXERCISES.values():
        status = load(exercise, saved_answer(exercise, course_folder()))[0].status
        bonus = exercise.lesson.startswith("zusatz")
        if not bonus:
            solved.append(status == "passed")
        if not bonus or status != "not_attempted":
            title = f"{exercise.title} (Zusatz)" if bonus else exercise.title
            cells = (f"Lektion {exercise.number}", title, _STATES.get(status, "○ offen"))
            rows.append("".join(f'<td style="text-align:left;padding:2px 14px 2px 0">{cell}</td>' for cell in cells))
    table = f'<table style="margin:6px 0;font-size:15px"><tr>{"</tr><tr>".join(rows)}</tr></table>'
    return box(
        "good" if all(solved) else "info", f"{sum(solved)} von {len(solved)} Übungen gelöst", _UNSAVED, html=table
    )


def fortschritt() -> None:
    """Zeigt, welche Übungen du gelöst und gespeichert hast."""
    display(HTML(_progress()))


def abgeben() -> None:
    """Packt alle deine Lektionen in eine ZIP-Datei."""
    name = w.Text(placeholder="Vorname Nachname", layout={"width": "480px", "max_width": "100%"})
    result = w.HTML()

    def pack() -> None:
        try:
            file, data = handin.pack(course_folder(), name.value)
        except ValueError as error:
            result.value = box("open", str(error))
            return
        result.value = box("open", "Einen Moment, deine Lektionen werden geprüft …")
        copy = "Eine Kopie liegt im Ordner «abgaben» neben start.ipynb."
        try:
            (folder := course_folder() / "abgaben").mkdir(exist_ok=True)
            (folder / file).write_bytes(data)
        except OSError:
            copy = ""
        link = (
            f'<div style="margin:8px 0;font-size:17px"><a download="{escape(file)}" style="text-decoration:underline" '
            f'href="data:application/zip;base64,{b64encode(data).decode()}">⬇ {escape(file)} herunterladen</a></div>'
        )
        result.value = _progress() + box("good", "Lade deine Abgabe herunter und gib sie ab.", copy, html=link)

    show(
        w.HTML(box("info", "Zuerst speichern!", _UNSAVED)),
        w.HTML(_TOGETHER),
        row([name, button("Abgabe erstellen", pack, "primary")]),
        result,
    )


def wiederherstellen() -> None:
    """Holt deine Arbeit aus einer früheren Abgabe zurück."""
    upload, result = w.FileUpload(accept=".zip", description="ZIP wählen", layout={"width": "200px"}), w.HTML()

    def unpack(change: Any) -> None:
        try:
            for file in change.new:
                reopen = "Ist eine dieser Lektionen offen? Schliesse sie, ohne zu speichern, und öffne sie neu."
                result.value = box("good", "Fertig.", *handin.restore(course_folder(), bytes(file.content)), reopen)
        except (ValueError, OSError) as error:
            result.value = box("bad", str(error))

    upload.observe(unpack, "value")
    show(upload, result)

"""Views across lessons: earlier functions, progress, handing in."""

import sys
from base64 import b64encode
from html import escape
from typing import Any

import ipywidgets as w
from IPython.display import HTML, display

from .. import exercises, handin
from ..drawing import markup
from ..own_work import course_folder, load, saved_answer
from .frame import box, button, friendly, row, say, show

_UNSAVED = "Hier zählt nur, was gespeichert ist. Speichere vorher jede offene Lektion mit Ctrl + S (Mac: Cmd + S)."
_STATES = {"passed": "✓ richtig", "failed": "✗ noch nicht richtig", "review": "✗ noch nicht richtig"}


@friendly
def meine_funktionen(*uebungen: str, **umbenannt: str) -> None:
    """Holt deine Funktionen aus früheren Lektionen. Mit `alt="bewerte_1"` heisst die Funktion hier `alt`."""
    namespace, lines, complete = sys._getframe(2).f_globals, [], True
    wanted = [(exercises.find(id).function, id) for id in uebungen] + list(umbenannt.items())
    for name, exercise in [(name, exercises.find(id)) for name, id in wanted]:
        answer = saved_answer(exercise, course_folder())
        verdict, loaded = load(exercise, answer)
        what, complete = f"`{name}` aus Lektion {exercise.number}", complete and verdict.status == "passed"
        if exercise.function not in loaded:
            cause = "hat einen Syntaxfehler" if answer.syntax else "fehlt noch"
            lines.append(
                f"<div>{markup(f'○ {what} {cause}. Löse die Übung dort, speichere und führe diese Zelle nochmals aus.')}</div>"
            )
            continue
        namespace[name] = loaded[exercise.function]
        state = (
            f"✓ {what} ist da."
            if verdict.status == "passed"
            else f"✗ {what} ist da, besteht aber den Selbsttest noch nicht."
        )
        lines.append(f"<details><summary>{markup(state)}</summary><pre>{escape(answer.source)}</pre></details>")
    say(
        "good" if complete else "open",
        "Deine Funktionen",
        "Klicke auf eine Zeile, um deinen Code zu sehen.",
        html="".join(lines),
    )


def _progress() -> str:
    rows, solved = [], []
    for exercise in exercises.EXERCISES.values():
        status = load(exercise, saved_answer(exercise, course_folder()))[0].status
        bonus = exercise.lesson.startswith("zusatz")
        solved += [status == "passed"] * (not bonus)
        if not bonus or status != "not_attempted":
            cells = (f"Lektion {exercise.number}", exercise.title + " (Zusatz)" * bonus, _STATES.get(status, "○ offen"))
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
    name, result = w.Text(placeholder="Vorname Nachname"), w.HTML()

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

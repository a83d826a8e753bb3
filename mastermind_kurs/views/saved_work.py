"""Views of the pupil's saved lessons: earlier functions, progress, and the whole game as one file."""

import ast
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import ipywidgets as w
from IPython.display import HTML, display

from .. import course
from ..board.drawing import markup
from ..course.exercise import Exercise
from ..language import Name, Phrase, tr, tr_count
from ..loops.marks import Marker
from ..loops.watch import NamedError
from ..running.records import ORIGIN
from ..running.runner import register_source
from ..saved.answers import PARTS, Saved, assemble, saved, saved_program
from ..saved.copies import Copy, copies_in, course_folder
from ..saved.lending import as_answer, lend
from ..source import programs
from ..verdict.examiner import Verdict
from ..verdict.in_process import check_program, loaded
from .downloads import as_of_now, link
from .frame import box, friendly, say, show
from .signatures import callers_namespace, with_help

UNSAVED = Phrase("Hier zählt, was gespeichert ist. In VS Code oder einem eigenen Jupyter speicherst du mit Ctrl + S.")
_LENT = Phrase(
    "Mit einer geliehenen Funktion kannst du hier weiterarbeiten. Punkte gibt es für sie nicht. Löse die Übung "
    "später in ihrer Lektion und führe diese Zelle dann nochmals aus."
)
SCRIPT = "mastermind.py"


class StillMissing(NamedError):
    called = Name("FehltNoch")


class _Line(NamedTuple):
    html: str
    is_right: bool = False
    is_lent: bool = False


def _absent(message: str) -> Callable[..., NoReturn]:
    def function(*_: object) -> NoReturn:
        raise StillMissing(message)

    return function


def _other_file(exercise: Exercise, work: Saved) -> str:
    """The file that counts, if that is not plain."""
    return work.file if work.has_rivals or work.file not in ("", f"{exercise.lesson}.ipynb") else ""


def _with_watched_loops(exercise: Exercise, work: Saved) -> dict[str, Any]:
    """Outside a check, its loops have to end by themselves like those of any cell."""
    _, namespace = loaded(exercise, work.answer)
    for cell, line, source in work.answer.pieces:
        name, text = register_source(f"{cell} in {work.file}", line, source)
        if isinstance((tree := ast.parse(text)).body[0], ast.FunctionDef) and len(tree.body) == 1:
            exec(compile(ast.fix_missing_locations(Marker().visit(tree)), name, "exec"), namespace)
    return namespace


def _saved(ids: Iterable[str]) -> dict[Exercise, Saved]:
    """The notebooks are read once for all."""
    wanted, copies = list(map(course.find, ids)), copies_in(folder := course_folder())
    return {exercise: saved(exercise, folder, copies) for exercise in wanted}


def _bring(name: str, exercise: Exercise, work: Saved, namespace: dict[str, Any]) -> _Line:
    """Put one saved function into the namespace, or a stand-in for it."""
    if exercise.id not in course.EXERCISES | course.UNGRADED:  # the teacher has deleted its lesson
        namespace[name] = (stand_in := lend(exercise)) or _absent(
            tr("`{name}` gehört nicht zu deinem Kurs.", name=name)
        )
        provided = tr("✓ `{name}` bekommst du vom Kurs.", name=name)
        return _Line(f"<div>{markup(provided)}</div>" if stand_in else "", is_right=True)
    function, status, is_there = (
        _origin(name, exercise, _other_file(exercise, work)),
        work.verdict.status,
        bool(work.answer.pieces),
    )
    if is_there:
        fault = tr("{function} besteht den Selbsttest noch nicht.", function=function)
    elif work.answer.syntax:
        fault = tr("{function} hat einen Syntaxfehler.", function=function)
    else:
        fault = tr("{function} fehlt noch.", function=function)
    is_usable = is_there and status != "not_attempted" and not work.verdict.can_be_mended
    if not is_usable and (stand_in := lend(exercise)):
        namespace[name] = stand_in
        return _Line(_with_code(f"⇄ {fault} " + tr("Darum ist sie jetzt geliehen."), work), is_lent=True)
    if not is_there:
        message = f"{fault} " + tr("Löse die Übung dort. Führe dann hier die oberste Zelle nochmals aus.")
        namespace.setdefault(name, _absent(message))
        return _Line(_with_code(f"○ {message}", work))
    own = _with_watched_loops(exercise, work)
    own[ORIGIN] = exercise.number
    own.update({one: namespace[one] for one in exercise.given if one in namespace and one not in own})
    namespace[name] = own.get(exercise.function) or _absent(fault)
    if status == "passed":
        state = tr("✓ {function} ist da.", function=function) + f" {work.verdict.remark}"
    else:
        state = tr("✗ {function} ist da, besteht den Selbsttest noch nicht.", function=function)
    return _Line(_with_code(state.strip(), work), is_right=status == "passed")


def _origin(name: str, exercise: Exercise, file: str = "") -> str:
    if file:
        return tr("`{name}` aus Lektion {number} (Datei {file})", name=name, number=exercise.number, file=file)
    return tr("`{name}` aus Lektion {number}", name=name, number=exercise.number)


def _with_code(state: str, work: Saved) -> str:
    if not work.answer.attempted:
        return f"<div>{markup(state)}</div>"
    return f"<details><summary>{markup(state)}</summary><pre>{escape(work.answer.source)}</pre></details>"


@with_help(
    Phrase('Holt deine Funktionen aus früheren Lektionen. Mit `alt="bewerte_1"` heisst die Funktion hier `alt`.')
)
@friendly
def meine_funktionen(*uebungen: str, **umbenannt: str) -> None:
    namespace = callers_namespace()
    wanted = [(course.find(id).function, id) for id in uebungen] + list(umbenannt.items())
    works = _saved(id for _, id in wanted)
    lines = [_bring(name, course.find(id), works[course.find(id)], namespace) for name, id in wanted]
    html = "".join(line.html for line in lines)
    how = tr("Klicke auf eine Zeile mit Pfeil, um deine eigene Lösung zu sehen.") if "<details>" in html else ""
    lent = str(_LENT) if any(line.is_lent for line in lines) else ""
    say("good" if all(line.is_right for line in lines) else "open", tr("Deine Funktionen"), lent, how, html=html)


class _Row(NamedTuple):
    where: str
    title: str
    verdict: Verdict
    file: str = ""
    counts: bool = True


def _lesson_rows(folder: Path, copies: list[Copy]) -> list[_Row]:
    """What gives no points, or bonus points, shows once it is begun."""
    rows, exercises = [], course.EXERCISES | course.UNGRADED
    for exercise in sorted(exercises.values(), key=lambda one: one.lesson):
        work = saved(exercise, folder, copies)
        title, counts = exercise.title, False
        if exercise.id not in course.EXERCISES:
            title = tr("{title} (ohne Punkte)", title=title)
        elif exercise.lesson.startswith("zusatz"):
            title = tr("{title} (Zusatz)", title=title)
        else:
            counts = True
        if counts or work.verdict.status != "not_attempted":
            where, file = tr("Lektion {number}", number=exercise.number), _other_file(exercise, work)
            rows.append(_Row(where, title, work.verdict, file, counts))
    return rows


def _program_rows(folder: Path, copies: list[Copy]) -> list[_Row]:
    rows = []
    for id, repeats in programs.PROGRAMS.items():
        work = saved_program(id, folder, copies)
        named = work.file if work.has_rivals or work.file != f"{programs.LESSON}.ipynb" else ""
        rows.append(_Row(tr("Ganzes Programm"), tr("Aufgabe II") if repeats else tr("Aufgabe I"), work.verdict, named))
    return rows


def _state(verdict: Verdict) -> str:
    if verdict.can_be_mended:
        return tr("✗ noch nicht richtig")
    return {"passed": tr("✓ richtig"), "review": tr("? liess sich nicht prüfen")}.get(verdict.status, tr("○ offen"))


def progress() -> str:
    copies = copies_in(folder := course_folder())
    ways = _lesson_rows(folder, copies), _program_rows(folder, copies)
    rows = [row for way in ways if any(row.verdict.status != "not_attempted" for row in way) for row in way] or ways[0]
    cell = '<td style="text-align:left;padding:2px 14px 2px 0;white-space:normal">{}</td>'
    lines = []
    for row in rows:
        state = _state(row.verdict)
        if row.file:
            file = tr("in {file}", file=escape(row.file))
            state += f"<br><small>{file}</small>"
        lines.append(f"<tr>{''.join(map(cell.format, (row.where, row.title, state)))}</tr>")
    solved = [row.verdict.status == "passed" for row in rows if row.counts]
    rule = tr("Von mehreren Kopien einer Lektion zählt je Übung die beste.") if any(row.file for row in rows) else ""
    table = f'<table style="margin:6px 0;font-size:15px;table-layout:auto">{"".join(lines)}</table>'
    title = tr_count(
        "{solved} von {count} Übungen gelöst", "{solved} von {count} Übungen gelöst", len(solved), solved=sum(solved)
    )
    return box("good" if all(solved) else "info", title, as_of_now(), str(UNSAVED), rule, html=table)


@with_help(Phrase("Zeigt, welche Übungen du gelöst und gespeichert hast."))
def fortschritt() -> None:
    display(HTML(progress()))


@with_help(Phrase("Setzt deine Funktionen zu einer Datei zusammen, die überall läuft."))
def mein_programm() -> None:
    parts = _saved(id for id in PARTS if id in course.EXERCISES)
    missing = [_origin(e.function, e) for e, work in parts.items() if not work.answer.pieces]
    if missing:
        advice = tr(
            "In deine Datei kommt nur deine eigene Arbeit. Löse diese Übungen und führe die Zelle nochmals aus."
        )
        which = tr("Es fehlt: {functions}.", functions=", ".join(missing))
        return say("open", tr("Für dein Programm fehlt noch etwas."), which, advice, str(UNSAVED))
    given = [as_answer(course.find(id)) for id in PARTS if id not in course.EXERCISES]
    script = assemble([*given, *(work.answer for work in parts.values())])
    wrong = [_origin(e.function, e) for e, work in parts.items() if work.verdict.status == "failed"]
    if wrong:
        tone, state = "open", tr("Noch nicht richtig ist darin: {functions}.", functions=", ".join(wrong))
    elif (verdict := check_program(script, repeats=True)).finding and verdict.status == "failed":
        tone, state = "open", tr("Einzeln stimmen die Funktionen, zusammen noch nicht.") + f" {verdict.finding.message}"
    else:
        tone, state = "good", tr("Es läuft auf jedem Computer mit Python, auch ohne diesen Kurs.")
    code = f'<pre style="margin:8px 0;line-height:1.4">{escape(script)}</pre>'
    say(tone, tr("Dein ganzes Spiel: {file}", file=SCRIPT), state, html=code)
    show(w.HTML(link(SCRIPT, script.encode("utf-8"), "text/x-python")))

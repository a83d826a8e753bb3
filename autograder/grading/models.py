"""Tries a test on its own model answer, so that no pupil pays for a fault in the test."""

import re
import sys
from dataclasses import replace
from functools import lru_cache

from platformdirs import user_cache_path

from mastermind_kurs.checks.findings import Finding
from mastermind_kurs.language import language, speaking, tr
from mastermind_kurs.running.records import SCRIPT
from mastermind_kurs.source.notebooks import Cell
from mastermind_kurs.verdict.in_process import self_check

from ..model.course import Lesson, Task, misdeclared
from ..model.own_exercises import stub_of
from ..model.result import Result, Row
from .notebooks import grade_notebook

_PUPILS = "mastermind_kurs"  # the one package that they have
_EMPTY_ANSWERS = ("_ = None; raise NotImplementedError()", "_ = None")  # an untouched cell would not be run at all


def _graded(task: Task, cells: list[Cell]) -> Result:
    """The same course serves several classes, so the result is kept in the user's own cache."""
    folder = user_cache_path("Mastermind-Kurs", appauthor=False) / "models"
    return grade_notebook(task, cells, folder, mends=False)


def _model(task: Task) -> Result:
    return _model_in(task.lesson, task, language())


@lru_cache(maxsize=64)
def _model_in(lesson: Lesson, task: Task, language: str) -> Result:
    """Every wrong answer asks. The lesson is part of the key, because tasks compare equal whatever their model."""
    return _graded(task, [Cell(cell.source, True, cell.grade_id) for cell in task.up_to_its_answer if cell.is_code])


def _cause(task: Task) -> str:
    """In full, as if no test were hidden."""
    model = _model(replace(task, test=task.test.replace("BEGIN HIDDEN", "")))
    if model.diagnosis == "value_cannot_cross":
        return tr(
            "{message} Ein Test kann nur Zahlen, Texte, Listen und Ähnliches mit der Antwort austauschen.",
            message=model.message,
        )
    return tr("Die Prüfung meldet: {message}", message=model.message)


def unless_the_test_is_wrong(task: Task, result: Result) -> Result:
    """A line that the model answer fails as well costs nothing, and the teacher is asked."""
    if result.status not in ("failed", "review") or (model := _model(task)).status == "passed":
        return result
    # A model answer that does not even run vouches for no line.
    lines = {row.title for row in model.rubric if not row.costs_nothing} or {row.title for row in result.rubric}
    # What a wrong test takes for a slip may be what the teacher asked for.
    broken = [row for row in result.rubric if not row.costs_nothing and (row.title in lines or row.points < 0)]
    if result.rubric and not broken:
        return result
    why = tr("Diese Zeile prüft nicht richtig. Sie kostet nichts.")
    rows = [Row(r.title, r.max_points, r.max_points, "unjudged", why) if r in broken else r for r in result.rubric]
    result = replace(result, slips=[replace(slip, cost=0) for slip in result.slips])
    points = min(round(result.points + sum(row.max_points - row.points for row in broken), 2), task.points)
    note = tr(
        "Auch die Musterlösung besteht den Test «{test_id}» nicht. {cause}", test_id=task.test_id, cause=_cause(task)
    )
    message = tr("Im Test zu dieser Übung stimmt etwas nicht. Dafür wird dir nichts abgezogen.")
    finding = Finding("test_error", message, tr("Deine Lehrperson sieht sich deine Antwort an."), unclear=True)
    return replace(result.because(finding), points=points, rubric=rows).noting(note)


def _fault(task: Task) -> str:
    if (model := _model(task)).status != "passed":
        return tr(
            "Die Musterlösung bekommt nur {points:g} von {most:g} Punkten. {cause}",
            points=model.points,
            most=task.points,
            cause=_cause(task),
        )
    if points := max(_earned_by(task, body) for body in _EMPTY_ANSWERS):
        return tr(
            "Schon die leere Vorlage bekommt {points:g} von {most:g} Punkten. Prüfe mit `assert`, was die "
            "Antwort zurückgibt oder ausgibt, und setze die ganze Lösung zwischen BEGIN SOLUTION und END "
            "SOLUTION.",
            points=points,
            most=task.points,
        )
    return ""


def _earned_by(task: Task, body: str) -> float:
    *above, answer = task.up_to_its_answer
    stub = stub_of(answer.source, body)
    if task.function != SCRIPT and f"def {task.function}" not in stub:  # pupils write that line too
        stub = f"def {task.function}(*values, **named):\n    {body}"
    return _graded(task, [*above, replace(answer, source=stub)]).points


def must_pass_their_tests(lessons: list[Lesson]) -> None:
    """Each model answer earns all points and a green self-check, and no empty answer earns any."""
    for lesson in lessons:
        with speaking(lesson.language):
            faults = ((task.test_id, _fault(task)) for task in lesson.tasks if task.function)
            found = next((one for one in faults if one[1]), None) or _in_the_self_check(lesson)
        if found:
            raise misdeclared(lesson.id, *found)


def _in_the_self_check(lesson: Lesson) -> tuple[str, str] | None:
    """Pupils have less than the grader, and an exercise without points has only this."""
    for one in (one for one in lesson.declarations if one.examples.source and not one.leads_to):
        code = "\n".join([*one.examples.prepared, one.examples.source])
        if foreign := set(re.findall(r"(?m)^\s*(?:from|import) (\w+)", code)) - sys.stdlib_module_names - {_PUPILS}:
            return one.id, tr(
                "Die Klasse hat `{foreign}` nicht. Brauche es nur in den versteckten Tests.", foreign=min(foreign)
            )
        if finding := self_check(one, lesson.up_to(one.id)).finding:
            return one.id, tr("Die Musterlösung besteht den Selbsttest nicht. {message}", message=finding.message)
    return None

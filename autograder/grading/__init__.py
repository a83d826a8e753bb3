"""Grades one task of one hand-in. `mastermind grade`, `nbgrader autograde` and Formgrader all come through here."""

from dataclasses import replace
from pathlib import Path

from mastermind_kurs.checks.findings import Finding
from mastermind_kurs.language import speaking, tr
from mastermind_kurs.source.statements import NewerPython

from ..files import Refusal
from ..model.course import Task
from ..model.result import Result
from ..model.work import Work
from ..sandbox import syntax
from .cache import cached
from .models import must_pass_their_tests, unless_the_test_is_wrong
from .notebooks import grade_notebook
from .programs import grade_program, kinds_of_secrets

__all__ = ["grade", "kinds_of_secrets", "must_pass_their_tests"]

NewerPython.ask, NewerPython.tree = syntax.ask, syntax.tree


def grade(task: Task, work: Work, cache_folder: Path | None = None) -> Result:
    """In the language of the work, whatever the class's."""
    with speaking(work.language):
        return _grade(task.in_language(work.language), work, cache_folder)


def _grade(task: Task, work: Work, cache_folder: Path | None) -> Result:
    try:
        if not task.function:
            return _by_hand(task, work)
        if work.program is not None:
            return unless_the_test_is_wrong(task, _whole_program(task, work.program, work.is_script, cache_folder))
        return unless_the_test_is_wrong(task, _in_a_notebook(task, work, cache_folder))
    except (Refusal, OSError):
        raise
    except Exception as error:  # one hand-in that nobody foresaw must not stop the class
        finding = Finding("grader_error", tr("Diese Antwort liess sich nicht automatisch bewerten."), unclear=True)
        return _by_hand(task, work).because(finding).noting(tr("Fehler im Bewertungsprogramm: {error!r}", error=error))


def _by_hand(task: Task, work: Work) -> Result:
    text = work.program or work.text_of(task.id)
    message = tr("Diese Aufgabe bewertet die Lehrperson von Hand.")
    return Result("review", task.points, message=message, code=text)


def _whole_program(task: Task, source: str, is_script: bool, cache_folder: Path | None) -> Result:
    result = cached(cache_folder, task, [source, is_script], lambda: grade_program(task, source, is_script))
    note = tr("Als ganzes Programm durch Spielen bewertet. Eine Prüfung der Eingabe ist dabei nicht verlangt.")
    return replace(result, notes=[note, *result.notes], code=source, real_work=True)


def _in_a_notebook(task: Task, work: Work, cache_folder: Path | None) -> Result:
    result = grade_notebook(task, work.cells, cache_folder)
    is_checked = task.exercise and not task.exercise.is_own  # earlier releases handed the others out without one
    if is_checked and result.isolation and not any(cell.source.strip() == task.visible_test for cell in work.cells):
        return replace(
            result, notes=[tr("Die Testzelle fehlt oder ist verändert. Es zählt die aus solutions/."), *result.notes]
        )
    return result

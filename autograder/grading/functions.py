"""Grades an answer that is a function in a notebook."""

from dataclasses import replace

from mastermind_kurs.answers import Answer, find_answer
from mastermind_kurs.checks.findings import Failed, Finding, crashed
from mastermind_kurs.errors import unknown_name
from mastermind_kurs.exercises import EXERCISES
from mastermind_kurs.own_work import leaning_on, syntax_finding

from ..course import Task
from ..hidden.own_exercise import ExactProxy
from ..hidden.proxy import Proxy
from ..hidden.rubric import PARSING
from ..sandbox import Worker
from .hidden_test import BROKEN_TEST, run_hidden_test
from .result import Result, not_attempted


def grade_function(task: Task, versions: list[Answer]) -> Result:
    """With right helpers first; if that fails, with those that the pupil wrote in this notebook."""
    answer = versions[0]
    if answer.syntax and not answer.pieces:
        return not_attempted(task).because(syntax_finding(answer.syntax))
    if answer.unclear:
        message = f"Die Antwort enthält Code, aber keine fertige Funktion `{task.function}`."
        advice = "Die Funktion muss genau so heissen, und dein Code muss eingerückt unter dem `def` stehen."
        return not_attempted(task).because(Finding("function_not_found", message, advice, unclear=True))
    if not answer.pieces:
        return not_attempted(task)
    result = _run(task, answer, own_helpers=[])
    if result.status != "passed" and len(versions) > 1:
        other = _run(task, versions[1], answer.own_helpers)
        if other.points > result.points:
            result = other.noting("Mit den eigenen Hilfsfunktionen bewertet.")
    if result.status == "failed" and answer.syntax:  # the broken lines were most likely meant as part of it
        result = result.because(syntax_finding(answer.syntax))
    if result.status == "failed" and not task.exercise and not _model_passes(task):
        note = "Auch die Musterlösung besteht diesen Test beim Bewerten nicht. Siehe «Eigene Übungen» im Leitfaden."
        result = result.because(BROKEN_TEST).noting(note)
    return result


def _model_passes(task: Task) -> bool:
    """A test that works in the teacher's kernel may need more than arguments and results, such as printed text."""
    with PARSING:
        model = find_answer(task.lesson_cells, task.answer_id, task.function)
    return not model.pieces or _run(task, model, own_helpers=[]).status == "passed"


def _run(task: Task, answer: Answer, own_helpers: list[str]) -> Result:
    with Worker(task.exercise.setup(own_helpers) if task.exercise else {}) as worker:
        try:
            crashes = list(filter(None, worker.load(answer.pieces)))
        except Failed as failure:  # not the function, but something that it needs, ran wild
            return Result("review", task.points).because(replace(failure.finding, unclear=True))
        function = Proxy(worker, task.function) if task.exercise else ExactProxy(worker, task.function)
        result = replace(run_hidden_test(task, function), isolation=worker.isolation)
    if isinstance(function, ExactProxy) and function.doubt:
        return result.because(function.doubt)
    result = result.noting(*(f"Eine benötigte Zeile liess sich nicht ausführen: {c.line} ({c.kind})" for c in crashes))
    if unknown := unknown_name(result.finding.crash if result.finding else None):
        if crashes:
            return result.because(crashed("Eine Zeile, die deine Funktion braucht,", crashes[0]))
        if any(unknown.removesuffix("_alt") == exercise.function for exercise in EXERCISES.values()):
            return result.because(leaning_on(unknown))  # in the pupil's kernel, `meine_funktionen` had brought it
    return result

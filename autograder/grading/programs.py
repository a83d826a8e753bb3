"""Grades a whole program, by the same hidden tests as the three functions that it does the work of."""

from dataclasses import replace

from mastermind_kurs.checks.findings import SECONDS, Failed, Finding
from mastermind_kurs.errors import explain, located
from mastermind_kurs.rules import has_repeats
from mastermind_kurs.statements import syntax_error

from ..course import Task
from ..hidden.proxy import Proxy
from ..hidden.rubric import PARSING
from ..sandbox import Worker
from . import tigerjython
from .hidden_test import run_hidden_test
from .played_program import SCORER, Program
from .result import Result


def grade_program(task: Task, source: str) -> Result:
    with PARSING:
        python = tigerjython.as_python(source)
    with Worker(tigerjython.SETUP) as worker:
        result = replace(_run(task, python, worker), isolation=worker.isolation)
    if result.status == "review" and tigerjython.is_used_in(source):
        return replace(result, next_step=f"{tigerjython.ADVICE} {result.next_step}")
    return result


def _run(task: Task, source: str, worker: Worker) -> Result:
    unplayed = Result("review", task.points)
    with PARSING:
        crash = syntax_error(source)
    if crash:
        diagnosis, advice = explain(crash)
        message = f"Python kann dein Programm nicht lesen. {located(crash)}".strip()
        return unplayed.because(Finding(diagnosis, message, advice, crash=crash, unclear=True))
    try:
        program = Program(worker, source, task.exercise.repeats if task.exercise else True)
    except Failed as failure:  # that would cost every point, so a person decides
        return unplayed.because(replace(failure.finding, unclear=True))
    result = run_hidden_test(task, Proxy(program, task.function, whole_program=True))
    if task.function == SCORER and result.finding:
        return result.because(program.with_game(result.finding))
    return result


def draws_repeats(source: str) -> bool | None:
    """Whether a program's secrets repeat digits about as often as in Aufgabe II. None if it cannot be told."""
    if syntax_error(python := tigerjython.as_python(source)):
        return None
    with Worker(tigerjython.SETUP) as worker:
        try:
            secrets = Program(worker, python, repeats=False).player.secrets_for(range(200), SECONDS).values()
        except Failed:
            return None
    return sum(map(has_repeats, secrets)) > len(secrets) / 2 if secrets else None

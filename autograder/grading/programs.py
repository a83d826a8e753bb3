"""Grades a whole program, by the same hidden tests as the three functions that it does the work of."""

import ast
import re
from dataclasses import replace
from functools import lru_cache

from mastermind_kurs.checks.findings import SECONDS, Failed, Finding
from mastermind_kurs.course.exercise import Role
from mastermind_kurs.language import tr
from mastermind_kurs.rules import has_repeats
from mastermind_kurs.running.scenery import DRAWING
from mastermind_kurs.slips.trials import MOST_CHECKS
from mastermind_kurs.source.notebooks import Cell
from mastermind_kurs.source.statements import parse
from mastermind_kurs.verdict.examiner import Verdict
from mastermind_kurs.verdict.programs import Versions, judge_program, parts_of
from mastermind_kurs.verdict.route import judge

from ..model.course import Task
from ..model.result import Result
from ..sandbox.protocol import Worker
from .dialects import Dialect, dialects_of
from .examiner import Grader

MOST_FUNCTIONS = 6  # that are tried in one role
_PARAMETERS = {Role.GENERATOR: 0, Role.SCORER: 2}
_WINDOWS = (*DRAWING, "tkinter", "pygame", "gamegrid", "entrydialog", "easygui", "guizero", "ipywidgets")
_MAY_BE_DRAWN = ("pins_not_shown", "ending_not_named", "count_not_shown")


def grade_program(task: Task, source: str, is_script: bool) -> Result:
    dialects = dialects_of(source, is_script)
    results = [_played(task, dialect) for dialect in dialects]
    result = max(results, key=lambda one: (one.points, one.status != "review"))
    if result.status == "review" and not result.slips and (found := _as_a_function(task, dialects[0].source)):
        return found
    has_a_window = re.search(rf"(?m)^\s*(from|import)\b.*\b({'|'.join(_WINDOWS)})\b", dialects[0].source)
    if has_a_window and not result.slips and (result.status == "review" or result.diagnosis in _MAY_BE_DRAWN):
        return replace(result.because(_in_a_window()), transcript=result.transcript).noting(result.message)
    return result.noting(tr("Ausgeführt wie in TigerJython.")) if dialects[0].setup else result


def _in_a_window() -> Finding:
    return Finding(
        "in_a_window",
        tr("Dein Programm arbeitet mit einem Fenster. Was es dort tut und zeigt, können wir nicht automatisch prüfen."),
        tr("Das heisst nicht, dass es falsch ist. Deine Lehrperson sieht es sich an."),
        unclear=True,
    )


def _played(task: Task, dialect: Dialect) -> Result:
    grader = Grader(task)
    with grader.runner(dialect.setup) as worker:
        versions = Versions(worker, grader.exercise.rules, grader.played)
        return grader.result(judge_program(grader, versions, dialect.source))


def _as_a_function(task: Task, source: str) -> Result | None:
    """Of a program that we cannot play, a function that passes under any name. One that fails may have another job."""
    wanted = _PARAMETERS.get(task.exercise.role) if task.exercise and task.exercise.role else None
    functions = [one.node for one in parse(source)[0] if isinstance(one.node, ast.FunctionDef)]
    giving = [one for one in functions if any(isinstance(node, ast.Return) and node.value for node in ast.walk(one))]
    for function in [one for one in giving if len(one.args.args) - len(one.args.defaults) == wanted][:MOST_FUNCTIONS]:
        grader = Grader(task)
        grader.exercise = replace(grader.exercise, function=function.name)
        if (result := grader.result(judge(grader, [Cell(source, grade_id=task.answer_id)]))).status == "passed":
            return result.noting(
                tr("Das Programm liess sich nicht spielen. Bewertet ist seine Funktion `{name}`.", name=function.name)
            )
    return None


@lru_cache(maxsize=256)
def kinds_of_secrets(source: str, is_script: bool) -> set[bool]:
    """Whether its secrets repeat digits about as often as in Aufgabe II. Both if it lets the player choose."""
    dialect, found = dialects_of(source, is_script)[0], set()
    with Worker(dialect.setup) as worker:
        for repeats in (False, True):
            playable = replace(parts_of(repeats)[-1], asks=lambda function: None)
            versions = Versions(worker, playable.rules, Grader.played)
            if obstacle := versions.obstacle(dialect.source):
                repair = next(
                    versions.repairs(playable, dialect.source, Verdict("review", obstacle), MOST_CHECKS), None
                )
                if not repair or versions.obstacle(repair.source):
                    break
            try:
                secrets = (player := versions.program.player).secrets_for(range(100), SECONDS).values()
            except Failed:
                break
            if secrets:
                found.add(sum(map(has_repeats, secrets)) > len(secrets) * 0.4)  # 72 % would be fair
            if not any(role is not None for role in player.manner.roles.values()):
                break  # it asks for nothing but guesses, so there is no choice
    return found

"""Lets the teacher play a pupil's game, inside the sandbox.

A worker cannot wait for a person. So the game starts anew each time, with the same seed and one more input.
"""

from typing import NamedTuple

from mastermind_kurs.checks.findings import SECONDS, Failed, crashed
from mastermind_kurs.course.exercise import Role
from mastermind_kurs.language import speaking, tr, tr_name
from mastermind_kurs.running.peek import BY_NAME
from mastermind_kurs.running.records import Script
from mastermind_kurs.source.answers import find_attempts
from mastermind_kurs.source.statements import syntax_error
from mastermind_kurs.verdict.route import syntax_finding

from ..model.course import Task
from ..model.work import GAME, Work
from ..sandbox.protocol import Worker
from .dialects import dialects_of


class Screen(NamedTuple):
    turns: list[tuple[str, str]]  # what the game showed, and what was typed after it
    is_waiting: bool
    fault: str
    digits: dict[str, str]  # its variables that might hold the secret


def can_be_played(task: Task, work: Work) -> bool:
    return work.program is not None or bool(task.exercise and task.exercise.role == Role.GAME)


def play(task: Task, work: Work, code: str, seed: int, typed: list[str]) -> Screen:
    """`code` tells which of the notebook's attempts was graded."""
    with speaking(work.language):
        return _play(task.in_language(work.language), work, code, seed, typed)


def _play(task: Task, work: Work, code: str, seed: int, typed: list[str]) -> Screen:
    setup = task.exercise.setup() if task.exercise else {}
    if work.program is not None:
        code, setup = dialects_of(work.program, work.is_script)[0]
    with Worker(setup) as worker:
        try:
            if fault := _load(worker, task, work, code):
                return Screen([], False, fault, {})
            (game,) = worker.plays(tr_name(GAME), [Script(seed, typed)], SECONDS)
        except Failed as failure:
            return Screen([], False, failure.finding.message, {})
    last = game.turns[-1]
    # For letters or words we have only digits of our own, which the game neither holds nor takes.
    held = {name: value for name, value in last.variables.items() if not name.endswith(BY_NAME)}
    digits = {name: value for name, value in held.items() if len(value) == 4 and value not in typed[-1:]}
    fault = crashed("game_at_desk", game.crash).message if game.crash else ""
    return Screen(
        [(turn.printed + turn.prompt, turn.typed or "") for turn in game.turns], bool(last.site), fault, digits
    )


def _load(worker: Worker, task: Task, work: Work, code: str) -> str:
    """Returns what keeps the game from starting."""
    if work.program is not None:
        if crash := syntax_error(code):
            return syntax_finding(crash).message
        worker.load_program(tr_name(GAME), code)
        return ""
    assert task.exercise
    attempts = find_attempts(work.cells, task.exercise.sought)
    answer = next((attempt for attempt in attempts if attempt.source == code), attempts[-1])
    if not answer.pieces:
        return (
            syntax_finding(answer.syntax).message
            if answer.syntax
            else tr("Es gibt keine Funktion `{game}`.", game=tr_name(GAME))
        )
    worker.load(answer.pieces)
    return ""

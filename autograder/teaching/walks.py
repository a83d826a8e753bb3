"""One call of some code, line by line, as a page can show it without Python."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mastermind_kurs.checks.assert_findings import ending, tried
from mastermind_kurs.checks.findings import Failed
from mastermind_kurs.course.exercise import Exercise
from mastermind_kurs.language import tr
from mastermind_kurs.quiz.listing import without_remarks
from mastermind_kurs.running.records import SCRIPT, Invocation
from mastermind_kurs.running.values import encode
from mastermind_kurs.source.answers import Answer

from ..sandbox.protocol import Worker

MOST_STEPS = 120


class Walk(NamedTuple):
    call: str  # in words
    steps: list[tuple[int, list[tuple[str, str]]]]  # the line that is next, and the variables as Python writes them
    ending: str


def code_of(answer: Answer) -> str:
    """What runs, without comments. They would give the point away, or tell who wrote it."""
    return without_remarks("\n".join(text for _, _, text in answer.pieces))


def call_of(exercise: Exercise, arguments: Sequence[Any], seed: int = 0, typed: Sequence[str] = ()) -> Invocation:
    return Invocation(exercise.function, encode([list(arguments), {}, {}]), seed, typed, (), True)


def walk(exercise: Exercise, code: str, call: Invocation) -> Walk | None:
    try:
        with Worker(exercise.setup()) as worker:
            worker.load([(SCRIPT if exercise.function == SCRIPT else tr("Zelle"), 1, code)])
            steps, outcome = worker.steps_of(call, MOST_STEPS)
    except Failed:
        return None
    shown = [
        (step.number, [(name, text) for name, (_, text) in step.variables.items()]) for step in steps if step.number
    ]
    more = [tr("Hier stehen nur die ersten {count} Schritte.", count=MOST_STEPS)] if len(steps) == MOST_STEPS else []
    return Walk(tried(call), shown, " ".join([*more, ending(call, outcome)])) if shown else None

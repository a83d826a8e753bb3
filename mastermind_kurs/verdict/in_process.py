"""The pupil's side of the route: answers run in this Python, and are asked the exercise's checks."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any

from ..checks.findings import Finding, Function
from ..checks.played_program import PlayedProgram
from ..course.exercise import Exercise, examine
from ..language import tr, tr_name
from ..running.runner import Runner
from ..slips.search import Repair
from ..slips.trials import MOST_CHECKS, MOST_CHECKS_WHILE_WAITING
from ..source.answers import Answer
from ..source.notebooks import Cell
from ..source.statements import as_python
from .examiner import Examiner, Verdict
from .programs import Versions, judge_program, parts_of
from .route import judge

PATIENCE = 5.0  # seconds for one call in the kernel, where nothing else could end it
_WORTH = {"passed": 1, "failed": 0.5}  # there are no points here, but `best` needs an order
_NO_EXAMPLES = "no_examples"


def _runner(setup: dict[str, Any]) -> Runner:
    return Runner({"__name__": "__main__"}, patience=PATIENCE, **setup)


class SelfCheck(Examiner):
    played = PlayedProgram

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    def most_checks(self, verdict: Verdict) -> int:
        """A pupil wants a finding at once, even without its line. Where there is none, a slip is worth the wait."""
        if verdict.finding and verdict.finding.diagnosis == _NO_EXAMPLES:
            return 0
        return MOST_CHECKS if verdict.status == "review" else MOST_CHECKS_WHILE_WAITING

    def runner(self, setup: dict[str, Any]) -> AbstractContextManager[Runner]:
        return nullcontext(_runner(setup))

    def examine(self, subject: Any, whole_program: bool = False) -> Verdict:
        if self.exercise.is_own and not self.exercise.examples.source:
            message = tr(
                "Python kann deine Lösung lesen. Mehr können wir nicht sagen, weil diese Übung keine Beispiele hat."
            )
            advice = tr("Probiere sie selbst aus, mit den Fällen aus der Aufgabe.")
            return Verdict("review", Finding(_NO_EXAMPLES, message, advice, unclear=True))
        learnt = subject.player.learnt if whole_program else None
        function = Function(subject, self.exercise.function, whole_program, learnt=learnt)
        status, finding, remark = examine(self.exercise, function)
        return Verdict(status, finding, remark, _WORTH.get(status, 0), learnt=function.learnt)

    def confirm(self, repair: Repair, examine_mended: Callable[[], Verdict]) -> Verdict:
        return Verdict("passed", points=1) if repair.is_right else examine_mended()

    def with_slips(self, verdict: Verdict, repair: Repair, mended: Verdict) -> Verdict:
        status = "review" if mended.status == "review" else verdict.because(repair.finding).status
        points = max(verdict.points, 0.75 * mended.points)
        return replace(verdict, status=status, finding=repair.explained, points=points, repair=repair)


def self_check(exercise: Exercise, cells: Sequence[Cell]) -> Verdict:
    return judge(SelfCheck(exercise), cells)


def check_program(source: str, repeats: bool) -> Verdict:
    """The first of its parts that does not pass. What keeps it from being played at all is the game's fault."""
    source, parts, remarks = as_python(source), parts_of(repeats), []
    if not parts:
        raise ValueError(tr("Zu dieser Aufgabe gibt es in deinem Kurs keine Übungen."))
    versions = Versions(_runner({}), parts[-1].rules, PlayedProgram)
    for part in parts[-1:] if versions.obstacle(source) else parts:
        if (verdict := judge_program(SelfCheck(part), versions, source)).status != "passed":
            return verdict
        remarks.append(verdict.remark)
    return Verdict("passed", remark=" ".join(filter(None, remarks)), points=1)


def loaded(exercise: Exercise, answer: Answer) -> tuple[Function, dict[str, Any]]:
    """An answer in a namespace of its own, to be called again."""
    (runner := _runner(exercise.setup(answer.own_helpers))).load(answer.pieces)
    return Function(runner, exercise.function), runner.namespace


def watched(function: Callable[..., Any]) -> Function:
    """Any function of the pupil's, to be called under guard."""
    name = getattr(function, "__name__", tr_name("funktion"))
    return Function(Runner({name: function}, steps=50_000_000, patience=PATIENCE, remembers=True), name)

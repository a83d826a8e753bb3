"""The grader's side of the route to a verdict: answers run in the sandbox, and the test cell gives the points."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mastermind_kurs.checks.findings import Function
from mastermind_kurs.checks.testing import check_asserts
from mastermind_kurs.language import tr
from mastermind_kurs.slips.search import Repair
from mastermind_kurs.verdict.examiner import Examiner, Verdict

from ..hidden.proxy import Proxy
from ..hidden.rubric import alone_if_plain
from ..model.course import Task
from ..model.result import Result
from ..sandbox.protocol import Worker
from .hidden_test import run_hidden_test
from .played_program import SweptProgram
from .slips import paying_for


class Grader(Examiner):
    played = SweptProgram

    def __init__(self, task: Task, mends: bool = True) -> None:
        assert task.exercise
        self.task, self.exercise, self.mends = task, task.exercise, mends
        self.isolation: str | None = None
        also = sorted({*task.plain_test.functions, *self.exercise.examples.functions})
        self.exercise = replace(self.exercise, examples=self.exercise.examples._replace(functions=also))
        if self.exercise.is_own:  # here a slip may also be one that only a hidden test shows
            self.exercise = replace(self.exercise, asks=self._all_asserts)

    def _all_asserts(self, function: Function) -> None:
        proxy = Proxy(function.subject, function.name, exercise=self.task.exercise)  # type: ignore[arg-type]
        with alone_if_plain(self.task.plain_test):
            check_asserts(proxy, self.task.plain_test, self.exercise.id)

    def most_checks(self, verdict: Verdict) -> int:
        return super().most_checks(verdict) if self.mends else 0

    def runner(self, setup: dict[str, Any]) -> Worker:
        self.isolation = "wasm"
        return Worker(setup)

    def examine(self, subject: Any, whole_program: bool = False) -> Verdict:
        function = Proxy(subject, self.exercise.function, whole_program, exercise=self.task.exercise)
        result = run_hidden_test(self.task, function)
        return Verdict(result.status, result.finding, points=result.points, sheet=result, learnt=function.learnt)

    def confirm(self, repair: Repair, examine_mended: Callable[[], Verdict]) -> Verdict:
        return examine_mended()

    def with_slips(self, verdict: Verdict, repair: Repair, mended: Verdict) -> Verdict:
        paid = paying_for(repair, self.result(verdict), self.result(mended))
        return Verdict(paid.status, paid.finding, points=paid.points, repair=repair, sheet=paid)

    def result(self, verdict: Verdict) -> Result:
        result: Result = verdict.sheet or Result(verdict.status, self.task.points)
        if verdict.status == "not_attempted":
            return replace(result, message=tr("Diese Übung ist nicht bearbeitet."))
        if verdict.finding and verdict.finding is not result.finding:
            result = result.because(verdict.finding)
        if verdict.paid_by:  # in a whole program, one slip can spoil all three exercises
            paid = [
                tr("Bewertet ohne den Flüchtigkeitsfehler, der bei «{one}» abgezogen wird.", one=one)
                for one in verdict.paid_by
            ]
            message = " ".join([result.message, *paid])
            result = replace(result, message=message, counterexample=None, transcript=[], witness=None)
        return replace(result.noting(*verdict.notes), isolation=self.isolation)

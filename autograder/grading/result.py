"""The automatic result for one answer."""

from dataclasses import dataclass, field, replace
from typing import Any

from mastermind_kurs.checks.findings import Finding
from mastermind_kurs.exercises.exercise import Status

from ..course import Task


@dataclass
class Result:
    status: Status
    max_points: float
    points: float = 0
    message: str = ""
    diagnosis: str | None = None
    counterexample: dict[str, Any] | None = None
    next_step: str = ""
    transcript: list[tuple[str, str]] = field(default_factory=list)
    witness: dict[str, Any] | None = None  # the seed for `random`, and the calls or what was typed
    rubric: list[dict[str, Any]] = field(default_factory=list)
    slips: list[dict[str, Any]] = field(default_factory=list)  # each with its lines before and after
    mended: bool = False  # the rubric is that of the code without its slips
    real_work: bool = False  # the code is more than a fixed answer
    checked: int = 0  # pairs or codes
    isolation: str | None = None
    notes: list[str] = field(default_factory=list)  # for the teacher
    code: str = ""
    answer: str = ""  # a hash of what was graded
    finding: Finding | None = None  # what the message was made from; it is not stored

    def because(self, finding: Finding) -> "Result":
        return replace(
            self,
            status="review" if finding.unclear else "failed",
            message=finding.message,
            diagnosis=finding.diagnosis,
            counterexample=finding.counterexample,
            next_step=finding.advice,
            transcript=finding.transcript,
            witness=finding.witness,
            finding=finding,
        )

    def noting(self, *notes: str) -> "Result":
        return replace(self, notes=[*self.notes, *notes])

    def stored(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "finding"}


def not_attempted(task: Task) -> Result:
    return Result("not_attempted", task.points, message="Diese Übung ist nicht bearbeitet.")

"""Runs a test cell and turns its rubric lines into points."""

import ast
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from mastermind_kurs.checks.findings import Finding, Log, Reservation, Unjudged
from mastermind_kurs.checks.testing import Testing
from mastermind_kurs.language import Phrase, tr
from mastermind_kurs.source.asserts import PlainTest, TestStep

from ..model.result import Row
from .proxy import Proxy

EXTRA = Phrase("Zusatztest der Lehrperson")
_LONGEST_TITLE = 90
_one_at_a_time = threading.RLock()


def alone_if_plain(test: PlainTest) -> AbstractContextManager[Any]:
    """A teacher's asserts may use `random`, or swap `input` and `sys.stdout`. All threads share those."""
    return _one_at_a_time if test.has_asserts else nullcontext()


@dataclass
class RubricLine:
    title: str
    weight: float
    alone: bool
    error: Finding | None = None
    is_judged: bool = True  # else the error is about what stood in the way
    log: Log = field(default_factory=Log)

    @property
    def is_asked(self) -> bool:
        states = {one.state for one in self.log.reservations}
        return bool(self.error or self.log.asked) or states != {"not_asked"}

    @property
    def reservation(self) -> Reservation | None:
        """A fault goes before a gap in what was tried."""
        return max(self.log.reservations, key=lambda one: one.state == "charged_elsewhere", default=None)


@dataclass
class Rubric:
    testing: Testing
    shares_points: bool  # the test has no `line`, so each of its checks is one
    lines: list[RubricLine] = field(default_factory=list)
    loose: list[Finding] = field(default_factory=list)  # from statements outside any line

    @contextmanager
    def counting_for(self, line: RubricLine) -> Iterator[None]:
        self.testing.function.log = line.log
        try:
            yield
        except Exception as error:
            finding = self.testing.finding(error)
            if not line.error:
                line.error, line.is_judged = finding, not isinstance(error, Unjudged) and not finding.unclear
        finally:
            self.testing.function.log = None

    @property
    def findings(self) -> list[Finding]:
        found = [self.testing.doubt, *(line.error for line in self.lines), *self.loose]
        return [one for one in found if one]

    def sheet(self, points: float, exercises: Mapping[str, str]) -> list[Row]:
        """What each line earned. The weights of those that were asked are scaled to the cell's points.

        `exercises` has, by role, the titles of the exercises in which a whole program's fault may be charged.
        """
        lines = self.lines
        asked = [line for line in lines if line.is_asked]
        unit = points / (sum(line.weight for line in asked) or 1)
        anything = any(line.alone and not line.error for line in asked)
        payers = {**exercises, **{check: line.title for line in lines if line.error for check in line.log.asked}}
        rows = [_row(line, round(line.weight * unit, 4), anything, payers) for line in lines]
        if self.loose and not any(line.error for line in lines):
            rows.append(Row(str(EXTRA), -min(1, points / 2), 0, "failed"))
        return rows


def _reserved(line: RubricLine, why: Reservation, points: float, worth: float, payers: Mapping[str, str]) -> Row:
    if not line.is_asked:
        return Row(line.title, 0, 0, "not_asked", why.message)
    if why.state != "charged_elsewhere":
        return Row(line.title, points, worth, "partly_tried", why.message)
    where = tr("Dafür sieht das Raster keinen Abzug vor.")  # a teacher has removed that line
    if payer := payers.get(why.charged_by):
        where = tr("Das wird nur bei «{title}» abgezogen.", title=payer)
    return Row(line.title, points, worth, "charged_elsewhere", f"{why.message} {where}", why.witness)


def _row(line: RubricLine, worth: float, anything_earned: bool, payers: Mapping[str, str]) -> Row:
    if not line.error and line.reservation:
        return _reserved(line, line.reservation, worth if anything_earned else 0, worth, payers)
    if not line.error:
        return Row(line.title, worth, worth, "met") if anything_earned else Row(line.title, 0, worth, "not_alone")
    reason = "" if line.error.diagnosis == "teacher_test" else line.error.message
    if not line.is_judged:
        return Row(line.title, 0, worth, "unjudged", reason)
    return Row(line.title, 0, worth, "failed", reason, line.error.witness)


_current: ContextVar[Rubric | None] = ContextVar("rubric", default=None)


@contextmanager
def line(title: str, weight: float, alone: bool = True) -> Iterator[None]:
    """One line of the rubric: earned if nothing inside fails. With `alone=False`, only together with another line."""
    if (rubric := _current.get()) is None:
        yield
        return
    rubric.lines.append(entry := RubricLine(title, weight, alone))
    with rubric.counting_for(entry):
        yield


def _shared_out(steps: Sequence[TestStep]) -> list[RubricLine]:
    """For each step, its line. One that only prepares belongs to the next check, or else to the last."""
    lines: list[RubricLine] = []
    hidden = 0
    for number, step in enumerate(steps):
        if step.is_check or not lines and number == len(steps) - 1:
            hidden += step.is_hidden
            if step.is_hidden:
                title = tr("Versteckter Test {number}", number=hidden)
            else:
                title = _example(step, len(set(map(id, lines))) + 1)
            lines += [RubricLine(title, 1, True)] * (number + 1 - len(lines))
    return lines + lines[-1:] * (len(steps) - len(lines))


def _example(step: TestStep, number: int) -> str:
    claim = ast.unparse(step.node.test) if isinstance(step.node, ast.Assert) else ""
    is_plain = 0 < len(claim) <= _LONGEST_TITLE and "output(" not in claim
    if is_plain:
        return tr("Beispiel {number}: `{claim}`", number=number, claim=claim.replace("'", '"'))
    return tr("Beispiel {number}", number=number)


def run_test(test: PlainTest, function: Proxy) -> Rubric:
    """Run a test cell statement by statement, so that one failure does not hide the rest."""
    assert function.exercise
    testing = Testing(function, test, function.exercise.id, function.exercise.is_own)
    testing.name = function.exercise.function
    token = _current.set(
        rubric := Rubric(testing, shares_points=not re.search(r"(?m)^\s*with .*\bline\(", test.source))
    )
    try:
        with alone_if_plain(test), testing.begun() as steps:
            lines = _shared_out(steps) if rubric.shares_points else [RubricLine(str(EXTRA), 0, True) for _ in steps]
            for step, entry in zip(steps, lines, strict=True):
                with rubric.counting_for(entry):
                    testing.run(step)
        if rubric.shares_points:
            rubric.lines = list({id(entry): entry for entry in lines}.values())
        else:
            rubric.loose = [entry.error for entry in lines if entry.error]
    except SyntaxError as error:
        unread = Finding(
            "test_error", tr("Der Test hat in Zeile {number} einen Syntaxfehler.", number=error.lineno), unclear=True
        )
        rubric.lines = [RubricLine(tr("Der Test"), 1, True, unread, is_judged=False)]
    finally:
        _current.reset(token)
    return rubric

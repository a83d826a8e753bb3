"""Grades one task of one hand-in. `mastermind grade`, `nbgrader autograde` and Formgrader all come through here."""

import sys
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import mastermind_kurs
from mastermind_kurs.answers import Answer, find_answer, syntax_error
from mastermind_kurs.checks.findings import Failed, Finding, crashed
from mastermind_kurs.errors import explain
from mastermind_kurs.exercises import EXERCISES
from mastermind_kurs.exercises.exercise import Status, examine
from mastermind_kurs.own_work import leaning_on, syntax_finding

from .course import Task
from .files import Refusal, digest, read_json, write_json
from .handed_in import HandedIn
from .hidden.proxy import Proxy
from .hidden.rubric import PARSING, run_test
from .programs import FUNCTIONS, Program
from .sandbox import Worker

_FAILED_ASSERT = Finding(
    "teacher_test",
    "Deine Antwort besteht einen zusätzlichen Test der Lehrperson nicht.",
    "Lies die Aufgabe nochmals genau und frage deine Lehrperson, was hier erwartet war.",
)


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
    rubric: list[dict[str, Any]] = field(default_factory=list)
    checked: int = 0  # pairs or codes
    isolation: str | None = None
    notes: list[str] = field(default_factory=list)  # for the teacher
    code: str = ""
    answer: str = ""  # a hash of what was graded

    def because(self, finding: Finding) -> "Result":
        return replace(
            self,
            status="review" if finding.unclear else "failed",
            message=finding.message,
            diagnosis=finding.diagnosis,
            counterexample=finding.counterexample,
            next_step=finding.advice,
            transcript=finding.transcript,
        )


def is_asked(task: Task, work: HandedIn) -> bool:
    """A whole program has no functions for converting and validating, and loses nothing for that."""
    return work.program is None or task.function in FUNCTIONS


def grade(task: Task, work: HandedIn, cache_folder: Path | None = None) -> Result:
    try:
        return _look_up_or_grade(task, work, cache_folder) if task.function else _by_hand(task, work)
    except (Refusal, OSError):
        raise
    except Exception as error:  # one hand-in that nobody foresaw must not stop the class
        finding = Finding("grader_error", "Diese Antwort liess sich nicht automatisch bewerten.", unclear=True)
        return replace(_by_hand(task, work), notes=[f"Fehler im Bewertungsprogramm: {error!r}"]).because(finding)


def _versions(task: Task, work: HandedIn) -> list[Answer]:
    """The answer with right helpers and, if the notebook has helpers of its own, with those."""
    if work.program is not None:
        note = "Als ganzes Programm durch Spielen bewertet. Eine Prüfung der Eingabe ist dabei nicht verlangt."
        return [Answer(task.function, [("Programm", 1, work.program)], work.program, notes=[note])]
    given = set(task.exercise.given if task.exercise else ())
    with PARSING:
        versions = [find_answer(work.cells, task.answer_id, task.function, given)]
        if own := versions[0].own_helpers:
            versions.append(find_answer(work.cells, task.answer_id, task.function, given - set(own)))
    if versions[0].pieces and not any(cell.source.strip() == task.visible_test for cell in work.cells):
        versions[0].notes.append("Die Testzelle fehlt oder ist verändert. Es zählt die aus solutions/.")
    return versions


def _look_up_or_grade(task: Task, work: HandedIn, cache_folder: Path | None) -> Result:
    versions = _versions(task, work)
    content = [([piece[1:] for piece in a.pieces], a.syntax, a.unclear and a.source) for a in versions]
    key = digest(_engine(), task.id, task.test, task.points, work.program is None, content)
    stored = cache_folder / f"{key}.json" if cache_folder and versions[0].pieces else None
    result = None
    with suppress(Refusal, TypeError):  # a damaged entry is simply made again
        result = Result(**read_json(stored, None)) if stored else None
    if result is None:
        result = _grade_program(task, work.program) if work.program is not None else _grade_best(task, versions)
        if stored and result.diagnosis not in ("lost", "blocked"):  # those may be the machine's doing
            write_json(stored, asdict(result))
    code_hash = digest([[piece[2] for piece in a.pieces] or a.source for a in versions])
    return replace(result, notes=versions[0].notes + result.notes, code=versions[-1].source, answer=code_hash)


@cache
def _engine() -> str:
    """Changes with the code that grades, so that an update regrades."""
    folders = Path(mastermind_kurs.__file__).parent, Path(__file__).parent
    return digest(sys.version, [path.read_text("utf-8") for folder in folders for path in sorted(folder.rglob("*.py"))])


def _by_hand(task: Task, work: HandedIn) -> Result:
    text = "\n\n".join(cell.source for cell in work.cells if cell.grade_id == task.id)
    message = "Diese Aufgabe bewertet die Lehrperson von Hand."
    return Result("review", task.points, message=message, code=text, answer=digest(text))


def _grade_best(task: Task, versions: list[Answer]) -> Result:
    """With right helpers first; if that fails, with those that the pupil wrote in this notebook."""
    answer, nothing = versions[0], Result("not_attempted", task.points, message="Diese Übung ist nicht bearbeitet.")
    if not answer.pieces:
        if answer.syntax:
            return nothing.because(syntax_finding(answer.syntax))
        message = f"Die Antwort enthält Code, aber keine fertige Funktion `{task.function}`."
        advice = "Die Funktion muss genau so heissen, und dein Code muss eingerückt unter dem `def` stehen."
        return (
            nothing.because(Finding("function_not_found", message, advice, unclear=True)) if answer.unclear else nothing
        )
    result = _grade_function(task, answer, own_helpers=[])
    if result.status != "passed" and len(versions) > 1:
        other = _grade_function(task, versions[1], answer.own_helpers)
        if other.points > result.points:
            result = replace(other, notes=[*other.notes, "Mit den eigenen Hilfsfunktionen bewertet."])
    if result.status == "failed" and answer.syntax:  # the broken lines were most likely meant as part of it
        result = result.because(syntax_finding(answer.syntax))
    return result


def _grade_function(task: Task, answer: Answer, own_helpers: list[str]) -> Result:
    with Worker(task.exercise.setup(own_helpers) if task.exercise else {}) as worker:
        try:
            crashes = list(filter(None, worker.load(answer.pieces)))
        except Failed as failure:  # not the function, but something that it needs, ran wild
            return Result("review", task.points).because(replace(failure.finding, unclear=True))
        result = _test(task, Proxy(worker, task.function))
    result.isolation = worker.isolation
    result.notes += [
        f"Eine benötigte Zeile liess sich nicht ausführen: {crash.line} ({crash.kind})" for crash in crashes
    ]
    if result.diagnosis in ("cell_not_run", "misspelt_name", "missing_import"):
        if crashes:
            return result.because(crashed("Eine Zeile, die deine Funktion braucht,", crashes[0]))
        unknown = result.next_step.split("`")[1]
        if any(unknown.removesuffix("_alt") == exercise.function for exercise in EXERCISES.values()):
            return result.because(leaning_on(unknown))  # in the pupil's kernel, `meine_funktionen` had brought it
    return result


def _grade_program(task: Task, source: str) -> Result:
    result = Result("review", task.points)
    if crash := syntax_error(source):  # one slip would cost every point, so a person decides
        message = f"Python kann dein Programm nicht lesen. Zeile {crash.number}: `{crash.line}`"
        return result.because(Finding(explain(crash)[0], message, explain(crash)[1], unclear=True))
    with Worker({}) as worker:
        try:
            program = Program(worker, source, task.exercise.repeats if task.exercise else True)
            if task.function != "erzeuge_code":
                program.must_be_readable()
            result = _test(task, Proxy(program, task.function, whole_program=True))
        except Failed as failure:
            result = result.because(failure.finding)
    return replace(result, isolation=worker.isolation)


def _test(task: Task, function: Proxy) -> Result:
    rubric = run_test(task.test, {task.function: function})
    sheet = rubric.sheet(task.points)
    points = min(round(sum(row["points"] for row in sheet), 2), task.points)
    message = f"Alle Tests bestanden. {function.remark}".strip()
    result = Result("passed", task.points, points, message, rubric=sheet, checked=function.checked)
    if not rubric.errors:
        return replace(result, points=task.points)
    # The pupil reads what the self-check says too. The hidden test speaks only where that finds nothing.
    finding = examine(task.exercise, function).finding if task.exercise else None
    found = [error.finding for error in rubric.errors if isinstance(error, Failed)]
    slips: list[Exception] = [e for e in rubric.errors if isinstance(e, NameError | SyntaxError | ImportError)]
    if not finding and not found:
        slips = [error for error in rubric.errors if not isinstance(error, AssertionError)]
    if slips:
        result.notes.append(f"Der Test «{task.test_id}» in solutions/ bricht selbst ab: {slips[0]!r}")
        return result.because(
            Finding("test_error", "Der Test zu dieser Übung liess sich nicht ausführen.", unclear=True)
        )
    finding = finding or next(iter(found), None) or _FAILED_ASSERT
    doubt = next((other for other in found if other.unclear), None)
    return result.because(doubt if doubt and not finding.unclear else finding)

"""Runs a task's test cell against a pupil's code, and says what came of it."""

from dataclasses import replace

from mastermind_kurs.checks.findings import Finding
from mastermind_kurs.course.exercise import examine
from mastermind_kurs.language import tr
from mastermind_kurs.verdict.programs import parts_of

from ..hidden.proxy import Proxy
from ..hidden.rubric import alone_if_plain, run_test
from ..model.course import Task
from ..model.result import Result


def _self_check(task: Task, function: Proxy) -> Finding | None:
    assert task.exercise
    with alone_if_plain(task.exercise.examples):
        return examine(task.exercise, function).finding


def run_hidden_test(task: Task, function: Proxy) -> Result:
    assert task.exercise
    # The examples come first. Their results are quoted, and later ones could hold what a hidden test has passed in.
    finding = _self_check(task, function) if task.exercise.examples.source else None
    rubric = run_test(task.plain_test, function)
    sheet = rubric.sheet(task.points, {str(part.role): part.title for part in parts_of(task.exercise.repeats)})
    points = min(round(sum(row.points for row in sheet), 2), task.points)
    holds = all(row.state != "charged_elsewhere" for row in sheet)
    summary = tr("Alle Tests bestanden.") if holds else tr("In dieser Übung wird nichts abgezogen.")
    message = f"{summary} {function.remark}".strip()
    result = Result("passed", task.points, points, message, rubric=sheet, checked=function.checked)
    if not (found := rubric.findings):
        return replace(result, points=task.points)
    notes = [
        tr("Ein versteckter Test scheitert: {for_the_teacher}", for_the_teacher=one.for_the_teacher)
        for one in found
        if one.for_the_teacher
    ]
    result = result.noting(*notes)
    if not task.exercise.examples.source:
        finding = _self_check(task, function)
    if doubt := next((other for other in [finding, *found] if other and other.unclear), None):
        return result.because(doubt)
    if finding and finding.carried_over and points <= task.points / 4:
        return result.because(
            replace(
                finding,
                message=tr("{message} Dafür gibt es höchstens ein Viertel der Punkte.", message=finding.message),
            )
        )
    result = result.because(_of_a_failed_line(found, finding))
    return as_a_fixed_answer(result) if rubric.shares_points and rubric.testing.answers_blindly else result


def _of_a_failed_line(found: list[Finding], self_check: Finding | None) -> Finding:
    """In the self-check's words, which go deeper, if it means the same fault. A hidden `assert` has no words."""
    told = [one for one in found if one.diagnosis != "teacher_test"]
    is_the_same = any(self_check and one.diagnosis in (self_check.diagnosis, "wrong_pins") for one in told)
    if self_check and (not told or is_the_same or told[0].invocation and not told[0].for_the_teacher):
        return self_check
    return (told or found)[0]


def as_a_fixed_answer(result: Result) -> Result:
    """What it gets right, it gets right by chance or by copying."""
    if not result.points:
        return result
    rubric = [replace(row, points=0, state="not_alone") if row.points else row for row in result.rubric]
    message = tr(
        "{message} Deine Lösung rechnet das Ergebnis nicht aus. Eine feste Antwort gibt keine Punkte.",
        message=result.message,
    )
    return replace(result, points=0, rubric=rubric, message=message)

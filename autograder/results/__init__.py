"""Puts the record's standing and the automatic results together: the content of `results.json`."""

from dataclasses import replace
from datetime import date

from mastermind_kurs.language import language, tr

from ..files import digest
from ..model.class_results import Automatic, Column, Results
from ..model.course import BONUS
from ..model.result import Result
from ..model.standing import Notice, Standing
from .changes import changes
from .fates import fates
from .marks import student
from .notices import notices
from .questions import questions
from .similar import similar
from .untaught import untaught
from .worksheet import filled


def assemble(
    standing: Standing,
    with_late: Standing | None,
    graded: dict[str, Result],
    before: Results | None,
    further: list[Notice],
) -> Results:
    """`with_late` is a closed round as it would be with all that came since; `before` is the round's last run."""
    round = standing.round
    students = [student(standing, pupil, graded) for pupil in standing.pupils]
    answers = {one.id: {id: mark.answer for id, mark in one.exercises.items() if mark.answer} for one in students}
    late = [student(with_late, pupil, graded) for pupil in with_late.pupils] if with_late else []
    late = [
        one
        for one in late
        if {id: mark.answer for id, mark in one.exercises.items() if mark.answer} != answers.get(one.id, {})
    ]
    levels = {mark.isolation for one in students for mark in one.exercises.values()} - {None}
    day = date.today().isoformat()
    upload = filled(standing, students, before)
    problems = upload.problems
    if with_late:  # a file that came late and cannot be read must not go unseen either
        problems += [problem for problem in with_late.problems if problem not in standing.problems]
    results = Results(
        round=round.name,
        date=day,
        closed=standing.is_closed,
        weight=standing.weight,
        invented=round.invented,
        scale="",
        scale_name=round.scale,
        isolation=next((level for level in ("python", "landlock", "wasm") if level in levels), None),
        exercises=[
            Column(task.id, task.title, lesson.name, task.points, lesson.assignment == BONUS, digest(task.test))
            for lesson, tasks in standing.tasks.items()
            for task in tasks
        ],
        students=upload.students,
        problems=standing.problems + problems,
        late=late,
        worksheet=upload.worksheet,
        offered=upload.offered,
        top_grade_at=standing.top_grade_at,
        graded=standing.is_graded,
        language=language(),
    )
    results = replace(results, scale=results.scale_title, questions=[*questions(standing, results), *upload.questions])
    return replace(
        results,
        notices=[*further, *notices(standing, results)],
        files=fates(standing, students, results.questions),
        changes=changes(before, results) if before else [],
        similar=similar(students, standing.course, standing.teams),
        untaught=untaught(students, standing.course),
    )


def news_of(other: Results) -> list[Notice]:
    """Another round's changes, for the top of this one's reports."""
    return [
        Notice(
            one.name,
            tr(
                "Geändert in der Runde «{round}»: {summary}. {reason}",
                round=other.round,
                summary=one.summary,
                reason=one.reason,
            ),
        )
        for one in other.changes
    ]


def automatic(standings: list[Standing], graded: dict[str, Result]) -> Automatic:
    """By pupil, so that erasing one can find theirs."""
    found: Automatic = {}
    for standing in standings:
        for pupil, task, attempt in standing.to_grade():
            basis = task.basis(attempt.version.content)
            found.setdefault(pupil, {})[basis] = graded[basis]
    return found

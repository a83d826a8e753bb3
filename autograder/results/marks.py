"""One pupil's marks and grade."""

from dataclasses import fields, replace

from mastermind_kurs.language import Phrase, language, quoted, speaking, tr
from mastermind_kurs.verdict.examiner import best

from ..model.class_results import Mark, Student
from ..model.course import BONUS, Task
from ..model.decision import CLOSING, Points
from ..model.paper import PAPERS, PaperMark
from ..model.result import Result
from ..model.scales import find_scale
from ..model.standing import Attempt, Doubt, Key, Pupil, Standing
from .doubts import reach_of_doubts, without_work
from .worksheet import rows_of


def student(standing: Standing, pupil: Pupil, graded: dict[str, Result]) -> Student:
    marks, spoken = {}, standing.language_of(pupil.id) or language()
    for lesson, tasks in standing.tasks.items():
        for task in (task for task in tasks if Key(pupil.id, task.id) in standing.attempts):
            key = Key(pupil.id, task.id)
            mark = replace(_best(task, standing.attempts[key], graded, spoken), bonus=lesson.assignment == BONUS)
            marks[task.id] = _with_comment(mark, standing, key)
    marks |= _in_place_of_zeros(standing, pupil, marks, spoken)
    for id, mark in marks.items():
        if given := standing.points.get(Key(pupil.id, id)):
            marks[id] = _with_points(mark, given)
    waits = any(not marks[id].bonus for ids in reach_of_doubts(standing, pupil.id, marks).values() for id in ids)
    core, bonus = ([mark for mark in marks.values() if mark.bonus == wanted] for wanted in (False, True))
    credit = standing.credits.get(pupil.id, 0)
    points, most = round(sum(m.points for m in core) + credit, 2), round(sum(m.max_points for m in core), 2)
    # Until we know whose work is whose, having none is no reason for the lowest grade.
    is_unknown = not any(mark.answer or mark.overridden for mark in core) and any(
        mark.diagnosis == "unclear_person" for mark in core
    )
    has_grade = standing.is_graded and not pupil.is_excused and not is_unknown
    comments = {key.exercise: text for key, text in standing.comments.items() if key.pupil == pupil.id}
    sheet = standing.round.worksheet
    lateness = [sheet.lateness(row) for row in rows_of(pupil, standing.pupils, sheet)] if sheet else []
    papers, scale = _papers(standing, pupil), find_scale(standing.round.scale)
    is_absent = all(mark.status == "missing" and not mark.overridden for mark in marks.values())
    is_absent = is_absent and not credit and not any(paper.counts for paper in papers)
    awaits_paper = not is_absent and any(paper.is_awaited for paper in papers)
    return Student(
        id=pupil.id,
        name=pupil.name,
        points=points,
        max_points=most,
        grade=scale.grade_of(standing.share_of(points, most, papers)) if has_grade and most > 0 else None,
        bonus_points=round(sum(mark.points for mark in bonus), 2),
        bonus_max_points=round(sum(mark.max_points for mark in bonus), 2),
        provisional=(any(mark.needs_a_look for mark in core) or awaits_paper or waits) and not pupil.is_excused,
        nothing_handed_in=is_absent,
        exercises=marks,
        excused=pupil.is_excused,
        other_comments={id: text for id, text in comments.items() if id not in marks and id != CLOSING},
        moodle_folder=pupil.moodle_folder,
        closing_remark=comments.get(CLOSING, ""),
        lateness="".join(lateness[:1]),
        extension=_extension(standing, pupil),
        credit=credit,
        papers=papers,
        detail=pupil.detail,
        language=spoken,
    )


def _papers(standing: Standing, pupil: Pupil) -> list[PaperMark]:
    marks = []
    for id, paper in PAPERS.items():
        mark = PaperMark(id, standing.paper_percents.get(id, 0), paper.max_points)
        if given := standing.paper_points.get(Key(pupil.id, id)):
            mark = replace(mark, points=given.points, is_waived=given.is_waived)
        if mark.percent or mark.points is not None or mark.is_waived:
            marks.append(mark)
    return marks


def _extension(standing: Standing, pupil: Pupil) -> str:
    works = [attempt.work for key, found in standing.attempts.items() if key.pupil == pupil.id for attempt in found]
    return next((work.extension for work in works if work.extension), "")


def _best(task: Task, attempts: list[Attempt], graded: dict[str, Result], spoken: str) -> Mark:
    """Of one download's attempts, the most recent that no other beats. Its notes are for the teacher."""
    if not attempts:
        with speaking(spoken):
            return Mark("missing", task.points, message=tr("Diese Lektion wurde nicht abgegeben."))

    def result_of(attempt: Attempt) -> Result:
        return graded[task.basis(attempt.version.content)]

    counting = best(attempts, result_of)
    result, notes = result_of(counting), list(counting.notes)
    if others := [attempt.file.path for attempt in attempts if attempt is not counting]:
        note = Phrase("Von mehreren Fassungen zählt die beste: «{file}», nicht {others}.")
        notes.append(note.format(file=counting.file.path, others=", ".join(map(quoted, others))))
    if counting.from_round:
        notes.append(tr("Diese Antwort wurde für die Runde «{from_round}» abgegeben.", from_round=counting.from_round))
    mark = Mark(**{field.name: getattr(result, field.name) for field in fields(Result)})
    return replace(
        mark, auto_points=result.points, answer=counting.answer, file=counting.file.path, notes=notes + result.notes
    )


def _in_place_of_zeros(standing: Standing, pupil: Pupil, marks: dict[str, Mark], spoken: str) -> dict[str, Mark]:
    """Where a pupil has no work, but may have, the mark says so."""
    found: dict[str, Mark] = {}
    has_work, empty = any(mark.answer for mark in marks.values()), without_work(standing, marks)
    for doubt, ids in reach_of_doubts(standing, pupil.id, marks).items():
        if doubt.message and not pupil.is_excused and (doubt.file or not has_work):
            diagnosis = "unread_file" if doubt.file else "unclear_person"
            message = doubt.message if spoken == language() else _retold(doubt, spoken)
            for id in (id for id in ids if id in empty):
                found.setdefault(id, replace(marks[id], status="review", message=message, diagnosis=diagnosis))
    return found


def _retold(doubt: Doubt, spoken: str) -> str:
    """For a pupil of the other edition. What is wrong with a file was recorded in the class's language."""
    with speaking(spoken):
        if name := doubt.file.rpartition("/")[2]:
            return tr("«{file}» zählt noch nicht. Deine Lehrperson sieht sich die Datei an.", file=name)
        return tr("Ob eine Abgabe von dir ist, klärt die Lehrperson noch.")


def _with_comment(mark: Mark, standing: Standing, key: Key) -> Mark:
    """«Hier fehlt ein elif» must not stand under the corrected answer."""
    text = standing.comments.get(key, "")
    is_for_it = standing.commented_answers.get(key) == mark.answer
    return replace(mark, comment=text) if is_for_it else replace(mark, outdated_comment=text)


def _with_points(mark: Mark, given: Points) -> Mark:
    """The teacher's points belong to an answer and a maximum. If either has changed, they hold only provisionally."""
    points = mark.points if given.points is None else given.points
    if given.max_points != mark.max_points:
        points = min(points, mark.max_points)
    is_outdated = (given.answer, given.max_points) != (mark.answer, mark.max_points)
    mark = replace(mark, points=round(points + given.extra, 2), overridden=True, override_outdated=is_outdated)
    if mark.status == "review" and given.points is not None:
        return replace(mark, status="passed" if mark.points >= mark.max_points else "failed")
    return mark

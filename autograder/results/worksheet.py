"""Fills in the teacher's own grading worksheet from Moodle.

Moodle writes back every comment in the file, without its formatting, and an empty one erases. So the file holds only
the rows that we change, and the comments' column only if that harms none.
"""

from dataclasses import replace
from html import escape
from typing import NamedTuple

from ..model.class_results import Question, Results, Student
from ..model.names import share_a_word, words
from ..model.paper import share
from ..model.scales import find_scale
from ..model.standing import Problem, Pupil, Standing
from ..model.worksheet import FILLED_WORKSHEET, Worksheet, number_in

Row = list[str]


class Filled(NamedTuple):
    worksheet: Worksheet | None
    problems: list[Problem]
    questions: list[Question]
    offered: dict[str, list[float]]


def filled(standing: Standing, students: list[Student], before: Results | None, day: str) -> Filled:
    if not (sheet := standing.round.worksheet):
        return Filled(None, [], [], {})
    offered = {id: list(values) for id, values in (before.offered if before else {}).items()}
    problems, questions, changed = [], [], []
    for pupil, student in zip(standing.pupils, students, strict=True):
        rows, grade = rows_of(pupil, standing.pupils, sheet), ""
        has_grade = not student.nothing_handed_in and student.grade is not None
        if has_grade and len(rows) != 1:
            reason = "In der Bewertungstabelle gibt es keine eindeutige Zeile für diese Person."
            problems.append(Problem(FILLED_WORKSHEET, reason, student.id))
        elif has_grade and student.provisional:
            reason = "Die Bewertung bleibt leer, solange die Punkte vorläufig sind."
            problems.append(Problem(FILLED_WORKSHEET, reason, student.id))
        elif has_grade:
            grade, there = _grade(rows[0], sheet, student, standing), rows[0][sheet.columns.grade].strip()
            ours = offered.setdefault(student.id, [])
            # A grade that an earlier upload of ours put there may be replaced. Any other is the teacher's own.
            may_replace = not there.strip("-") or number_in(there) in [*ours, *standing.may_replace.get(student.id, [])]
            if number_in(grade) not in ours:
                ours.append(number_in(grade) or 0)
            if number_in(there) == number_in(grade):
                grade = ""
            elif not may_replace:
                reason = f"In der Bewertungstabelle steht schon {there}. Das bleibt so; berechnet wäre {grade}."
                problems.append(Problem(FILLED_WORKSHEET, reason, student.id))
                if (value := number_in(there)) is not None and (student.id, value) not in standing.kept_in_moodle:
                    question = (
                        f"In Moodle steht schon die Bewertung {there}. Berechnet ist {grade}. Welche soll dort gelten?"
                    )
                    questions.append(Question("moodle", student.id, question, value=value))
                grade = ""
        if len(rows) == 1 and (row := _changed(rows[0], sheet, grade, student, day)):
            changed.append((rows[0], row))
    return Filled(_for_upload(sheet, changed), problems, questions, offered)


def rows_of(pupil: Pupil, pupils: list[Pupil], sheet: Worksheet) -> list[Row]:
    """By number, else by a name that only one pupil has. A group's number may be some participant's as well."""
    rows = [row for row in sheet.rows if sheet.participant(row) in pupil.participants]
    if sheet.columns.name is not None:
        rows = [row for row in rows if any(share_a_word(sheet.name(row), one) for one in (pupil.name, *pupil.sent_as))]
    if not rows and sum(words(other.name) == words(pupil.name) for other in pupils) == 1:
        return [row for row in sheet.rows if words(sheet.name(row)) == words(pupil.name)]
    return rows


def _grade(row: Row, sheet: Worksheet, student: Student, standing: Standing) -> str:
    """Points in proportion to Moodle's maximum; the grade itself if that is 6 and the scale is Swiss."""
    most = number_in(row[sheet.columns.most]) or 0
    if find_scale(standing.round.scale).swiss and most == 6:
        value = student.grade
    else:
        value = float(share(student.points, standing.enough_of(student.max_points), student.papers)) * most
    return f"{value:.2f}".replace(".", "," if "," in row[sheet.columns.most] else ".")


def _changed(row: Row, sheet: Worksheet, grade: str, student: Student, day: str) -> Row | None:
    columns, new = sheet.columns, row[:]
    new[columns.grade] = grade or row[columns.grade]
    if columns.comment is not None and not row[columns.comment].strip() and not student.provisional:
        comments = (escape(f"{id}: {text}").replace("\n", "<br>") for id, text in student.comments.items())
        new[columns.comment] = "<br>".join(comments) or row[columns.comment]
    if new == row:
        return None
    if columns.modified is not None:
        # Moodle skips a row that it has changed after this time, and cannot read its own German dates.
        new[columns.modified] = f"{day} 23:59"
    return new


def _for_upload(sheet: Worksheet, changed: list[tuple[Row, Row]]) -> Worksheet:
    columns, left_out = sheet.columns, set[int]()
    if (at := columns.comment) is not None:
        has_theirs = any(old[at].strip() for old, _ in changed)
        if has_theirs or not any(new[at] for _, new in changed):
            left_out.add(at)
            changed = [(old, new) for old, new in changed if old[columns.grade] != new[columns.grade]]
    return replace(sheet, rows=[new for _, new in changed]).without(left_out)

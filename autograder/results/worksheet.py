"""Fills in the teacher's own grading worksheet from Moodle."""

from dataclasses import replace
from html import escape

from ..model.class_results import Student
from ..model.names import share_a_word, words
from ..model.scales import find_scale
from ..model.standing import Problem, Pupil, Standing
from ..model.worksheet import FILLED_WORKSHEET, Columns, Worksheet, number_in


def filled(standing: Standing, students: list[Student]) -> tuple[Worksheet, list[Problem]]:
    assert standing.round.worksheet
    sheet = replace(standing.round.worksheet, rows=[row[:] for row in standing.round.worksheet.rows])
    is_swiss, problems = find_scale(standing.round.scale).swiss, []
    for pupil, student in zip(standing.pupils, students, strict=True):
        rows, reason = _rows_of(pupil, standing.pupils, sheet), ""
        if student.nothing_handed_in or student.grade is None:
            pass
        elif len(rows) != 1:
            reason = "In der Bewertungstabelle gibt es keine eindeutige Zeile für diese Person."
        elif student.provisional:
            reason = "Die Bewertung bleibt leer, solange die Punkte vorläufig sind."
        else:
            reason = _fill_grade(rows[0], sheet.columns, student, is_swiss)
        if reason:
            problems.append(Problem(FILLED_WORKSHEET, reason, student.id))
        elif len(rows) == 1 and sheet.columns.comment is not None and not rows[0][sheet.columns.comment].strip():
            comments = (escape(f"{id}: {text}") for id, text in student.comments.items())
            rows[0][sheet.columns.comment] = "<br>".join(comments)
    return sheet, problems


def _rows_of(pupil: Pupil, pupils: list[Pupil], sheet: Worksheet) -> list[list[str]]:
    """By number, else by a name that only one pupil has. A group's number may be some participant's as well."""
    rows = [row for row in sheet.rows if sheet.participant(row) in pupil.participants]
    if sheet.columns.name is not None:
        rows = [
            row for row in rows if any(share_a_word(sheet.name(row), name) for name in (pupil.name, *pupil.sent_as))
        ]
    if not rows and sum(words(other.name) == words(pupil.name) for other in pupils) == 1:
        return [row for row in sheet.rows if words(sheet.name(row)) == words(pupil.name)]
    return rows


def _fill_grade(row: list[str], columns: Columns, student: Student, is_swiss: bool) -> str:
    """Points in proportion to Moodle's maximum; the grade itself if that is 6 and the scale is Swiss."""
    most, before = number_in(row[columns.most]) or 0, row[columns.grade].strip()
    value = student.grade if is_swiss and most == 6 else min(student.points / student.max_points, 1) * most
    text = f"{value:.2f}".replace(".", "," if "," in row[columns.most] else ".")
    if before.strip("-") and number_in(before) != number_in(text):
        return f"In der Bewertungstabelle steht schon {before}. Das bleibt so; berechnet wäre {text}."
    row[columns.grade] = text
    return ""

"""`noten.xlsx` and `noten.csv`."""

import csv
import io
import re

from mastermind_kurs.language import tr, tr_as

from ..model.class_results import Results, Student, as_lines
from ..model.numbers import number
from ..model.scales import find_scale
from . import wording
from .excel import ExcelSheet, Value, workbook


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a CSV cell as a formula."""
    return f"'{cell}" if re.match(r"\s*[=+@]|\s*-.|[\t\r]", cell) else cell


def _points(student: Student, ids: list[str]) -> list[Value]:
    return [student.exercises[id].points if id in student.exercises else None for id in ids]


def grade_cell(results: Results, student: Student) -> Value:
    """A percentage stays a number, to reckon with."""
    scale = find_scale(results.scale_name)
    return scale.shown(student.grade) if scale.in_letters and student.grade is not None else student.grade


def _grades(results: Results) -> list[list[Value]]:
    ids = [column.id for column in results.exercises if not column.bonus]
    grade = tr("Note in %") if find_scale(results.scale_name).in_percent else tr("Note")
    rows: list[list[Value]] = [
        [tr("Name"), "ID", tr("Punkte"), tr("Maximum"), grade, tr("Bemerkung"), *ids, tr("Kommentar")]
    ]
    for student in results.students:
        remark = ", ".join(filter(None, [wording.remark(student), tr("erfunden") if results.invented else ""]))
        totals: list[Value] = [student.points, student.max_points, grade_cell(results, student), remark]
        rows.append([student.label, student.id, *totals, *_points(student, ids), as_lines(student.comments)])
    return rows


def _bonus(results: Results) -> list[list[Value]]:
    """Empty if no bonus exercise counts."""
    ids = [column.id for column in results.exercises if column.bonus]
    rows: list[list[Value]] = [[tr("Name"), "ID", tr("Bonuspunkte"), tr("Maximum"), *ids, tr("Kommentar")]]
    for one in results.students:
        comments = as_lines({id: text for id, text in one.comments.items() if id in ids})
        rows.append([one.label, one.id, one.bonus_points, one.bonus_max_points, *_points(one, ids), comments])
    return rows if ids else []


def _papers(results: Results) -> list[list[Value]]:
    """Empty if nothing on paper has points or a weight."""
    rows: list[list[Value]] = [
        [student.label, student.id, paper.title, paper.points, paper.max_points, paper.percent]
        for student in results.students
        for paper in student.papers
    ]
    return [[tr("Name"), "ID", tr("Blatt"), tr("Punkte"), tr("Maximum"), tr("Anteil in %")], *rows] if rows else []


def as_csv(results: Results) -> bytes:
    """With a BOM. Excel expects a decimal point in Switzerland, and a comma in Germany and Austria."""
    sign = "." if find_scale(results.scale_name).swiss else tr_as("CSV: decimal sign", ",")
    rows = _grades(results)
    for row, bonus in zip(rows, _bonus(results), strict=False):
        row.append(bonus[2])
    titles: list[Value] = [*rows[0], tr("Runde"), tr_as("date of a report", "Stand")]
    rows = [titles, *([*row, results.round, wording.day(results.date)] for row in rows[1:])]
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=tr_as("CSV: between cells", ";")).writerows(
        [as_text(cell) if isinstance(cell, str) else number(cell).replace(".", sign) for cell in row] for row in rows
    )
    return buffer.getvalue().encode("utf-8-sig", "replace")


def as_xlsx(results: Results) -> bytes:
    heading = wording.dateline(results)
    about: list[list[Value]] = [[tr("Übung"), tr("Titel"), tr("Lektion"), tr("Punkte")]]
    about += [[column.id, column.title, column.lesson, column.max_points] for column in results.exercises]
    about += [[], [tr("Skala"), results.scale], [tr("Runde"), results.round]]
    about.append([tr_as("date of a report", "Stand"), wording.day(results.date)])
    if results.invented:
        about.append([tr_as("in a spreadsheet", "Hinweis"), str(wording.INVENTED)])
    provisional = frozenset(row for row, student in enumerate(results.students, 1) if student.provisional)
    sheets = [
        ExcelSheet(tr("Noten"), _grades(results), heading, provisional),
        ExcelSheet(tr("Zusatz"), _bonus(results), heading),
        ExcelSheet(tr("Papier"), _papers(results), heading),
        ExcelSheet(tr("Übungen"), about, heading),
    ]
    return workbook([sheet for sheet in sheets if sheet.rows])

"""The comment in a pupil's row of Moodle's worksheet. Only that pupil reads it, also in a group."""

import unicodedata
from html import escape, unescape

from mastermind_kurs.language import Phrase, speaking, tr, tr_count

from ..files import digest
from ..model.class_results import Mark, Student, as_lines
from ..model.group import Shared
from ..model.numbers import number
from ..model.scales import Scale
from ..model.summary import summary


def of_the_teacher(student: Student) -> str:
    with speaking(student.language):
        return as_lines(student.comments)


def beyond(file: Student | None, student: Student, titles: dict[str, str], scale: Scale) -> str:
    """What the pupil's feedback file does not tell: all of it where there is none."""
    if student.nothing_handed_in or file and not isinstance(file, Shared):
        return ""
    lines = _totals(student, scale)
    lines += [f"{heading}: {text}".replace("`", "") for heading, text in summary(student, titles).lines]
    for id, mark in student.exercises.items():
        points = tr(
            "{title}: {points} von {most}.", title=titles[id], points=number(mark.points), most=number(mark.max_points)
        )
        if isinstance(file, Shared) and id in file.exercises:
            lines += [points] if id in file.automatic else []
        elif not mark.bonus or mark.code or mark.overridden:
            lines += [points, *_findings(mark)]
    return "\n".join(lines)


def _totals(student: Student, scale: Scale) -> list[str]:
    if student.excused:
        return [tr("Entschuldigt, ohne Note")]
    points, most = number(student.points), number(student.max_points)
    total = tr_count(
        "{points} von {most} Punkten", "{points} von {most} Punkten", student.max_points, points=points, most=most
    )
    if student.told_grade is not None:
        total += " · " + tr("Note {grade}", grade=scale.shown(student.told_grade))
    lines = [total] if student.max_points else []
    for paper in student.papers:
        if paper.points is not None:
            line = Phrase("{paper}: {points} von {most} ({percent} % der Note)")
            points, most = number(paper.points), number(paper.max_points)
            lines.append(line.format(paper=paper.title, points=points, most=most, percent=number(paper.percent)))
    if student.credit:
        lines.append(tr("Davon für deine Erweiterung: {points}", points=number(student.credit)))
    if student.bonus_points:
        lines.append(
            tr_count(
                "Zusatz: {points} von {most} Bonuspunkten",
                "Zusatz: {points} von {most} Bonuspunkten",
                student.bonus_max_points,
                points=number(student.bonus_points),
                most=number(student.bonus_max_points),
            )
        )
    return lines


def _findings(mark: Mark) -> list[str]:
    if mark.overridden:
        return [tr("Es gelten die Punkte der Lehrperson.")]
    if mark.status == "passed":
        return []
    lines = [mark.message, *(tr("Flüchtigkeitsfehler: {slip}.", slip=slip.title) for slip in mark.slips)]
    lines += [tr("Nächster Schritt: {next_step}", next_step=mark.next_step)] if mark.next_step else []
    return [line.replace("`", "") for line in lines]


def as_html(text: str) -> str:
    """PHP's CSV reader takes a backslash before a quotation mark for an escape, so neither is written as it is."""
    return "<br>".join(escape(line).replace("\\", "&#92;") for line in text.splitlines())


def fingerprint(text: str) -> str:
    """The same for our text and for a later worksheet's cell, which has other blanks and some entities left."""
    return digest("".join(unicodedata.normalize("NFC", unescape(text)).split()).encode("utf-8", "replace").decode())

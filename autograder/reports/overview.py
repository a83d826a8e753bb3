"""`alle_runden.xlsx`: every round's grade side by side, and their weighted mean."""

from mastermind_kurs.language import tr, tr_as

from ..model.class_results import Results, Student
from ..model.names import words
from ..model.numbers import number
from ..model.scales import GRADE_POINTS, find_scale
from . import wording
from .excel import ExcelSheet, Value, workbook
from .sheets import grade_cell

Graded = list[tuple[Results, Student]]


def as_xlsx(every_round: list[Results]) -> bytes:
    rounds = [results for results in every_round if not all(one.nothing_handed_in for one in results.students)]
    by_pupil: dict[str, Graded] = {}
    for results in rounds:
        for student in results.students:
            by_pupil.setdefault(student.id, []).append((results, student))
    titles = [
        tr("{round} (Gewicht {weight})", round=results.round, weight=number(results.weight)) for results in rounds
    ]
    has_letters = [find_scale(results.scale_name).in_letters for results in rounds]
    total = tr("Gesamt (A = 4)") if rounds and all(has_letters) else tr("Gesamt")
    rows: list[list[Value]] = [[tr("Name"), "ID", *titles, total, tr("Bemerkung")]]
    provisional = set()
    for graded in sorted(by_pupil.values(), key=lambda graded: words(graded[-1][1].name.split(" ")[0])):
        grades, student = {results.round: grade_cell(results, one) for results, one in graded}, graded[-1][1]
        if any(one.provisional and results.weight for results, one in graded):
            provisional.add(len(rows))
        rows.append([student.label, student.id, *(grades.get(results.round) for results in rounds), *_total(graded)])
    about: list[list[Value]] = [
        [tr("Runde"), tr("Gewicht"), tr("Skala"), tr_as("date of a report", "Stand"), tr("Abgeschlossen")]
    ]
    about += [[r.round, r.weight, r.scale, wording.day(r.date), tr("ja") if r.closed else tr("nein")] for r in rounds]
    about += [[], [tr("Gesamt"), None, tr("Gewichteter Schnitt der Noten, ohne entschuldigte Runden")]]
    if any(has_letters):
        about.append([None, None, GRADE_POINTS])
    if any(results.invented for results in rounds):
        about.append([tr_as("in a spreadsheet", "Hinweis"), None, str(wording.INVENTED)])
    heading = tr("Alle Runden · Stand {date}", date=wording.day(max(results.date for results in every_round)))
    return workbook(
        [ExcelSheet(tr("Alle Runden"), rows, heading, frozenset(provisional)), ExcelSheet(tr("Runden"), about, heading)]
    )


def _total(graded: Graded) -> tuple[float | None, str]:
    remarks = [f"{results.round}: {remark}" for results, student in graded if (remark := wording.remark(student))]
    counting = [(results, student.grade) for results, student in graded if student.grade is not None and results.weight]
    # Grades can be averaged only if they run from the same worst to the same best.
    scales = [find_scale(results.scale_name) for results, _ in counting]
    if len({(scale.grade(0, 1), scale.grade(1, 1)) for scale in scales}) > 1:
        return None, "; ".join([tr("Die Skalen passen nicht zusammen"), *remarks])
    weights = sum(results.weight for results, _ in counting)
    mean = round(sum(results.weight * grade for results, grade in counting) / weights, 2) if weights else None
    return mean, "; ".join(remarks)

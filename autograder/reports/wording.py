"""Words that the terminal, the pages and the spreadsheets share."""

from mastermind_kurs.language import Phrase, quoted, tr

from ..model.class_results import Mark, Results, Student
from ..model.numbers import number
from ..model.paper import PaperMark
from ..model.result import Row
from ..model.standing import Notice, Problem

STATUS = {
    "passed": Phrase("richtig"),
    "failed": Phrase("nicht richtig"),
    "not_attempted": Phrase("nicht bearbeitet"),
    "missing": Phrase("nicht abgegeben"),
    "review": Phrase("bitte ansehen"),
}
INVENTED = Phrase("Erfundene Klasse: Alle Namen und Abgaben sind ausgedacht.")
ISOLATION = {
    "wasm": Phrase("WebAssembly, ohne Zugriff auf Dateien und Netz"),
    # A round that was closed with an earlier release keeps its results.
    "landlock": Phrase("eigener Prozess, Sperren in Python und im Linux-Kernel (Landlock)"),
    "python": Phrase("eigener Prozess, Sperren in Python"),
    None: Phrase("kein Code ausgeführt"),
}
SIGNS = {
    "met": "✓", "failed": "✗", "unjudged": "?", "not_alone": "–",
    "not_asked": "–", "partly_tried": "≈", "charged_elsewhere": "→",
}  # fmt: skip
MENDED = Phrase("Das Raster gilt für die Lösung ohne Flüchtigkeitsfehler.")


def day(iso_date: str) -> str:
    if not iso_date:
        return ""
    year, month, day = iso_date.split("-")
    return tr("{day}.{month}.{year}", day=day, month=month, year=year)


def dateline(results: Results) -> str:
    if results.closed:
        return tr("Runde «{round}», abgeschlossen · Stand {date}", round=results.round, date=day(results.date))
    return tr("Runde «{round}» · Stand {date}", round=results.round, date=day(results.date))


def as_notices(found: list[Problem], results: Results) -> list[Notice]:
    names = {student.id: student.label for student in [*results.late, *results.students]}
    problems = []
    for problem in found:
        name = names.get(problem.student or "")
        text = problem.reason if problem.file == name else f"{quoted(problem.file)}: {problem.reason}"
        problems.append(Notice(name or tr("Datei"), text, command=problem.command))
    return problems


def attention(results: Results) -> list[Notice]:
    return as_notices(results.problems, results) + results.notices


def worth(row: Row) -> str:
    """A rubric line's points. A deduction has no maximum."""
    if row.state == "not_asked":
        return tr("nicht verlangt")
    if not row.max_points:
        return number(row.points).replace("-", "−")
    return f"{number(row.points)} / {number(row.max_points)}"


def _is_about_the_same_fault(row: Row, mark: Mark) -> bool:
    """For a wrong pair, the message adds a diagnosis to the line's reason, and may have a whole game as its witness."""
    if (example := mark.counterexample) and row.witness and row.witness.calls == [[example.code, example.tipp]]:
        return True
    return row.reason == mark.message


def with_reasons(mark: Mark) -> list[tuple[Row, str]]:
    """Each rubric line, and why it has no tick. A reason that the sheet gives elsewhere is not repeated."""
    lines, previous = [], ""
    for row in mark.rubric:
        is_below = _is_about_the_same_fault(row, mark)
        if row.state == "not_alone":
            text = tr("Das stimmt, zählt aber nur zusammen mit einer anderen Eigenschaft.")
        elif row.state == "unjudged":
            is_new = row.reason and not is_below and row.reason != previous
            text = (
                tr("Das liess sich nicht prüfen: {reason}", reason=row.reason)
                if is_new
                else tr("Das liess sich nicht prüfen.")
            )
        elif row.state in ("partly_tried", "charged_elsewhere") and not row.costs_nothing:
            text = tr("{reason} Diese Zeile zählt nur zusammen mit einer anderen Eigenschaft.", reason=row.reason)
        elif not row.reason:
            text = ""
        elif is_below:
            text = tr("Siehe unten.")
        else:
            text = tr("Aus demselben Grund.") if row.reason == previous else row.reason
        previous = row.reason
        lines.append((row, text))
    return lines


def remark(student: Student) -> str:
    return ", ".join(filter(None, [_state(student), *map(on_paper, student.papers), student.lateness]))


def on_paper(mark: PaperMark) -> str:
    if mark.points is None:
        if mark.is_waived:
            return tr("{paper}: nicht geschrieben", paper=mark.title)
        return tr("{paper}: noch keine Punkte", paper=mark.title)
    figures = {"paper": mark.title, "points": number(mark.points), "most": number(mark.max_points)}
    if mark.percent:
        return tr("{paper}: {points} von {most} ({percent} % der Note)", percent=number(mark.percent), **figures)
    return tr("{paper}: {points} von {most} (zählt nicht)", **figures)


def _state(student: Student) -> str:
    if student.excused:
        return tr("entschuldigt")
    if student.provisional:
        return tr("vorläufig, bitte ansehen")
    if student.nothing_handed_in:
        return tr("nichts abgegeben")
    marks = [mark for mark in student.exercises.values() if not mark.bonus]
    remarks = [
        (tr("unvollständig"), any(mark.status == "missing" and not mark.overridden for mark in marks)),
        (tr("von Hand angepasst"), any(mark.overridden for mark in marks)),
        (tr("davon {points} für eine Erweiterung", points=number(student.credit)), bool(student.credit)),
    ]
    return ", ".join(text for text, applies in remarks if applies)


def mark(entry: Mark | None) -> str:
    """An exercise in a table's cell."""
    if entry is None:
        return ""
    points = number(entry.points)
    if entry.overridden:
        return f"{points}*?" if entry.override_outdated else f"{points}*"
    return {"missing": "–", "not_attempted": "○", "review": f"{points}?"}.get(entry.status, points)


def colour(entry: Mark) -> str:
    """The status whose colour it gets. The teacher's points go before the automatic verdict."""
    if entry.needs_a_look:
        return "review"
    if entry.overridden:
        return "passed" if entry.points >= entry.max_points else "failed"
    return entry.status


LEGEND = Phrase("? bitte ansehen · * von Hand gesetzt · ○ nicht bearbeitet · – nicht abgegeben · leer: nicht verlangt")

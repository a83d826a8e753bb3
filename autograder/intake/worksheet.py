"""Reads Moodle's offline grading worksheet."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from mastermind_kurs.language import tr

from ..files import Refusal
from ..model.worksheet import Columns, Worksheet, number_in
from .spreadsheets import Rows, heading, read_sheets

_COLUMNS = {
    "id": "id|identifier|kennung|identifiant|identificativo",
    "grade": "bewertung|grade|note|valutazione",
    "most": "bestwertung|maximumgrade|maximalebewertung|höchstbewertung|notemaximale|votomassimo|valutazionemassima",
    "name": "vollständigername|fullname|nomcomplet|nomecompleto|nome",
    "mail": "emailadresse|emailaddress|adressedecourriel|indirizzoemail",
    "group": "gruppe|group|groupe|gruppo",
    "status": "status|statut|stato",
    "modified": "(zuletztgeändert|lastmodified|dernièremodification|ultimamodifica)(bewertung|grade|note|valutazione)",
    "submitted": "(zuletztgeändert|lastmodified|dernièremodification|ultimamodifica)"
    "(abgabe|submission|travailremis|consegna)",
    "editable": "bewertungkanngeändertwerden|gradecanbechanged|lanotepeutêtremodifiée|lavalutazionepuòesseremodificata",
    "online_text": "texteingabeonline|onlinetext|texteenligne|testoonline",
    "comment": "feedbackalskommentar|feedbackcomments|feedbackparcommentaires|commentidifeedback|commenti",
}
_MONTHS = (
    "januar|january|janvier|gennaio", "februar|february|février|febbraio", "märz|march|mars|marzo",
    "april|avril|aprile", "mai|may|maggio", "juni|june|juin|giugno", "juli|july|juillet|luglio",
    "august|août|agosto", "september|septembre|settembre", "oktober|october|octobre|ottobre",
    "november|novembre", "dezember|december|décembre|dicembre",
)  # fmt: skip


def read_worksheet(path: Path) -> Worksheet:
    for rows in read_sheets(path, has_titles=_has_titles):
        if worksheet := worksheet_in(rows, path.name):
            fetched = datetime.fromtimestamp(path.stat().st_mtime).astimezone().isoformat()
            return replace(worksheet, fetched=fetched, latest=_latest(worksheet))
    raise Refusal(
        tr("{name} ist keine Bewertungstabelle aus Moodle: Die Spalten «ID» und «Bewertung» fehlen.", name=path.name)
    )


def _latest(sheet: Worksheet) -> str:
    """Hand-ins count too: when the teacher only opens the grading form, Moodle makes a record of the hand-in's date."""
    columns = [column for column in (sheet.columns.modified, sheet.columns.submitted) if column is not None]
    cells = {row[column].strip(" -") for row in sheet.rows for column in columns} - {""}
    try:
        return max(map(_date, cells)).isoformat()
    except (ValueError, OSError):  # there is none, or one that we cannot read and that may be the latest
        return ""


def _date(cell: str) -> datetime:
    """From "Freitag, 1. Mai 2026, 14:05", "Friday, May 1, 2026, 2:05 PM" or Excel's "01.05.2026 14:05".

    Moodle shows the teacher's own time, so the zone is this computer's.
    """
    text = cell.casefold()
    months = [n for n, names in enumerate(_MONTHS, 1) if re.search(rf"\b({names})\b", text)]
    day, *month, year, hour, minute = map(int, re.findall(r"\d+", text))
    [number] = months + month
    if half := re.search(r"([ap])m$", text):
        hour = hour % 12 + (12 if half[1] == "p" else 0)
    if year < 2000 or month and "." not in text:
        raise ValueError(cell)  # with slashes, day and month come in either order
    return datetime(year, number, day, hour, minute).astimezone()


def _has_titles(rows: Rows) -> bool:
    return any({"id", "grade"} <= _columns(titles).keys() for titles in rows[:30])


def _columns(titles: list[str]) -> dict[str, int]:
    headings = list(map(heading, titles))
    return {key: n for key, names in _COLUMNS.items() for n, title in enumerate(headings) if re.fullmatch(names, title)}


def worksheet_in(rows: Rows, file: str) -> Worksheet | None:
    for start, titles in enumerate(rows[:30]):
        columns = _columns(titles)
        if not {"id", "grade"} <= columns.keys():
            continue
        body = [(row + [""] * len(titles))[: len(titles)] for row in rows[start + 1 :]]
        body = [row for row in body if re.search(r"\d\s*$", row[columns["id"]])]
        if not body:
            raise Refusal(tr("In {file} steht keine Person.", file=file))
        if "most" not in columns or not all(number_in(row[columns["most"]]) for row in body):
            raise Refusal(
                tr("In {file} fehlt die «Bestwertung». Stelle die Aufgabe in Moodle auf Punkte um.", file=file)
            )
        sheet = Worksheet([title.strip() for title in titles], body, Columns(**columns))
        return sheet.without([sheet.columns.online_text])  # Moodle does not read it back, and it can be huge
    return None

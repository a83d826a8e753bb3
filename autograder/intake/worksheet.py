"""Reads Moodle's offline grading worksheet."""

import re
from pathlib import Path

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
    "online_text": "texteingabeonline|onlinetext|texteenligne|testoonline",
    "comment": "feedbackalskommentar|feedbackcomments|feedbackparcommentaires|commentidifeedback|commenti",
}


def read_worksheet(path: Path) -> Worksheet:
    for rows in read_sheets(path, has_titles=_has_titles):
        if worksheet := worksheet_in(rows, path.name):
            return worksheet
    raise Refusal(f"{path.name} ist keine Bewertungstabelle aus Moodle: Die Spalten «ID» und «Bewertung» fehlen.")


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
            raise Refusal(f"In {file} steht keine Person.")
        if "most" not in columns or not all(number_in(row[columns["most"]]) for row in body):
            raise Refusal(f"In {file} fehlt die «Bestwertung». Stelle die Aufgabe in Moodle auf Punkte um.")
        sheet = Worksheet([title.strip() for title in titles], body, Columns(**columns))
        return sheet.without([sheet.columns.online_text])  # Moodle does not read it back, and it can be huge
    return None

"""Reads Moodle's offline grading worksheet."""

import re
from pathlib import Path

from ..files import Refusal
from ..model.worksheet import Columns, Worksheet, number_in
from .spreadsheets import Rows, heading, read_sheets

_COLUMNS = {
    "id": "id|identifier|kennung|identifiant|identificativo",
    "grade": "bewertung|grade|note|valutazione",
    "most": "bestwertung|maximumgrade|maximalebewertung|höchstbewertung|notemaximale|votomassimo",
    "name": "vollständigername|fullname|nomcomplet|nomecompleto",
    "mail": "emailadresse|emailaddress|adressedecourriel|indirizzoemail",
    "comment": "feedbackalskommentar|feedbackcomments|feedbackparcommentaires|commentidifeedback",
}


def read_worksheet(path: Path) -> Worksheet:
    for rows in read_sheets(path):
        if worksheet := worksheet_in(rows, path.name):
            return worksheet
    raise Refusal(f"{path.name} ist keine Bewertungstabelle aus Moodle: Die Spalten «ID» und «Bewertung» fehlen.")


def worksheet_in(rows: Rows, file: str) -> Worksheet | None:
    for start, titles in enumerate(rows[:30]):
        columns = {
            key: n
            for key, names in _COLUMNS.items()
            for n, title in enumerate(titles)
            if re.fullmatch(names, heading(title))
        }
        if not {"id", "grade"} <= columns.keys():
            continue
        body = [(row + [""] * len(titles))[: len(titles)] for row in rows[start + 1 :]]
        body = [row for row in body if re.search(r"\d\s*$", row[columns["id"]])]
        if not body:
            raise Refusal(f"In {file} steht keine Person.")
        if "most" not in columns or not all(number_in(row[columns["most"]]) for row in body):
            raise Refusal(f"In {file} fehlt die «Bestwertung». Stelle die Aufgabe in Moodle auf Punkte um.")
        return Worksheet([title.strip() for title in titles], body, Columns(**columns))
    return None

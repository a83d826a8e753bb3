"""The way back into Moodle: feedback files, and the teacher's own grading worksheet."""

import csv
import io
import re
import zipfile
from html import escape
from pathlib import Path
from typing import Any

from ..files import Refusal
from ..intake.register import Pupil
from ..intake.spreadsheets import Rows, heading, read_sheets
from ..model.names import words
from ..model.scales import Scale
from .sheets import as_text

ZIP = "moodle_feedback.zip"
WORKSHEET = "moodle_bewertung.csv"

_COLUMNS = {
    "id": "id|identifier|kennung|identifiant|identificativo",
    "grade": "bewertung|grade|note|valutazione",
    "most": "bestwertung|maximumgrade|maximalebewertung|höchstbewertung|notemaximale|votomassimo",
    "name": "vollständigername|fullname|nomcomplet|nomecompleto",
    "comment": "feedbackalskommentar|feedbackcomments|feedbackparcommentaires|commentidifeedback",
}


def feedback_zip(pages: dict[str, str]) -> bytes:
    """Moodle matches each file by the folder name that it gave the hand-in."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for folder, page in pages.items():
            archive.writestr(
                zipfile.ZipInfo(f"{folder}/rueckmeldung.html"), page.encode("utf-8", "replace"), zipfile.ZIP_DEFLATED
            )
    return buffer.getvalue()


def _columns(titles: list[str]) -> dict[str, int]:
    return {
        key: n
        for key, names in _COLUMNS.items()
        for n, title in enumerate(titles)
        if re.fullmatch(names, heading(title))
    }


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\s*\d+([.,]\d+)?\s*", text) else None


def read_worksheet(path: Path) -> Rows:
    for rows in read_sheets(path):
        for start, titles in enumerate(rows[:30]):
            if {"id", "grade"} <= (columns := _columns(titles)).keys():
                body = [(row + [""] * len(titles))[: len(titles)] for row in rows[start + 1 :]]
                body = [row for row in body if re.search(r"\d\s*$", row[columns["id"]])]
                if not body:
                    raise Refusal(f"In {path.name} steht keine Person.")
                if "most" not in columns or not all(_number(row[columns["most"]]) for row in body):
                    raise Refusal(
                        f"In {path.name} fehlt die «Bestwertung». Stelle die Aufgabe in Moodle auf Punkte um."
                    )
                return [[title.strip() for title in titles], *body]
    raise Refusal(f"{path.name} ist keine Bewertungstabelle aus Moodle: Die Spalten «ID» und «Bewertung» fehlen.")


def fill_worksheet(
    rows: Rows, results: dict[str, Any], pupils: dict[str, Pupil], scale: Scale
) -> tuple[bytes, list[dict[str, Any]]]:
    """Points in proportion to Moodle's maximum; the grade itself if that is 6 and the scale is Swiss."""
    columns, rows, problems = _columns(rows[0]), [row[:] for row in rows], []
    numbers = [re.findall(r"\d+", row[columns["id"]])[-1] for row in rows[1:]]
    names = [words(row[columns["name"]]) if "name" in columns else () for row in rows[1:]]
    for student in results["students"]:
        pupil = pupils[student["id"]]
        fits = [n for n, number in enumerate(numbers) if pupil.moodle and number in pupil.numbers]
        if not fits and sum(words(other.name) == words(pupil.name) for other in pupils.values()) == 1:
            fits = [n for n, name in enumerate(names) if name == words(pupil.name)]
        if student["nothing_handed_in"] or not student["max_points"]:
            continue
        if len(fits) != 1:
            reason = "In der Bewertungstabelle gibt es keine eindeutige Zeile für diese Person."
        elif student["provisional"]:
            reason = "Die Bewertung bleibt leer, solange die Punkte vorläufig sind."
        else:
            reason = _fill(rows[fits[0] + 1], columns, student, scale)
        problems += [{"file": WORKSHEET, "reason": reason, "student": student["id"]}] * bool(reason)
    buffer = io.StringIO()
    csv.writer(buffer).writerows([as_text(cell) for cell in row] for row in rows)
    return buffer.getvalue().encode("utf-8-sig", "replace"), problems


def _fill(row: list[str], columns: dict[str, int], student: dict[str, Any], scale: Scale) -> str:
    most, before = _number(row[columns["most"]]) or 0, row[columns["grade"]].strip()
    value = student["grade"] if scale.swiss and most == 6 else min(student["points"] / student["max_points"], 1) * most
    text = f"{value:.2f}".replace(".", "," if "," in row[columns["most"]] else ".")
    if before.strip("-") and _number(before) != _number(text):
        return f"In der Bewertungstabelle steht schon {before}. Das bleibt so; berechnet wäre {text}."
    row[columns["grade"]] = text
    if "comment" in columns and not row[columns["comment"]].strip():
        comments = [f"{id}: {entry['comment']}" for id, entry in student["exercises"].items() if entry["comment"]]
        row[columns["comment"]] = "<br>".join(map(escape, comments))
    return ""

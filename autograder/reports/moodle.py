"""The way back into Moodle: feedback files, and the filled worksheet."""

import csv
import io
import zipfile

from ..model.worksheet import Worksheet
from .sheets import as_text

ZIP = "moodle_feedback.zip"
STEPS_FILE = "moodle_anleitung.txt"
STEPS = (
    "Die Aufgabe in Moodle braucht eine Bewertung in Punkten, dazu die Feedback-Typen «Offline-Bewertungstabelle» und "
    "«Feedbackdateien». Lade die Bewertungstabelle frisch herunter und gib sie beim Bewerten an.",
    "Lade zuerst moodle_bewertung.csv als Bewertungstabelle hoch. Sie enthält nur die Zeilen, die sich ändern. "
    "Fehlt in Moodles Vorschau eine davon, setze das Häkchen «Update von Datensätzen zulassen …».",
    "Lade erst danach moodle_feedback.zip als Feedbackdateien hoch.",
)


def steps_as_text() -> bytes:
    lines = ["Zurück nach Moodle", *(f"{number}. {step}" for number, step in enumerate(STEPS, 1))]
    return "\r\n\r\n".join(lines).encode("utf-8-sig")


def feedback_zip(pages: dict[str, str]) -> bytes:
    """Moodle matches each file by the folder name that it gave the hand-in."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for folder, page in pages.items():
            archive.writestr(
                zipfile.ZipInfo(f"{folder}/rueckmeldung.html"), page.encode("utf-8", "replace"), zipfile.ZIP_DEFLATED
            )
    return buffer.getvalue()


def as_csv(worksheet: Worksheet) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer).writerows([as_text(cell) for cell in row] for row in [worksheet.titles, *worksheet.rows])
    return buffer.getvalue().encode("utf-8-sig", "replace")

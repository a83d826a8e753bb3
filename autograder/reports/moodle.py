"""The way back into Moodle: feedback files, and the filled worksheet."""

import csv
import io
import zipfile
from datetime import datetime

from mastermind_kurs.language import Phrase, tr

from ..model.class_results import Results
from ..model.worksheet import COMMENTS, FILLED_WORKSHEET, Worksheet
from .sheets import as_text
from .wording import day

ZIP = "moodle_feedback.zip"
STEPS_FILE = "moodle_anleitung.txt"
LACKING = Phrase("Wer oder was in den Dateien fehlt, und warum")


def steps(results: Results) -> list[str]:
    sheet = results.worksheet
    fresh = tr("Hole vor jedem Hochladen die Bewertungstabelle frisch aus Moodle und gib sie beim Bewerten an.")
    if sheet and sheet.fetched:
        when = datetime.fromisoformat(sheet.fetched)
        fresh += " " + tr(
            "Die jetzige ist vom {date}, {time} Uhr.", date=day(when.date().isoformat()), time=when.strftime("%H:%M")
        )
    upload = tr("Lade {filled_worksheet} als Bewertungstabelle hoch.", filled_worksheet=FILLED_WORKSHEET)
    if sheet and sheet.comments:
        upload = tr(
            "Lade zuerst {comments} und dann {filled_worksheet} als Bewertungstabelle hoch.",
            comments=COMMENTS,
            filled_worksheet=FILLED_WORKSHEET,
        )
    return [
        tr(
            "Die Aufgabe in Moodle braucht eine Bewertung in Punkten, dazu die Feedback-Typen "
            "«Offline-Bewertungstabelle», «Feedback als Kommentar» und «Feedbackdateien»."
        ),
        fresh,
        tr(
            "{upload} Setze dabei kein Häkchen: So überspringt Moodle jede Zeile, die sich dort seit dem Holen "
            "geändert hat, und deine Einträge bleiben. Fehlt etwas in Moodles Vorschau, beginne wieder bei Schritt 2.",
            upload=upload,
        ),
        tr("Lade erst danach {zip} als Feedbackdateien hoch.", zip=ZIP),
    ]


def lacking(results: Results) -> list[tuple[str, str]]:
    """Names, and the reason that they share."""
    by_note: dict[str, list[str]] = {}
    for student in results.students:
        for note in student.moodle.notes:
            by_note.setdefault(note, []).append(student.label)
    if results.worksheet and results.worksheet.others:
        by_note[tr("Diese Zeile aus Moodle gehört zu niemandem in dieser Runde.")] = results.worksheet.others
    return [(", ".join(names), note) for note, names in by_note.items()]


def steps_as_text(results: Results) -> bytes:
    lines = [tr("Zurück nach Moodle"), *(f"{number}. {step}" for number, step in enumerate(steps(results), 1))]
    if notes := lacking(results):
        lines += [str(LACKING), *(f"{names}: {note}" for names, note in notes)]
    return "\r\n\r\n".join(lines).encode("utf-8-sig", "replace")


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

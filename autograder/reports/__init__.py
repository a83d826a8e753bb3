"""What the teacher and the pupils get to read. Everything is made from the content of `results.json`."""

from pathlib import Path
from typing import Any

from ..files import write, write_json
from ..intake.register import Register
from ..model.scales import find_scale
from . import moodle, pages, sheets

CLASS_PAGE = "klasse.html"
FEEDBACK = "rueckmeldungen"
# For the teacher's notebook and the terminal, in this order.
FILES = {
    CLASS_PAGE: "Übersicht der Klasse",
    "noten.xlsx": "Noten für Excel",
    "noten.csv": "Noten als CSV",
    f"{FEEDBACK}.html": "alle Rückmeldungen zum Drucken",
    moodle.ZIP: "Feedbackdateien für Moodle",
    moodle.WORKSHEET: "Bewertungstabelle für Moodle",
}


def write_all(folder: Path, results: dict[str, Any], register: Register) -> None:
    scale, files = find_scale(register.settings.get("scale", "ch")), dict[str, str | bytes]()
    if rows := register.settings.get("worksheet"):
        files[moodle.WORKSHEET], problems = moodle.fill_worksheet(rows, results, register.pupils, scale)
        results["problems"] += problems
    feedback = {student["id"]: pages.feedback(results, [student]) for student in results["students"]}
    files |= {f"{FEEDBACK}/{id}.html": page for id, page in feedback.items()}
    if for_moodle := {pupil.moodle: feedback[pupil.id] for pupil in register.pupils.values() if pupil.moodle}:
        files[moodle.ZIP] = moodle.feedback_zip(for_moodle)
    files[f"{FEEDBACK}.html"] = pages.feedback(results, results["students"])
    files[CLASS_PAGE] = pages.class_page(results, scale, register)
    files |= {"noten.csv": sheets.as_csv(results), "noten.xlsx": sheets.as_xlsx(results)}
    write_json(folder / "results.json", results)
    for name, content in files.items():
        write(folder / name, content)

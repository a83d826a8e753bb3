"""What the teacher and the pupils get to read. Everything is made from the content of `results.json`."""

import json
from pathlib import Path

from mastermind_kurs.language import Phrase

from ..files import write_together
from ..model import group
from ..model.class_results import Results
from ..model.plain import plain
from ..model.worksheet import COMMENTS, FILLED_WORKSHEET
from . import moodle, overview, pages, sheets

ROUNDS, RESULTS = "runden", "results.json"
CLASS_PAGE = "klasse.html"
FEEDBACK = "rueckmeldungen"
OVERVIEW = "alle_runden.xlsx"
# For the teacher's notebook and the terminal, in this order.
FILES = {
    CLASS_PAGE: Phrase("Übersicht der Klasse"),
    "noten.xlsx": Phrase("Noten für Excel"),
    "noten.csv": Phrase("Noten als CSV"),
    OVERVIEW: Phrase("alle Runden nebeneinander"),
    f"{FEEDBACK}.html": Phrase("alle Rückmeldungen zum Drucken"),
    COMMENTS: Phrase("Kommentare für Moodle (vor der Bewertungstabelle hochladen)"),
    FILLED_WORKSHEET: Phrase("Bewertungstabelle für Moodle (vor den Feedbackdateien hochladen)"),
    moodle.ZIP: Phrase("Feedbackdateien für Moodle (zuletzt hochladen)"),
    moodle.STEPS_FILE: Phrase("Anleitung dazu, und wer darin fehlt"),
}


def exist(folder: Path, round_folder: str) -> bool:
    return (folder / ROUNDS / round_folder / RESULTS).is_file()


def move(folder: Path, old: str, new: str) -> None:
    """A round's whole folder, with the sheets that were printed."""
    if (folder / ROUNDS / old).exists():
        (folder / ROUNDS / old).rename(folder / ROUNDS / new)


def remove(place: Path) -> None:
    write_together(dict.fromkeys([*(place / name for name in (*FILES, RESULTS)), *(place / FEEDBACK).glob("*.html")]))


def write_all(folder: Path, by_folder: dict[str, Results], on_top: str, every_round: list[Results]) -> None:
    """All reports are replaced, or none: they must never disagree."""
    files: dict[Path, bytes | None] = {folder / OVERVIEW: overview.as_xlsx(every_round)}
    for name, results in by_folder.items():
        rendered = _files(results)
        for place in [folder / ROUNDS / name, folder] if name == on_top else [folder / ROUNDS / name]:
            files |= dict.fromkeys((place / FEEDBACK).glob("*.html"))  # those of pupils who have no row any more go
            files |= {place / file: content for file, content in rendered.items()}
    # A spreadsheet is the likeliest to be open elsewhere, and `results.json` says that all the rest is there.
    order = sorted(files, key=lambda path: (path.suffix not in (".xlsx", ".csv"), path.name == RESULTS))
    write_together({path: files[path] for path in order})


def _files(results: Results) -> dict[str, bytes | None]:
    """None for a file that this round does not have."""
    feedback = {student.id: pages.feedback(results, [student]) for student in results.students}
    for_moodle = {
        folder: pages.feedback(results, [group.for_all(members)])
        for folder, members in group.by_folder(results.students).items()
    }
    sheet = results.worksheet
    texts = {f"{FEEDBACK}/{id}.html": page for id, page in feedback.items()}
    texts[f"{FEEDBACK}.html"] = pages.feedback(results, results.students)
    texts[CLASS_PAGE] = pages.class_page(results)
    texts[RESULTS] = json.dumps(plain(results), ensure_ascii=False, indent=1) + "\n"
    return {name: text.encode("utf-8", "replace") for name, text in texts.items()} | {
        "noten.csv": sheets.as_csv(results),
        "noten.xlsx": sheets.as_xlsx(results),
        moodle.ZIP: moodle.feedback_zip(for_moodle) if for_moodle else None,
        FILLED_WORKSHEET: moodle.as_csv(sheet) if sheet else None,
        COMMENTS: moodle.as_csv(sheet.comments) if sheet and sheet.comments else None,
        moodle.STEPS_FILE: moodle.steps_as_text(results) if for_moodle or sheet else None,
    }

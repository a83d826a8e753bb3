"""`mastermind quiz`: a sheet of questions for each pupil about their own code, and the class test on paper."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mastermind_kurs.language import Phrase, speaking, tr

from .. import class_folder
from ..files import Refusal, write_together
from ..model.course import has_mastermind, read_lessons
from ..model.editions import language_of
from ..model.paper import KEY, SHEETS
from ..record import runs
from ..reports import ROUNDS
from ..rounds.choice import find_round
from ..rounds.derive import RoundView
from . import class_test, kept, pages
from .sheets import Sheet, sheets_for

FILES = {
    SHEETS: Phrase("Fragen zum eigenen Code, ein Blatt pro Person"),
    KEY: Phrase("Lösungen dazu und Fragen fürs Gespräch"),
    "test_a.html": Phrase("Klassentest A"),
    "test_b.html": Phrase("Klassentest B"),
    "test_loesungen.html": Phrase("Lösungen zum Klassentest und zum Blatt"),
    "blatt_06.html": Phrase("Arbeitsblatt zu Lektion 06"),
}


class Made(NamedTuple):
    sheets: list[Sheet]  # for the pupils who had none
    kept: int  # how many there were already
    series: int


def write_class_test(folder: Path) -> None:
    """It needs no hand-ins, and is about Mastermind."""
    if has_mastermind(read_lessons(folder)):
        write_together({folder / name: page.encode() for name, page in class_test.pages().items()})


def write_quiz(folder: Path, round: str | None = None, anew: bool = False) -> Made | None:
    """For the round that was graded last, unless another is named. None if nothing is graded yet.

    Pupils who have a sheet keep it. With `anew` all get another, and the key holds the answers to both.
    """
    class_folder.must_exist(folder)
    with speaking(language_of(folder)):
        return _write_quiz(folder, round, anew)


def _write_quiz(folder: Path, round: str | None, anew: bool) -> Made | None:
    with class_folder.opened(folder) as store:
        history = store.history
        found = find_round(history, round) if round else next(iter(history.recent_rounds), None)
        if round and not found:
            raise Refusal(
                tr(
                    "Die Runde «{round}» gibt es nicht. Zur Wahl stehen: {rounds}.",
                    round=round,
                    rounds=", ".join(history.rounds),
                )
            )
        write_class_test(folder)
        if not found or not (results := runs.last_results(store, found.name)):
            return None
        view = RoundView(store, found.name)
        attempts = view.standing().to_grade()
    place = folder / ROUNDS / found.folder
    before = kept.read(place).with_new_series() if anew else kept.read(place)
    served = {history.person(one.id) for one in before.students}
    programs = {attempt.work.program for _, _, attempt in attempts if attempt.work.program}
    tasks = {task.id: task for lesson in view.course for task in lesson.tasks}
    waiting = [one for one in results.students if one.id not in served]
    sheets = sheets_for(waiting, results.round, programs, before, tasks)
    added = [pages.to_keep(sheet, results, before.series) for sheet in sheets if sheet.questions]
    after = replace(before, students=[*before.students, *added])
    files = pages.files(results, after, _without(sheets), lambda id: history.label(history.person(id)))
    write_together(
        {to / name: text.encode("utf-8", "replace") for to in (place, folder) for name, text in files.items()}
    )
    return Made(sheets, len(before.students), before.series)


def _without(sheets: list[Sheet]) -> list[str]:
    return [sheet.student.label for sheet in sheets if not sheet.questions]


def summary(made: Made | None) -> str:
    if not made:
        return tr("Fragen zum eigenen Code gibt es, sobald Abgaben bewertet sind.")
    new = [sheet.student.label for sheet in made.sheets if sheet.questions]
    sentences = [tr("Blätter mit Fragen: {count}.", count=made.kept + len(new))]
    if made.kept:
        sentences.append(tr("Die bisherigen Blätter und ihre Lösungen bleiben, wie sie sind."))
    if made.kept and new:
        sentences.append(tr("Neu, auf den letzten Seiten: {names}.", names=", ".join(new)))
    if made.series > 1:
        sentences.append(
            tr("Das ist Serie {series}. In den Lösungen stehen auch die früheren Serien.", series=made.series)
        )
    if without := _without(made.sheets):
        sentences.append(tr("Ohne Blatt, weil kein passender Code läuft: {names}.", names=", ".join(without)))
    return " ".join(sentences)
